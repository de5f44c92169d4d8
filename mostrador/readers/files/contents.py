"""What one file holds: its format, and its conversations, each ready to be listed now and read later."""

import datetime
import io
import json
import re
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import IO

from mostrador.base import limits
from mostrador.base.errors import InputError
from mostrador.base.notes import Note, note
from mostrador.readers.draft import Draft
from mostrador.readers.files import json_stream
from mostrador.readers.files.decoding import HEAD, check_text
from mostrador.readers.files.json_stream import JsonItem
from mostrador.readers.files.pasted_code import curl_body, python_as_json
from mostrador.readers.formats import not_a_chat, plain
from mostrador.readers.formats.chat_completions import ROLE_FIELDS
from mostrador.readers.formats.detector import (
    JSON_FORMATS,
    identify,
    is_message,
    looks_like_json,
    read_json,
)
from mostrador.readers.formats.text_formats import TEXT_FORMATS
from mostrador.readers.logs import read_log
from mostrador.readers.parts.dates import stored_date
from mostrador.readers.parts.fields import as_text, excerpt, first, string, with_plain_keys
from mostrador.readers.parts.ordering import Moment, in_time_order, moment
from mostrador.readers.parts.speakers import known_role
from mostrador.scenario import Role, Scenario, View, scenario_file

LABEL_ROOM = 50 * limits.MESSAGES  # Extra bytes allowed for labels, which do not count toward the text limit.
NAMED_LINES = 5  # Of the broken lines among single messages, this many are named.
FENCED = re.compile(r"\s*+```(?:jsonl?|[ct]sv|python|py|bash|sh|shell|console)?[ \t]*+(?=\n)", re.IGNORECASE)
TERMINAL_COLOR = re.compile(r"\x1b\[[\d;]{0,30}m")
# Nobody types word after word with no-break spaces. Copying from a page leaves them, and they double the count.
COPIED_SPACES = re.compile(r"\xa0(?:[^\s\d]++\xa0){2,}")


@dataclass(frozen=True, slots=True)
class Conversation:
    """One conversation of a file. JSON is kept as compressed text, because a parsed export takes too much memory."""

    title: str = ""
    date: datetime.date | None = None
    turns: int = 0
    problem: InputError | None = None
    is_empty: bool = True
    kept: Draft | bytes = b""

    @classmethod
    def of(cls, draft: Draft, json_text: str = "") -> "Conversation":
        kept = zlib.compress(json_text.encode("utf-8", "surrogatepass"), 1) if json_text else draft
        return cls(draft.heading, draft.date, draft.turns, None, draft.is_empty, kept)

    @classmethod
    def broken(cls, problem: InputError, title: str = "", date: datetime.date | None = None) -> "Conversation":
        # The error is copied, because its traceback would keep the whole text in memory.
        return cls(excerpt(title), date, problem=InputError(problem.key, **problem.values))

    def draft(self) -> Draft:
        if self.problem:
            raise InputError(self.problem.key, **self.problem.values)
        if isinstance(self.kept, Draft):
            return self.kept
        return read_json(json.loads(zlib.decompress(self.kept).decode("utf-8", "surrogatepass")))


@dataclass
class Contents:
    format: str = ""  # Empty while nothing has been recognized.
    conversations: list[Conversation] = field(default_factory=list)
    text: str = ""  # What is not JSON is kept, since the user may say that it should be read another way.
    scenario: Scenario | None = None
    view: View | None = None

    def add(self, conversation: Conversation) -> None:
        if len(self.conversations) == limits.CONVERSATIONS:
            raise InputError("read.conversations", limit=limits.CONVERSATIONS)
        self.conversations.append(conversation)


def list_contents(stream: IO[str], name: str, advance: Callable[[], None]) -> Contents:
    """Read through a file once. `advance` is called after each conversation."""
    while (head := stream.read(HEAD)).isspace():
        pass
    head += stream.read(HEAD)
    stream.seek(0)
    if looks_like_json(head):
        return _json_or_python_contents(stream, advance)
    text = stream.read(limits.UPLOAD_BYTES).removeprefix("\ufeff")
    if fence := FENCED.match(text):  # Text copied from a chat or a README can include its code fence.
        inside, closing, after = text[fence.end() :].partition("\n```")
        if closing and not after.strip() and looks_like_json(inside[:HEAD]):
            check_text(inside)
            return _json_or_python_contents(io.StringIO(inside), advance)
        if closing and not after.strip() and (contents := _code_contents(inside, advance)):
            return contents
        if closing and not after.strip() and "sv" in fence[0].lower():
            text = inside
    return _code_contents(text, advance) or text_contents(text, name)


def text_contents(text: str, name: str) -> Contents:
    if not text.strip():
        raise InputError("read.empty")
    check_text(text, spare=LABEL_ROOM)
    text = COPIED_SPACES.sub(lambda words: words[0].replace("\xa0", " "), text)
    uncolored = TERMINAL_COLOR.sub("", text)  # A terminal's log colors its labels.
    not_a_chat.refuse(text, name)
    for format, read in TEXT_FORMATS.items():
        if drafts := read(uncolored, name):
            return Contents(format, [Conversation.of(draft) for draft in drafts], text=uncolored)
    check_text(text)
    return Contents("plain", [Conversation.of(plain.one_message(text))], text=text)


def _code_contents(text: str, advance: Callable[[], None]) -> Contents | None:
    """The conversation in a curl command or in a Python literal, if the text is one."""
    body = curl_body(text)
    if (json_text := body or python_as_json(text)) is None:
        return None
    contents = _json_contents(io.StringIO(json_text), advance)
    if body and len(contents.conversations) == 1 and not contents.scenario:
        draft = contents.conversations[0].draft()
        draft.guess("curl")
        contents.conversations = [Conversation.of(draft)]
    return contents


def _json_or_python_contents(stream: IO[str], advance: Callable[[], None]) -> Contents:
    try:
        return _json_contents(stream, advance)
    except InputError as problem:
        stream.seek(0)
        if problem.key == "read.json" and (contents := _code_contents(stream.read(limits.TEXT_BYTES + 1), advance)):
            return contents
        raise


def _json_contents(stream: IO[str], advance: Callable[[], None]) -> Contents:
    if log := read_log(stream, advance):
        return Contents(log[0], [Conversation.of(log[1])])
    stream.seek(0)
    try:
        return _collect_conversations(json_stream.items(stream, is_message), advance)
    except InputError as problem:
        stream.seek(0)
        if problem.key not in ("read.json", "read.depth") or not json_stream.is_lines(stream):
            raise
    stream.seek(0)
    return _collect_conversations(json_stream.lines(stream), advance)


def _collect_conversations(items: Iterable[JsonItem], advance: Callable[[], None]) -> Contents:
    """Collect the conversations in a JSON file. Each item is a whole conversation or a single message."""
    contents, top_level = Contents(), 0
    loose: list[object] = []
    strays: list[Note] = []  # What to say of each other item, should the file be a list of messages.
    for number, item in enumerate(items, 1):
        top_level += item.top_level
        if item.problem:
            strays.append(note("notice", "read.broken_line", line=item.problem.values.get("line", number)))
            contents.add(Conversation.broken(item.problem))
        elif scenario_file.is_scenario(item.value) and item.top_level and top_level == 1:
            return _scenario_contents(scenario_file.load(item.value), scenario_file.load_view(item.value))
        elif is_message(item.value) and not identify(item.value):
            loose.append(item.value)
            if len(loose) > limits.MESSAGES:
                raise InputError("error.messages", limit=limits.MESSAGES)
        else:
            _add_conversation(item, contents)
            if not contents.format:
                strays.append(note("notice", "read.stray_item", number=number))
        advance()
    if loose:
        _add_loose_messages(loose, strays, contents)
    if top_level > 1 and contents.format:
        contents.format = "jsonl"
    return contents


def _add_conversation(item: JsonItem, contents: Contents) -> None:
    try:
        found = identify(item.value)
        if found is None:
            raise InputError("read.no_conversation" if contents.format else "read.unknown_json")
        contents.format = contents.format or found[0]
        # The check against the text waits until a conversation is picked, which keeps a long listing fast.
        draft = JSON_FORMATS[found[0]].read(found[1])
        conversation = Conversation.of(draft if draft.has_text else read_json(item.value), item.text)
    except InputError as problem:
        fields = with_plain_keys(item.value)
        date = stored_date(first(fields, "createtime", "createdat"))
        conversation = Conversation.broken(problem, string(first(fields, "title", "name")), date)
    contents.add(conversation)


def _add_loose_messages(messages: list[object], strays: list[Note], contents: Contents) -> None:
    """Group single messages, which chat programs log one to a line, into conversations by their id."""
    groups: dict[str, list[object]] = {}
    for message in messages:
        id = first(with_plain_keys(message), "conversationid", "chatid", "sessionid")
        groups.setdefault(str(id), []).append(message)
    drafts = [read_json(in_time_order(group, *_times_and_roles(group))) for group in groups.values()]
    if strays:
        for draft in drafts:
            draft.skip("broken_lines")
            draft.problems += strays[:NAMED_LINES]
    if not contents.format:  # With no whole conversation in the file, a broken item was a message.
        contents.conversations.clear()
        contents.format = found[0] if (found := identify(messages)) else "chat_completions"
    contents.conversations[:0] = map(Conversation.of, drafts)


def _times_and_roles(messages: list[object]) -> tuple[list[Moment | None], list[Role | None]]:
    fields = list(map(with_plain_keys, messages))
    times = [moment(as_text(first(each, "timestamp", "createdat", "createtime", "time", "date"))) for each in fields]
    return times, [known_role(first(each, *ROLE_FIELDS)) for each in fields]


def _scenario_contents(scenario: Scenario, view: View | None) -> Contents:
    date = scenario.chats[0].date if scenario.chats else None
    return Contents("scenario", [Conversation(date=date, turns=scenario.turn_count)], scenario=scenario, view=view)
