"""Coding agents' logs, which say what each request really held. A new agent is one file here and one line below."""

import re
from collections.abc import Callable, Iterable
from itertools import islice
from typing import IO, Protocol

from mostrador.base.errors import InputError
from mostrador.readers.draft import Draft
from mostrador.readers.logs import claude_code, codex, gemini_cli, opencode
from mostrador.readers.logs.log_draft import LogDraft
from mostrador.readers.logs.records import records_in
from mostrador.readers.parts.fields import Fields

OPENING_CHARS = 1 << 20
OPENING_RECORDS = 500  # A log can start with many records that are only bookkeeping.


class LogFormat(Protocol):
    AGENT: str
    SIGN: re.Pattern[str]  # A file is parsed only if this is near its start, which saves parsing an export twice.

    def claims(self, record: Fields) -> bool:
        """Whether only this agent writes such a record."""

    def read(self, records: Iterable[Fields], draft: LogDraft) -> None: ...


# Each key has a name under `[format]` in `base/locales/log_readers.toml`.
LOG_FORMATS: dict[str, LogFormat] = {
    "claude_code": claude_code,
    "codex": codex,
    "gemini_cli": gemini_cli,
    "opencode": opencode,
}


def read_log(stream: IO[str], advance: Callable[[], None]) -> tuple[str, Draft] | None:
    """The format and the conversation, or None for JSON that is no log. `advance` reports progress."""
    key = _identify(stream)
    if key is None:
        return None
    format = LOG_FORMATS[key]
    draft = LogDraft(format.AGENT)
    format.read(records_in(stream, advance, lambda: draft.skip("broken_lines")), draft)
    if not draft.has_text:
        raise InputError("read.empty_log", agent=format.AGENT)
    draft.answer_open_calls()
    draft.keep_last_part()
    return key, draft


def _identify(stream: IO[str]) -> str | None:
    opening = stream.read(OPENING_CHARS)
    candidates = [key for key, format in LOG_FORMATS.items() if format.SIGN.search(opening)]
    if not candidates:
        return None
    records = islice(records_in(stream, lambda: None, lambda: None), OPENING_RECORDS)
    try:
        return next((key for record in records for key in candidates if LOG_FORMATS[key].claims(record)), None)
    except InputError:  # The general reader says where the JSON is broken.
        return None
