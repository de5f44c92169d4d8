"""OpenCode's export: `{info, messages: [{info, parts}]}`, where a call and its result are one part."""

import re
from collections.abc import Iterable

from mostrador.readers.logs.log_draft import LogDraft
from mostrador.readers.parts.blocks import media
from mostrador.readers.parts.fields import Fields, as_text, excerpt, fields_of, first, items_of, objects_in, string
from mostrador.scenario import Usage

AGENT = "OpenCode"
SIGN = re.compile(r'"info"\s*:\s*\{|"sessionID"\s*:')
BOOKKEEPING = ("step-start", "step-finish", "patch", "snapshot", "retry", "agent", "compaction")


def claims(record: Fields) -> bool:
    messages = objects_in(record.get("messages")) or [record]
    return any("role" in fields_of(message.get("info")) and "parts" in message for message in messages)


def read(records: Iterable[Fields], draft: LogDraft) -> None:
    starts: dict[str, int] = {}
    pruned: dict[str, float] = {}  # When each call's result was blanked.
    tail = ""
    for message in _messages(records, draft):
        info, parts = fields_of(message.get("info")), objects_in(message.get("parts"))
        starts[string(info.get("id"))] = draft.position
        if not isinstance(message.get("parts"), list) or info.get("role") not in ("user", "assistant"):
            draft.skip("broken_lines")
        elif info["role"] == "user":
            tail = next((string(part.get("tail_start_id")) for part in parts if part.get("type") == "compaction"), "")
            _add_user(parts, draft)
        elif info.get("summary") is True:
            _add_compaction(info, parts, starts.get(tail) if tail else None, draft)
        else:
            now = _time(info, "created")
            if due := [id for id, time in pruned.items() if time <= now]:
                draft.clear(due)
                pruned = {id: time for id, time in pruned.items() if time > now}
            pruned |= _add_responses(info, parts, draft)


def _messages(records: Iterable[Fields], draft: LogDraft) -> Iterable[Fields]:
    """Those that were not undone. The rest were paid for too."""
    for record in records:
        session = fields_of(record.get("info")) if "messages" in record else {}
        draft.title = string(session.get("title")) or draft.title
        first_undone, is_undone = fields_of(session.get("revert")).get("messageID"), False
        for message in map(fields_of, items_of(record.get("messages", record))):
            info = fields_of(message.get("info"))
            draft.add_own_cost(info.get("cost"))
            is_undone = is_undone or bool(first_undone and info.get("id") == first_undone)
            if is_undone:
                draft.skip("abandoned_branches")
                draft.also_billed([_usage(info, info, draft)])
            else:
                yield message


def _time(fields: Fields, key: str) -> float:
    time = fields_of(fields.get("time")).get(key)
    return time if isinstance(time, int | float) else 0


def _usage(info: Fields, counted: Fields, draft: LogDraft) -> Usage | None:
    """`counted` is the message itself, or the end of one of its steps."""
    tokens = fields_of(counted.get("tokens"))
    cache = fields_of(tokens.get("cache"))
    prompt = draft.tokens(tokens.get("input"), cache.get("read"), cache.get("write"))
    output = draft.tokens(tokens.get("output"), tokens.get("reasoning"))
    cached, written = draft.tokens(cache.get("read")), draft.tokens(cache.get("write"))
    return draft.usage(
        info.get("modelID"), _time(info, "created"), prompt, cached=cached, written=written, output=output
    )


def _skip(part: Fields, draft: LogDraft) -> None:
    if part.get("type") == "subtask":
        draft.skip("subagents")
    elif part.get("type") not in BOOKKEEPING and part.get("mime") != "text/plain":  # Its text is in another part.
        draft.skip(media(string(part.get("mime"))))


def _add_user(parts: list[Fields], draft: LogDraft) -> None:
    typed: list[str] = []
    inserted: list[str] = []
    for part in parts:
        if part.get("type") != "text":
            _skip(part, draft)
        elif not isinstance(part.get("text"), str):
            draft.skip("broken_lines")
        elif not part.get("ignored"):
            (inserted if part.get("synthetic") else typed).append(part["text"])
    if typed or any(part.get("type") in ("file", "subtask") for part in parts):
        draft.say("user", "\n".join(typed))
    draft.say_if_any("system", "\n".join(inserted))


def _add_compaction(info: Fields, parts: list[Fields], kept_from: int | None, draft: LogDraft) -> None:
    summary = "\n".join(string(part.get("text")) for part in parts if part.get("type") == "text")
    if usage := _usage(info, info, draft):
        draft.request(usage, summarizes=True)
    if summary.strip() and not info.get("error"):
        draft.compact(summary, kept=() if kept_from is None else range(kept_from, draft.position))


def _add_responses(info: Fields, parts: list[Fields], draft: LogDraft) -> dict[str, float]:
    """Add one message, and return when its results were blanked. Older versions put several requests in one."""
    draft.model = excerpt(string(info.get("modelID")), 200) or draft.model
    steps: list[list[Fields]] = [[]]
    for part in parts:
        if part.get("type") == "step-start" and any(earlier.get("type") == "step-finish" for earlier in steps[-1]):
            steps.append([])
        steps[-1].append(part)
    pruned = {}
    for step in steps:
        finish = next((part for part in step if part.get("type") == "step-finish"), {})
        usage = _usage(info, info if len(steps) == 1 else finish, draft)
        if not usage and all(part.get("type") in BOOKKEEPING for part in step):  # It was stopped before it began.
            continue
        with draft.response(usage):
            states = [call for part in step if (call := _add_part(part, draft))]
        for id, state in states:
            if (output := first(state, "output", "error")) is not None:
                draft.result_of(id, as_text(output))
            for attachment in objects_in(state.get("attachments")):
                _skip(attachment, draft)
            if time := _time(state, "compacted"):
                pruned[id] = time
    return pruned


def _add_part(part: Fields, draft: LogDraft) -> tuple[str, Fields] | None:
    """Add one part of a response. For a call, return its id and its state, which holds the result."""
    kind, text, state = part.get("type"), string(part.get("text")), fields_of(part.get("state"))
    if kind == "tool":
        return draft.add_call(part.get("tool"), state.get("input"), part.get("callID")), state
    if kind == "text":
        draft.say_if_any("assistant", text)
    elif kind == "reasoning" and text.strip():
        draft.think(text)
    elif kind == "reasoning":
        draft.skip("encrypted_reasoning")
    else:
        _skip(part, draft)
    return None
