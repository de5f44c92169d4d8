"""The items of a JSON file, parsed one at a time with the standard parser so that only one is in memory.

ijson is not used, because real exports hold halves of emoji. Its C parser is twice as fast as this module, but it
fails on `"\\ude00"` and turns `"\\ud83d"` into "?". Its Python parser reads both, but takes 33 s on a 150 MB export
where this module takes 3 s. Neither gives the line and column of an error.
"""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import IO, Any

from mostrador.base import limits
from mostrador.base.errors import InputError
from mostrador.readers.files.decoding import HEAD

CHUNK = 1 << 20  # Characters to read at a time.
# A parsed value takes up to 30 times the memory of its text, so values are counted before they are parsed.
# The limit allows 250 values for each message of the longest conversation.
MOST_VALUES = 250 * limits.MESSAGES
SPACE = re.compile(r"[\s\ufeff\x1a\x1e]*+")
COMMENT = re.compile(r"(?://|#)[^\n]*+")
DECODER = json.JSONDecoder()


@dataclass(frozen=True, slots=True)
class JsonItem:
    text: str
    value: Any = None
    problem: InputError | None = None
    top_level: bool = True  # False for an item inside a list of conversations.


def parse(text: str, *, line: int = 1) -> Any:
    """One whole JSON value, whose text starts on this line of its file."""
    _check_size(text)
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError("read.json", line=line + error.lineno - 1, column=error.colno) from None
    except ValueError:  # A number of thousands of digits.
        raise InputError("read.json", line=line, column=1) from None
    except RecursionError:
        raise _too_deep() from None
    if _deeper_than(limits.JSON_DEPTH, value):
        raise _too_deep()
    return value


def embedded(text: str) -> Any:
    """The object or list that a string holds as JSON, or None."""
    try:
        return parse(text) if text.lstrip().startswith(("{", "[")) else None
    except InputError:
        return None


def items(stream: IO[str], is_message: Callable[[object], bool]) -> Iterator[JsonItem]:
    """Each top-level value, or each item where the value is a list of conversations."""
    cursor = _Cursor(stream)
    while cursor.peek():
        if cursor.skip_comment():
            continue
        cursor.bookmark = cursor.at
        depth = 2 if cursor.peek() == "{" else 1
        listed = cursor.enter_list() and cursor.peek() != "]" and not is_message(cursor.look())
        if not listed:
            cursor.at = cursor.bookmark
        cursor.bookmark = None
        if not listed:
            yield cursor.item(0)
            continue
        yield cursor.item(depth)
        while cursor.take(",]") == ",":
            yield cursor.item(depth)
        while depth == 2 and cursor.take(",}") == ",":
            cursor.key()
            cursor.value()


def lines(stream: IO[str]) -> Iterator[JsonItem]:
    """Each line of JSON Lines by itself, so that the others can be read when one is broken."""
    for number, line in enumerate(stream, 1):
        text = line.lstrip("\ufeff").rstrip().removesuffix(",")
        if text and not COMMENT.match(text.lstrip()):
            try:
                yield JsonItem(text, parse(text, line=number))
            except InputError as problem:
                yield JsonItem("", problem=problem.with_traceback(None))


def is_lines(stream: IO[str]) -> bool:
    """Whether text that is not valid as a whole is JSON Lines with some broken lines."""
    opening = stream.read(HEAD).lstrip().partition("\n")[0].rstrip()
    if opening.endswith(("[", "{")):
        return False
    stream.seek(0)
    whole = [isinstance(item.value, dict | list) for item in islice(lines(stream), 20)]
    return len(whole) > 1 and (whole[0] or (not opening.startswith("[") and sum(whole) >= len(whole) / 2))


class _Cursor:
    """A position in the file, with a buffer of the text around it."""

    def __init__(self, stream: IO[str]) -> None:
        self.stream = stream
        self.text = ""
        self.at = 0
        self.bookmark: int | None = None  # The buffer keeps the text from this index on, so the cursor can go back.
        self.line = self.column = 1  # Where `text` starts in the file.

    def peek(self) -> str:
        """The next character that is not a space, or "" at the end."""
        while True:
            if space := SPACE.match(self.text, self.at):
                self.at = space.end()
            if self.at < len(self.text) or not self._read_more():
                return self.text[self.at : self.at + 1]

    def skip_comment(self) -> bool:
        comment = COMMENT.match(self.text, self.at)
        self.at = comment.end() if comment else self.at
        return bool(comment)

    def take(self, expected: str) -> str:
        mark = self.peek()
        if not mark or mark not in expected:
            raise self._broken(self.at)
        self.at += 1
        return mark

    def key(self) -> object:
        if self.peek() != '"':
            raise self._broken(self.at)
        key = self.value()[0]
        self.take(":")
        return key

    def enter_list(self) -> bool:
        """Step into a list, or into an object's `conversations`."""
        if self.peek() == "{":
            if self.text.find('"conversations"', self.at, self.at + 4096) < 0:
                return False
            self.take("{")
            while self.peek() == '"' and self.key() != "conversations":
                self.value()
                if self.take(",}") == "}":
                    return False
        return self.peek() == "[" and bool(self.take("["))

    def look(self) -> object:
        """The next value, without moving past it."""
        value, length = self.value()
        self.at -= length
        return value

    def item(self, depth: int) -> JsonItem:
        value, length = self.value()
        if _deeper_than(limits.JSON_DEPTH - depth, value):
            return JsonItem("", problem=_too_deep(), top_level=not depth)
        return JsonItem(self.text[self.at - length : self.at], value, top_level=not depth)

    def value(self) -> tuple[Any, int]:
        """The next value, and the length of its text."""
        self.peek()
        while True:
            try:
                value, end = DECODER.raw_decode(self.text, self.at)
            except json.JSONDecodeError as error:
                cut_off = error.msg.startswith("Unterminated") or error.pos > len(self.text) - 16
                if not (cut_off and self._read_more()):
                    raise self._broken(error.pos) from None
            except ValueError:  # A number of thousands of digits.
                raise self._broken(self.at) from None
            except RecursionError:
                raise _too_deep() from None
            else:
                # A number at the very end of the buffer may continue in the text not yet read.
                if end < len(self.text) - 2 or not self._read_more():
                    length, self.at = end - self.at, end
                    return value, length

    def _read_more(self) -> bool:
        """Drop the text already parsed and read more. The buffer doubles, so a long value needs few attempts."""
        used = self.at if self.bookmark is None else self.bookmark
        more = self.stream.read(max(CHUNK, len(self.text) - used))
        if not more:
            return False
        self.line, self.column = self._line_and_column(used)
        self.text = self.text[used:] + more
        self.at -= used
        self.bookmark = None if self.bookmark is None else 0
        _check_size(self.text)
        return True

    def _line_and_column(self, at: int) -> tuple[int, int]:
        breaks = self.text.count("\n", 0, at)
        return self.line + breaks, at - self.text.rfind("\n", 0, at) if breaks else self.column + at

    def _broken(self, at: int) -> InputError:
        line, column = self._line_and_column(at)
        return InputError("read.json", line=line, column=column)


def _check_size(text: str) -> None:
    if len(text) > limits.UPLOAD_BYTES or (len(text) > MOST_VALUES and sum(map(text.count, ",[{")) > MOST_VALUES):
        raise InputError("read.too_large", messages=limits.MESSAGES, text=limits.TEXT_BYTES // limits.MB)


def _deeper_than(depth: int, value: object) -> bool:
    level: list[Any] = [value] if isinstance(value, dict | list) else []
    for _ in range(depth):
        if not level:
            break
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) is dict or type(child) is list
        ]
    return bool(level)


def _too_deep() -> InputError:
    return InputError("read.depth", limit=limits.JSON_DEPTH)
