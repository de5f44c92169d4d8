"""A table saved as CSV: a row for each message with its role, or a row for each prompt and its response."""

import csv
import datetime
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import islice

from mostrador.base import limits
from mostrador.base.errors import InputError
from mostrador.readers.draft import Draft
from mostrador.readers.files.decoding import HEAD
from mostrador.readers.parts.dates import ORDERS, Order, field_date, note_date, orders_in
from mostrador.readers.parts.fields import excerpt
from mostrador.readers.parts.ordering import in_time_order, moment
from mostrador.readers.parts.speakers import known_role
from mostrador.readers.transcripts.labels import opens_as_transcript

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
DATE_COLUMNS = ("date", "fecha", "timestamp", "createdat", "createtime", "datetime", "fechayhora", "fechahora", "time")
TIME_COLUMNS = ("time", "hora")
INSTRUCTION_COLUMNS = ("instruction", "instrucción", "instruccion")
PROMPT_COLUMNS = (
    *("prompt", "userprompt", "usermessage", "question", "pregunta", "query", "consulta", "input", "entrada"),
    *INSTRUCTION_COLUMNS,
    *("message", "mensaje", "user", "usuario", "human", "humano"),
)
RESPONSE_COLUMNS = (
    *("response", "respuesta", "answer", "completion", "reply", "output", "salida"),
    *("assistantresponse", "assistantmessage", "assistant", "asistente", "bot", "ai", "ia"),
)
SYSTEM_COLUMNS = ("system", "sistema", "systemprompt")
DRAWN_LINE = re.compile(r"[-=_:\s]*+")
WORDS = re.compile(r"[^\W\d]{2}\W++[^\W\d]{2}")
LINE = re.compile(r"[^\n]*+\n|[^\n]++")
HEADER_WITHIN = 30  # The header must be within this many lines of the top.


@dataclass(frozen=True)
class _Header:
    start: int  # The index of the character where the rows start.
    line: int  # The header's line number, or 0 if there is no header.
    delimiter: str
    names: list[str]
    spaced: bool = False  # A space follows each delimiter.
    _columns: dict[tuple[str, ...], int | None] = field(default_factory=dict)  # Every row asks for the same ones.

    def column(self, names: tuple[str, ...]) -> int | None:
        if names not in self._columns:
            self._columns[names] = next((self.names.index(name) for name in names if name in self.names), None)
        return self._columns[names]

    def has(self, *kinds: tuple[str, ...]) -> bool:
        return all(self.column(names) is not None for names in kinds)

    def cell(self, row: list[str], names: tuple[str, ...]) -> str:
        index = self.column(names)
        return row[index].strip() if index is not None and index < len(row) else ""


def read(text: str, name: str) -> list[Draft]:
    named_table = name.lower().endswith((".csv", ".tsv"))
    header = _header(text, named_table)
    if header is None:
        if named_table and not opens_as_transcript(text[:HEAD]):
            raise InputError("read.table_header")
        return []
    by_role = header.has(ROLE_COLUMNS, TEXT_COLUMNS)
    kinds = (ROLE_COLUMNS, TEXT_COLUMNS) if by_role else (PROMPT_COLUMNS, RESPONSE_COLUMNS)
    extras = () if by_role else (SYSTEM_COLUMNS, INSTRUCTION_COLUMNS)
    used = {header.column(names) for names in (*kinds, *extras, CHAT_COLUMNS, DATE_COLUMNS, TIME_COLUMNS)}
    orders = cache(lambda: orders_in(header.cell(row, DATE_COLUMNS) for _, row in _rows(text, header)))
    drafts: dict[str, Draft] = {}
    systems: dict[str, str] = {}
    for chat, line, row in _by_chat_and_time(text, header, orders):
        if any(map(str.strip, row[len(header.names) :])):
            if not by_role or header.column(TEXT_COLUMNS) != len(header.names) - 1:
                raise InputError("read.table", line=line)
            last = len(header.names) - 1
            row[last:] = [header.delimiter.join(row[last:])]  # The text was typed without quotes.
        first, second = (header.cell(row, names) for names in kinds)
        role = known_role(first)
        if by_role and role is None:
            if not drafts and not named_table:
                return []  # A table about something else.
            raise InputError("read.table_role", line=line, role=excerpt(first, 30))
        date = header.cell(row, DATE_COLUMNS)
        if chat not in drafts:
            if len(drafts) == limits.CONVERSATIONS:
                raise InputError("read.conversations", limit=limits.CONVERSATIONS)
            drafts[chat] = Draft(date=_date(date, line, orders))
        draft = drafts[chat]
        note_date(date, draft.date, draft, expected=bool(date))
        if any(WORDS.search(cell) for index, cell in enumerate(row) if index not in used):
            draft.skip("columns")
        if not by_role:
            if (system := header.cell(row, SYSTEM_COLUMNS)) and system != systems.get(chat):
                systems[chat] = system
                draft.say("system", system)
            _add_exchange(header, row, draft)
        elif role in ("tool", "function"):
            draft.result(second)
        elif role:
            draft.say_if_any(role, second)
    return list(drafts.values()) or [Draft()]


def _by_chat_and_time(
    text: str, header: _Header, orders: Callable[[], set[Order]]
) -> Iterator[tuple[str, int, list[str]]]:
    """The rows that are messages, each with its conversation and its line."""
    chats: dict[str, list[tuple[int, list[str]]]] = {}
    chat, by_role = "", header.has(ROLE_COLUMNS, TEXT_COLUMNS)
    for line, row in _rows(text, header):
        is_header = _names(row[: len(header.names)]) == header.names  # It comes again where two files were joined.
        is_footer = (
            by_role
            and not known_role(header.cell(row, ROLE_COLUMNS))
            and not any(map(str.isalnum, header.cell(row, TEXT_COLUMNS)))
        )
        if not (is_header or is_footer or DRAWN_LINE.fullmatch("".join(row))):
            chat = unicodedata.normalize("NFKC", header.cell(row, CHAT_COLUMNS)) or chat
            chats.setdefault(chat, []).append((line, row))
    for chat, rows in chats.items():
        if header.has(DATE_COLUMNS):
            cells = (
                dict.fromkeys(header.cell(row, names) for names in (DATE_COLUMNS, TIME_COLUMNS)) for _, row in rows
            )
            times = [moment(written := " ".join(each)) or moment(written, orders() or ORDERS) for each in cells]
            rows = in_time_order(rows, times, [known_role(header.cell(row, ROLE_COLUMNS)) for _, row in rows])
        yield from ((chat, line, row) for line, row in rows)


def _add_exchange(header: _Header, row: list[str], draft: Draft) -> None:
    # Training sets often split a prompt into an instruction and its input.
    parts = dict.fromkeys(header.cell(row, names) for names in (INSTRUCTION_COLUMNS, PROMPT_COLUMNS))
    prompt, response = "\n\n".join(filter(None, parts)), header.cell(row, RESPONSE_COLUMNS)
    draft.say_if_any("user", prompt)
    draft.say_if_any("assistant", response)
    if bool(prompt) != bool(response):
        draft.guess("half_row")


def _date(cell: str, line: int, orders: Callable[[], set[Order]]) -> datetime.date | None:
    """A cell's date. The whole column is looked at only if the cell alone reads two ways."""
    try:
        return field_date(cell, ORDERS)
    except InputError as problem:
        if len(orders()) != 1:
            raise InputError("read.table_date", line=line, **problem.values) from None
        return field_date(cell, orders())


def _names(cells: list[str]) -> list[str]:
    return [re.sub(r"[\W_]", "", cell.lower()) for cell in cells]


def _header(text: str, named_table: bool) -> _Header | None:
    lines = list(islice(LINE.finditer(text, 0, HEAD), HEADER_WITHIN))
    headers = [
        _Header(line.end(), number, delimiter, _names(line[0].split(delimiter)), f"{delimiter} " in line[0])
        for number, line in enumerate(lines, 1)
        for delimiter in ",;\t|"
    ]
    for header in headers:
        if header.has(ROLE_COLUMNS, TEXT_COLUMNS):
            above = text[: lines[header.line - 1].start()]
            return None if opens_as_transcript(above) or "```" in above else header
    for delimiter in ",;\t":  # No header: the first cell is the role.
        roles = [known_role(line[0].partition(delimiter)[0].strip('"')) for line in lines if line[0].strip()]
        if roles and roles[0] and {"user", "assistant"} <= set(roles) and (named_table or all(roles)):
            return _Header(0, 0, delimiter, ["role", "text"]) if delimiter in lines[0][0] else None
    for header in headers:
        if header.has(PROMPT_COLUMNS, RESPONSE_COLUMNS):
            # Articles hold tables of inputs and outputs too, so a paste must be the table and nothing else.
            above, below = text[: lines[header.line - 1].start()], text[header.start : header.start + HEAD].lstrip()
            has_rows = header.delimiter in below.partition("\n")[0] or below.startswith('"')
            return header if named_table or (has_rows and not above.strip()) else None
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
