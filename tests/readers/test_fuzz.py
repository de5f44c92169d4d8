"""Damaged input of every format gives a sound scenario or our own error, and nothing else."""

import contextlib
import copy
import io
import json
import random
import zipfile
from pathlib import Path

import pytest

from mostrador.base.errors import InputError
from mostrador.base.translation import LANGUAGES, Translator
from mostrador.readers import open_source, read_document
from mostrador.readers.formats.detector import JSON_FORMATS
from mostrador.readers.formats.text_formats import TEXT_FORMATS
from mostrador.scenario import request_body

CALL = {"id": "a", "name": "f", "input": {"x": 1}, "arguments": "{}", "args": {}, "call_id": "a"}
BLOCKS = [
    {"type": "thinking", "thinking": "Hm"},
    {"type": "tool_use", **CALL},
    {
        "type": "tool_result",
        "tool_use_id": "a",
        "content": [{"type": "text", "text": "1"}, {"type": "image"}],
    },
    {"type": "document", "source": {"type": "text", "data": "Doc"}},
    {"type": "text", "text": "Sí"},
]
TOOLS = {"tools": [{"function": {"name": "f", "parameters": {}}}], "tool_choice": {"name": "f"}, "model": "m"}
ASK = {"role": "user", "content": "Hi", "name": "ana"}


def node(parent, role, **fields):
    content = {
        "content_type": "text",
        "parts": ["Hi", {"content_type": "image"}],
        "thoughts": [{"content": "Hm"}],
    }
    return {
        "parent": parent,
        "message": {"author": {"role": role, "name": "f"}, "content": content, **fields},
    }


BODIES = [
    {
        "messages": [ASK, {"role": "assistant", "tool_calls": [{"function": CALL}]}, {**ASK, "role": "tool"}],
        **TOOLS,
    },
    {
        "system": "S",
        "messages": [{"role": "assistant", "content": BLOCKS}, {"role": "user", "content": BLOCKS}],
    },
    {
        "input": [
            ASK,
            {"type": "function_call", **CALL},
            {"type": "reasoning"},
            {"type": "function_call_output", **CALL},
        ]
    },
    {
        "contents": [
            {"role": "model", "parts": [{"functionCall": CALL}]},
            {"parts": [{"functionResponse": CALL}, {"text": "a"}]},
        ]
    },
    {"chunkedPrompt": {"chunks": [{"role": "user", "text": "a", "driveImage": {}}, {"role": "model", "parts": ["b"]}]}},
    {
        "conversations": [
            {"from": "function_call", "value": json.dumps(CALL)},
            {"from": "observation", "value": "1"},
        ],
        "tools": "[]",
    },
    {
        "created_at": "2026-03-02",
        "chat_messages": [
            {"sender": who, "uuid": who, "parent_message_uuid": "human", "content": BLOCKS, "files": [{}]}
            for who in ("human", "assistant")
        ],
    },
    {
        "create_time": 9,
        "current_node": "c",
        "mapping": {
            "a": node(None, "user", metadata={"attachments": [{}]}),
            "b": node("a", "assistant", recipient="f"),
            "c": node("b", "tool"),
        },
    },
    *(json.loads(file.read_bytes()) for file in sorted((Path(__file__).parent / "samples/json").glob("*.json"))),
    {"format": "mostrador-scenario", "version": 1, "chats": [{"messages": [{"role": "user", "text": "a"}]}]},
]
TEXTS = [
    "# T\nSystem: s\n**User:** a\n```\nx\n```\nTool call (f): {}\nTool: 1\n--- New chat 2026-03-02 ---\nAI: b",
    "Skip to content\nYou said: Hi\nHi\n10:32\nClaude responded: Yes\nYes\nChatGPT said:\nSources\nHas dicho\nx",
    'T;\nchat;role;text;date\n1;user;"a\nb";2026-03-02\n2;tool;c;\n',
    "\n".join(map(json.dumps, BODIES[:3])),
]
ODD = [
    None,
    True,
    0,
    -1,
    1e308,
    float("nan"),
    10**30,
    "",
    "\ud83d",
    "user",
    "text",
    [],
    {},
    [[]],
    [None],
    {"a": []},
]
PIECES = [
    "\n",
    "\r",
    '"',
    "```",
    "\x00",
    "\ud83d",
    "İ",
    "ſ",
    ":",
    "{",
    "]",
    ",",
    ";",
    "\\",
    "User:",
    "٣",
    "%ff",
    " " * 9,
]


def damaged_value(value, chance):
    value, slots = copy.deepcopy(value), []
    pending = [value]
    for parent in pending:
        for key in list(parent) if isinstance(parent, dict) else range(len(parent)):
            slots.append((parent, key))
            if isinstance(parent[key], dict | list):
                pending.append(parent[key])
    for parent, key in chance.sample(slots, chance.randint(1, 3)):
        parent[key] = chance.choice(ODD)
    return value


def damaged_text(text, chance):
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(text) + 1)
        text = text[:at] + chance.choice([*PIECES, "", text[at // 2 : at]]) + text[at + chance.choice([0, 1, 9]) :]
    return text


def damaged_zip(chance):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(zipfile.ZipInfo("conversations.json"), json.dumps(BODIES[0]), zipfile.ZIP_DEFLATED)
    data = bytearray(buffer.getvalue())
    for _ in range(2):
        data[chance.randrange(len(data))] = chance.randrange(256)
    return bytes(data)


def check(data):
    try:
        source = open_source(data)
        readings = [source.read([item.number]) for item in source.listing if not item.problem]
    except InputError as error:
        assert all(error.explain(Translator(language)).encode().count(b"\n") == 0 for language in LANGUAGES)
        return 0
    for reading in readings:
        assert Translator("es")(f"format.{reading.format}")
        assert all(Translator("es")(f"uncounted.{key}") for key in reading.uncounted)
        assert all(Translator("es")(f"guess.{key}") for key in reading.guesses)
        for chat in reading.scenario.chats:
            json.dumps(request_body.request_body(chat.messages, reading.scenario.toolbox), ensure_ascii=False).encode()
            calls = set()
            for message in chat.messages:
                if message.role == "tool" and reading.format != "scenario":
                    assert (message.call_id, message.name) in calls
                else:
                    calls = {(call.id, call.name) for call in message.calls}
    return 1


@pytest.mark.parametrize("seed", range(4))
def test_damaged_input(seed):
    chance, opened = random.Random(seed), 0
    for _ in range(400):
        body = chance.choice(BODIES)
        text = damaged_text(chance.choice([*TEXTS, json.dumps([body, body])]), chance)
        opened += check(json.dumps(damaged_value(body, chance))) + check(text)
        check(text.encode(chance.choice(["utf-8", "utf-16-le", "cp1252"]), "replace"))
        check(damaged_zip(chance))
        noise = chance.randbytes(chance.randrange(12))
        check(noise)
        with contextlib.suppress(InputError):
            read_document("a.txt", noise)
    assert opened > 400  # Most of it gets past the detector and into a reader.


def test_every_format_has_a_phrase():
    assert all(Translator("es")(f"format.{key}") for key in [*JSON_FORMATS, *TEXT_FORMATS])
