"""What one file holds: its format, and a line for each conversation with the means to read it later."""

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
from mostrador.readers import json_stream
from mostrador.readers.dates import stored_date
from mostrador.readers.decoding import HEAD, check_text
from mostrador.readers.detector import (
    JSON_FORMATS,
    TEXT_FORMATS,
    identify,
    is_message,
    looks_like_json,
    read_json,
)
from mostrador.readers.draft import Draft
from mostrador.readers.fields import excerpt, first, string, with_plain_keys
from mostrador.readers.formats import plain
from mostrador.readers.json_stream import JsonItem
from mostrador.scenario import Scenario, scenario_file

LABEL_ROOM = 50 * limits.MESSAGES  # Labels are not the conversation's text.
FENCED = re.compile(r"\s*+```(?:jsonl?|[ct]sv)?[ \t]*+(?=\n)", re.IGNORECASE)
TERMINAL_COLOR = re.compile(r"\x1b\[[\d;]{0,30}m")


@dataclass(frozen=True, slots=True)
class Conversation:
    """A conversation, kept as a draft or as its JSON, compressed: an export is never held parsed."""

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
        # A raised error holds its frames, and through them the text that was being read.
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
    entries: list[Conversation] = field(default_factory=list)
    text: str = ""  # Text with no speakers, which can be read in three ways.
    scenario: Scenario | None = None

    def add(self, entry: Conversation) -> None:
        if len(self.entries) == limits.CONVERSATIONS:
            raise InputError("read.conversations", limit=limits.CONVERSATIONS)
        self.entries.append(entry)


def list_contents(stream: IO[str], name: str, advance: Callable[[], None]) -> Contents:
    """Read through a file once. `advance` is called after each conversation."""
    while (head := stream.read(HEAD)).isspace():
        pass
    head += stream.read(HEAD)
    stream.seek(0)
    if looks_like_json(head):
        return _json_contents(stream, advance)
    text = stream.read(limits.UPLOAD_BYTES)
    if fence := FENCED.match(text):  # Copied from a chat or a README, fence and all.
        inside, closing, after = text[fence.end() :].partition("\n```")
        if closing and not after.strip() and looks_like_json(inside[:HEAD]):
            check_text(inside)
            return _json_contents(io.StringIO(inside), advance)
        if closing and not after.strip() and "sv" in fence[0].lower():
            text = inside
    return text_contents(text, name)


def text_contents(text: str, name: str) -> Contents:
    if not text.strip():
        raise InputError("read.empty")
    check_text(text, spare=LABEL_ROOM)
    uncolored = TERMINAL_COLOR.sub("", text)  # A terminal's log colors its labels.
    for format, read in TEXT_FORMATS.items():
        if drafts := read(uncolored, name):
            return Contents(format, [Conversation.of(draft) for draft in drafts])
    check_text(text)
    try:
        entry = Conversation.of(plain.paragraphs(text))
    except InputError as problem:  # Too many paragraphs to be turns can still be a document.
        entry = Conversation.broken(problem, text)
    return Contents("plain", [entry], text=text)


def _json_contents(stream: IO[str], advance: Callable[[], None]) -> Contents:
    try:
        return _sort_records(json_stream.records(stream, is_message), advance)
    except InputError as problem:
        stream.seek(0)
        if problem.key not in ("read.json", "read.depth") or not json_stream.is_lines(stream):
            raise
    stream.seek(0)
    return _sort_records(json_stream.lines(stream), advance)


def _sort_records(records: Iterable[JsonItem], advance: Callable[[], None]) -> Contents:
    """Each record is a conversation, or else a message of the one conversation that the file holds."""
    contents, top_level = Contents(), 0
    loose: list[object] = []
    for record in records:
        top_level += record.top_level
        if record.problem:
            contents.add(Conversation.broken(record.problem))
        elif scenario_file.is_scenario(record.value) and record.top_level and top_level == 1:
            return _scenario_contents(scenario_file.load(record.value))
        elif is_message(record.value) and not identify(record.value):
            loose.append(record.value)
            if len(loose) > limits.MESSAGES:
                raise InputError("error.messages", limit=limits.MESSAGES)
        else:
            _add_conversation(record, contents)
        advance()
    if loose:
        _add_loose_messages(loose, contents)
    if top_level > 1 and contents.format:
        contents.format = "jsonl"
    return contents


def _add_conversation(record: JsonItem, contents: Contents) -> None:
    try:
        found = identify(record.value)
        if found is None:
            raise InputError("read.no_conversation" if contents.format else "read.unknown_json")
        contents.format = contents.format or found[0]
        entry = Conversation.of(JSON_FORMATS[found[0]].read(found[1]), record.text)
    except InputError as problem:
        fields = with_plain_keys(record.value)
        date = stored_date(first(fields, "createtime", "createdat"))
        entry = Conversation.broken(problem, string(first(fields, "title", "name")), date)
    contents.add(entry)


def _add_loose_messages(messages: list[object], contents: Contents) -> None:
    """A message a line, as chat programs log. An id on the lines tells several conversations apart."""
    groups: dict[str, list[object]] = {}
    for message in messages:
        id = first(with_plain_keys(message), "conversationid", "chatid", "sessionid")
        groups.setdefault(str(id), []).append(message)
    damaged = any(entry.problem for entry in contents.entries)
    drafts = [read_json(group) for group in groups.values()]
    if damaged:
        for draft in drafts:
            draft.skip("broken_lines")
    contents.format = contents.format or "chat_completions"
    contents.entries[:0] = map(Conversation.of, drafts)


def _scenario_contents(scenario: Scenario) -> Contents:
    date = scenario.chats[0].date if scenario.chats else None
    return Contents("scenario", [Conversation(date=date, turns=scenario.turn_count)], scenario=scenario)
