"""Files as people save them, and files that are broken or too large."""

import csv
import io
import json

import pytest

from mostrador.base import limits
from mostrador.readers import open_source, read
from mostrador.readers.files import json_stream

SAID = [("user", "«SÍ», ¿cuánto son 5 €; o 6?"), ("assistant", 'Dos líneas,\ny "comillas".')]
MESSAGES = [{"role": role, "content": text} for role, text in SAID]
LINE = json.dumps({"messages": MESSAGES}, ensure_ascii=False)


def table(header=("role", "text"), rows=SAID, delimiter=","):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter, lineterminator="\n").writerows([header, *rows])
    return buffer.getvalue()


SAMPLES = {
    "transcript": "".join(f"{role}: {text}\n" for role, text in SAID),
    "chat_completions": json.dumps(MESSAGES, ensure_ascii=False, indent=2),
    "jsonl": f"{LINE}\n\n{LINE}\n",
    "csv": table(),
}


@pytest.mark.parametrize("format", SAMPLES)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_encodings_and_line_ends(said, format, newline, encoding):
    data = ("\n" + SAMPLES[format]).replace("\n", newline).encode(encoding)
    assert (read(data).format, said(data)) == (format, SAID)


@pytest.mark.parametrize(
    "text",
    [
        table(delimiter=";"),
        f"```csv\n{table()}```",
        table(delimiter="\t"),
        "sep=;\n" + table((" ROL ", "Mensaje"), delimiter=";"),
        "Support chats,\n,\n" + table(rows=[(), SAID[0], ("", ""), ("role", "text"), SAID[1], ("Total: 2",)]),
        table(("n", "Content", "Speaker", ""), [(1, text, role.upper(), "") for role, text in SAID]),
        table().replace('"«', "«").replace('?"', "?"),
        table().partition("\n")[2],
    ],
)
def test_tables(said, text):
    assert said(text, name="chat.csv") == SAID


def test_a_table_without_the_columns_is_not_counted_as_prose(refusal):
    assert refusal(read, table(("who", "words"), [("Ana", "Hi")]), name="chat.csv").key == "read.table_header"


def test_a_table_of_several_conversations():
    rows = [("a", "user", "One", "2026-03-02 10:00"), ("b", "user", "Two", ""), ("a", "user", "Three", "")]
    listing = open_source(table(("conversation_id", "role", "text", "date"), rows)).listing
    assert [(item.title, item.turns, str(item.date)) for item in listing] == [
        ("One", 2, "2026-03-02"),
        ("Two", 1, "None"),
    ]


@pytest.mark.parametrize(("row", "key"), [("Ana,hello", "read.table_role"), ('user,"open\nuser,x', "read.table")])
def test_a_bad_row_is_named(refusal, row, key):
    error = refusal(read, table() + row)
    assert (error.key, error.values["line"]) == (key, 5)


@pytest.mark.parametrize(
    "text",
    [
        json.dumps([{"Role": role.title(), "Content": text} for role, text in SAID]),
        json.dumps({"history": [{"speaker": role, "text": text} for role, text in SAID]}),
        "\n".join(map(json.dumps, MESSAGES)),
        f"// Exported today\n{json.dumps(MESSAGES, indent=1)}",
        f"{LINE},\n{LINE},",
        f"# Exported today\n{LINE}\n{LINE}",
        f"{json.dumps(MESSAGES)}\n{json.dumps(MESSAGES)}",
        f"```json\n{LINE}\n```\n",
    ],
)
def test_other_spellings_of_a_message_list(said, text):
    assert said(text) == SAID


@pytest.mark.parametrize(
    ("text", "line", "column"),
    [
        ('[\n  {"role": "user", "content": "a"}\n  {"role": "user"}\n]', 3, 3),
        ('{"messages": [{"role": "user", "content": "cut of', 1, 43),
        ("[{'role': 'user'}]", 1, 3),
        ('{role: "user"}', 1, 2),
        (f"[{LINE},\n{LINE}\n", 3, 1),
        ('{"messages": [\n{"role": "user", "content": "a"}\n', 3, 1),
        (f"[\n{LINE},\n]", 3, 1),
    ],
)
@pytest.mark.parametrize("chunk", [7, 1000])
def test_broken_json_is_refused_with_its_line_and_column(refusal, monkeypatch, chunk, text, line, column):
    monkeypatch.setattr(json_stream, "CHUNK", chunk)
    assert f"line {line}, column {column}." in str(refusal(read, text))


@pytest.mark.parametrize("chunk", [1, 2, 3, 50])
def test_items_do_not_depend_on_where_the_text_is_cut(monkeypatch, chunk):
    monkeypatch.setattr(json_stream, "CHUNK", chunk)
    values = [{"a": "\\é😀"}, 123456.5e-7, None, [True, {}], "x"]
    items = json_stream.items(io.StringIO(json.dumps(values, indent=1)), lambda value: False)
    assert [(item.value, json.loads(item.text)) for item in items] == [(value, value) for value in values]


@pytest.mark.parametrize("broken", [0, 1, 2])
def test_a_broken_line_is_named_and_costs_no_other(said, broken):
    text = "\n".join(LINE[:40] if number == broken else LINE for number in range(3))
    listing = open_source(text).listing
    assert [item.turns for item in listing] == [int(number != broken) for number in range(3)]
    assert f"line {broken + 1}," in str(listing[broken].problem)
    assert said(text) == SAID


def test_a_broken_line_among_single_messages_is_reported(said):
    text = f'{json.dumps(MESSAGES[0])}\n{{"role": \n{json.dumps(MESSAGES[1])}'
    assert (said(text), read(text).uncounted) == (SAID, ("broken_lines",))


@pytest.mark.parametrize(("text", "key"), [('{"price": 3}', "read.unknown_json"), ("[]", "read.no_messages")])
def test_json_with_no_conversation(refusal, text, key):
    assert refusal(read, text).key == key


def nested(depth):
    return f'{{"messages": {json.dumps(MESSAGES)}, "extra": {"[" * (depth - 1)}{"]" * (depth - 1)}}}'


def test_nesting_limit(said, refusal):
    assert said(nested(200)) == SAID
    for text in (nested(201), nested(5000), "[" * 100_000):
        assert "200 levels" in str(refusal(read, text))


def test_message_limit(refusal):
    assert read("User: a\n" * 20_000).scenario.turn_count == 20_000
    for text in ("User: a\n" * 20_001, json.dumps(MESSAGES * 10_001), "role,text\n" + "user,a\n" * 20_001):
        assert "20,000 messages" in str(refusal(read, text))


def test_too_many_paragraphs_can_still_be_a_document(refusal):
    source = open_source("word\n\n" * 20_001)
    assert refusal(source.read, plain="paragraphs").key == "error.messages"
    assert len(source.read(plain="document").scenario.documents) == 1


def test_size_limits(refusal, monkeypatch):
    monkeypatch.setattr(limits, "TEXT_BYTES", 100)
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 1000)
    long = [{"role": "user", "content": "ñ" * 51}]
    for text in ("ñ" * 51, "User: " + "ñ" * 51, json.dumps(long)):
        assert refusal(read, text).key == "error.text"
    assert [item.turns for item in open_source(json.dumps([long, MESSAGES])).listing] == [0, 1]
    assert refusal(read, b"a" * 1001).key == "read.upload"
