"""A table saved as CSV: a row for each message, with a role column and a text column."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from mostrador.base import limits
from mostrador.base.errors import InputError
from mostrador.readers.dates import stored_date
from mostrador.readers.decoding import HEAD
from mostrador.readers.draft import Draft
from mostrador.readers.fields import excerpt
from mostrador.readers.labels import opens_as_transcript
from mostrador.readers.speakers import known_role

ROLE_COLUMNS = (
    "role",
    "rol",
    "speaker",
    "hablante",
    "sender",
    "remitente",
    "emisor",
    "author",
    "autor",
    "from",
)
TEXT_COLUMNS = ("text", "texto", "content", "contenido", "message", "mensaje", "value", "body", "utterance")
CHAT_COLUMNS = (
    "conversationid",
    "conversation",
    "conversación",
    "conversacion",
    "chatid",
    "chat",
    "sessionid",
)
DATE_COLUMNS = ("date", "fecha", "timestamp", "createdat")
LINE = re.compile(r"[^\n]*+\n|[^\n]++")
HEADER_WITHIN = 30  # The header must be within this many lines of the top.


@dataclass(frozen=True)
class _Header:
    start: int  # The index of the character where the rows start.
    line: int  # The header's line number, or 0 if there is no header.
    delimiter: str
    names: list[str]
    spaced: bool = False  # A space follows each delimiter.

    def column(self, names: tuple[str, ...]) -> int | None:
        return next((self.names.index(name) for name in names if name in self.names), None)


def read(text: str, name: str) -> list[Draft]:
    named_table = name.lower().endswith((".csv", ".tsv"))
    header = _header(text, named_table)
    if header is None:
        if named_table and not opens_as_transcript(text[:HEAD]):
            raise InputError("read.table_header")
        return []
    columns = [header.column(names) for names in (ROLE_COLUMNS, TEXT_COLUMNS, CHAT_COLUMNS, DATE_COLUMNS)]
    drafts: dict[str, Draft] = {}
    chat = ""
    for line, row in _rows(text, header):
        if any(map(str.strip, row[len(header.names) :])):
            if columns[1] != len(header.names) - 1:
                raise InputError("read.table", line=line)
            row[columns[1] :] = [header.delimiter.join(row[columns[1] :])]  # The text was typed without quotes.
        speaker, said, named, date = (row[at].strip() if at is not None and at < len(row) else "" for at in columns)
        role, chat = known_role(speaker), named or chat
        if role is None:
            if not any(map(str.isalnum, said)) or _names(row) == header.names:
                continue  # A footer, a drawn line, or the header again where two files were joined.
            if not drafts and not named_table:
                return []  # A table about something else.
            raise InputError("read.table_role", line=line, role=excerpt(speaker, 30))
        if chat not in drafts:
            if len(drafts) == limits.CONVERSATIONS:
                raise InputError("read.conversations", limit=limits.CONVERSATIONS)
            drafts[chat] = Draft(date=stored_date(date))
        if role in ("tool", "function"):
            drafts[chat].result(said)
        else:
            drafts[chat].say_if_any(role, said)
    return list(drafts.values()) or [Draft()]


def _names(cells: list[str]) -> list[str]:
    return [re.sub(r"[\W_]", "", cell.lower()) for cell in cells]


def _header(text: str, named_table: bool) -> _Header | None:
    lines = list(islice(LINE.finditer(text, 0, HEAD), HEADER_WITHIN))
    for number, line in enumerate(lines, 1):
        for delimiter in ",;\t|":
            header = _Header(
                line.end(), number, delimiter, _names(line[0].split(delimiter)), f"{delimiter} " in line[0]
            )
            if header.column(ROLE_COLUMNS) is not None and header.column(TEXT_COLUMNS) is not None:
                above = text[: line.start()]
                return None if opens_as_transcript(above) or "```" in above else header
    for delimiter in ",;\t":  # No header: the first cell is the role.
        roles = [known_role(line[0].partition(delimiter)[0].strip('"')) for line in lines if line[0].strip()]
        if roles and roles[0] and {"user", "assistant"} <= set(roles) and (named_table or all(roles)):
            return _Header(0, 0, delimiter, ["role", "text"]) if delimiter in lines[0][0] else None
    return None


def _rows(text: str, header: _Header) -> Iterator[tuple[int, list[str]]]:
    """Each row that holds something, with the line that it starts on."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.UPLOAD_BYTES))
    lines = (line[0] for line in LINE.finditer(text, header.start))
    rows = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=header.spaced, strict=True)
    line = header.line + 1
    try:
        for row in rows:
            if any(row):
                yield line, row
            line = header.line + rows.line_num + 1
    except csv.Error:
        raise InputError("read.table", line=line) from None
