"""What filled one request of a log: its tokens by tool, and by the file that a tool read or wrote."""

import json
import re
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from mostrador.engine.observed import divided
from mostrador.engine.record import Record, Replay
from mostrador.scenario import ToolCall

_PATH_FIELDS = ("file_path", "filePath", "absolute_path", "notebook_path", "path")
_READS, _WRITES = re.compile("read|view", re.IGNORECASE), re.compile("edit|write|replace", re.IGNORECASE)
# A shell command that prints one file, or part of it. Its last word before any pipe is the file.
_OPTION = r"""-\S+|\d+|['"]?[\d,$]+p['"]?"""
_PRINTS = re.compile(rf"""(?:cat|nl|head|tail|sed -n)(?: +(?:{_OPTION}))* +['"]?([^\s|&;'"<>*]+)['"]? *(?:\|[^&;]*)?""")
_PATCHED = re.compile(r"^\*\*\* (?:Update|Add) File: (.+)$", re.MULTILINE)


class Share(NamedTuple):
    name: str
    tokens: int
    calls: int = 0  # Of a tool, all its calls. Of a file, those that read it.


class Filling(NamedTuple):
    """Each list has the largest first. `tools` and `others` add up to the request."""

    tools: list[Share]  # Calls with their results.
    others: list[Share]  # By the name of a segment, or "definitions".
    files: list[Share]


def fullest(log: Replay) -> Record:
    return max(log.steps, key=lambda record: record.prompt_tokens)


def filling(record: Record) -> Filling:
    by_tool, calls, by_file, reads = Counter[str](), Counter[str](), Counter[str](), Counter[str]()
    paths: dict[str, str] = {}
    count = record.chat.framing.text
    for piece in (each for each in record.request.pieces() if each.layer == "tools"):
        message = piece.message
        weights = [count(call.arguments) + 1 for call in message.calls]
        parts = [(message.name, message.call_id, piece.tokens)] if not message.calls else []
        for call, tokens in zip(message.calls, divided(piece.tokens, weights), strict=True):
            paths[call.id], is_read = _file_of(call)
            calls[call.name] += 1
            reads[paths[call.id]] += is_read
            parts.append((call.name, call.id, tokens))
        for name, id, tokens in parts:
            by_tool[name] += tokens
            by_file[paths.get(id, "")] += tokens
    counted = [*by_tool.values(), record.request.definition_tokens]
    *scaled, definitions = divided(record.layers.tools, counted)  # The layer is smaller where the log's size is.
    others = record.layers._asdict() | {"tools": 0, "definitions": definitions, "summary": record.summary_tokens}
    others["history"] += others.pop("question") - record.summary_tokens
    scale = record.layers.tools / max(sum(counted), 1)
    return Filling(
        _largest_first([Share(name, tokens, calls[name]) for name, tokens in zip(by_tool, scaled, strict=True)]),
        _largest_first([Share(*each) for each in others.items()]),
        _largest_first([Share(path, round(tokens * scale), reads[path]) for path, tokens in by_file.items() if path]),
    )


def _largest_first(shares: list[Share]) -> list[Share]:
    return sorted((each for each in shares if each.tokens), key=lambda each: -each.tokens)


def _file_of(call: ToolCall) -> tuple[str, bool]:
    """The one file that a call is about, if any, and whether it reads it.

    >>> _file_of(ToolCall(name="shell", arguments='{"command": ["bash", "-lc", "sed -n 1,80p src/a.py"]}'))
    ('src/a.py', True)
    """
    fields = {}
    with suppress(ValueError, RecursionError):
        fields = parsed if isinstance(parsed := json.loads(call.arguments), dict) else {}
    path = next((fields[name] for name in _PATH_FIELDS if isinstance(fields.get(name), str)), "")
    if path and (_READS.search(call.name) or _WRITES.search(call.name)):
        return path, bool(_READS.search(call.name))
    command = fields.get("command") or fields.get("cmd") or ""
    if printed := _PRINTS.fullmatch(str(command[-1] if isinstance(command, list) else command)):
        return printed[1], True
    patched = set(_PATCHED.findall("\n".join(map(str, fields.values())) or call.arguments))
    return patched.pop() if len(patched) == 1 else "", False
