"""Gemini CLI's session: one object with `messages`, or lines that add, rewrite and remove messages."""

import re
from collections.abc import Iterable
from itertools import takewhile

from mostrador.readers.logs.log_draft import LogDraft
from mostrador.readers.parts.blocks import media
from mostrador.readers.parts.fields import Fields, as_text, excerpt, fields_of, first, items_of, objects_in, string

AGENT = "Gemini CLI"
SIGN = re.compile(r'"projectHash"\s*:|"type"\s*:\s*"gemini"')
SUMMARY = re.compile(r"\s*(?:<scratchpad>.*?</scratchpad>\s*)?<state_snapshot>", re.DOTALL)
INSERTED = ("<session_context>", "<hook_context>", "System: ", "This is the Gemini CLI. We are setting up the context")
NOTICES = ("info", "error", "warning")
MESSAGE_FIELDS = ("id", "type", "content", "thoughts", "tokens", "model")
CALL_FIELDS = ("id", "name", "args", "result")  # `resultDisplay` is a copy for the screen.


def claims(record: Fields) -> bool:
    messages = objects_in(record.get("messages"))
    return ("sessionId" in record and "projectHash" in record) or any(
        message.get("type") == "gemini" and "content" in message for message in [record, *messages]
    )


def read(records: Iterable[Fields], draft: LogDraft) -> None:
    session = _Session(draft)
    for record in records:
        session.add(record)
    positions: dict[str, range] = {}
    for id, message in session.messages.items():
        start, kind = draft.position, message.get("type")
        if kind == "gemini":
            _add_response(message, draft)
        elif _is_summary(message):
            kept = (position for other in session.kept.get(id, ()) for position in positions.get(other, ()))
            draft.compact(_text(message.get("content"), draft), kept=kept)
        elif kind == "user":
            _add_user(message, draft)
        elif kind not in NOTICES:
            draft.skip("broken_lines")
        positions[id] = range(start, draft.position)


class _Session:
    """The messages as they stand after each record."""

    def __init__(self, draft: LogDraft) -> None:
        self.draft = draft
        self.messages: dict[str, Fields] = {}
        self.kept: dict[str, list[str]] = {}  # For each summary, the ids of the messages that stayed beside it.
        self._compacted: set[str] = set()

    def add(self, record: Fields) -> None:
        header = fields_of(record.get("$set", record))
        if "$rewindTo" in record:
            ids, target = list(self.messages), string(record["$rewindTo"])
            self._remove(ids[ids.index(target) :] if target in ids else ids)
        elif "$patch" in record:
            self._patch(fields_of(record["$patch"]))
        elif "messages" in header:
            self._replace(items_of(header["messages"]))
        elif "type" in record:
            self._put(record)
        elif "$set" not in record and "sessionId" not in record:
            self.draft.skip("broken_lines")

    def _put(self, message: Fields) -> str:
        id = as_text(message.get("id")) or f"message {len(self.messages)}"
        calls = [{key: call.get(key) for key in CALL_FIELDS} for call in objects_in(message.get("toolCalls"))]
        slim = {key: message.get(key) for key in MESSAGE_FIELDS}
        self.messages[id] = {**slim, "toolCalls": calls, "tokens": slim["tokens"] or self._field(id, "tokens")}
        return id

    def _field(self, id: str, key: str) -> object:
        return self.messages.get(id, {}).get(key)

    def _remove(self, ids: Iterable[str]) -> None:
        for id in ids:
            if self.messages.pop(id, None):
                self.draft.skip("abandoned_branches")

    def _replace(self, listed: list[object]) -> None:
        """A list with a new summary is a compaction, so the messages that it lacks stay in the conversation."""
        if len(objects_in(listed)) < len(listed):
            self.draft.skip("broken_lines")
        earlier = set(self.messages)
        ids = [self._put(message) for message in objects_in(listed)]
        if summary := next((id for id in ids if id not in earlier and _is_summary(self.messages[id])), None):
            self.kept[summary] = [id for id in ids if id in earlier]
            self._compacted = earlier.difference(ids)
        else:
            self._remove(earlier.difference(ids, self._compacted))
            if not self._compacted:
                self.messages = {id: self.messages[id] for id in ids}

    def _patch(self, patch: Fields) -> None:
        for update in [patch, *objects_in(patch.get("updates"))]:
            if message := self.messages.get(string(update.get("id"))):
                changed = {string(call.get("id")): call for call in objects_in(update.get("toolCalls"))}
                calls = [{**call, **changed.get(string(call["id"]), {})} for call in message["toolCalls"]]
                self._put({**message, **update, "toolCalls": calls})
        removed = set(map(string, items_of(patch.get("removeIds"))))
        summaries = (id for id in reversed(self.messages) if _is_summary(self.messages[id]))
        if removed and (summary := next(summaries, None)):  # What goes from before a summary was compacted.
            earlier = list(takewhile(summary.__ne__, self.messages))
            self._compacted |= removed.intersection(earlier)
            self.kept[summary] = [id for id in earlier if id not in self._compacted]
        self._remove(removed - self._compacted)


def _is_summary(message: Fields) -> bool:
    texts = (string(fields_of(part).get("text", part)) for part in items_of(message.get("content")))
    return message.get("type") == "user" and any(map(SUMMARY.match, texts))


def _text(content: object, draft: LogDraft) -> str:
    texts = []
    for part in items_of(content):
        fields = fields_of(part)
        if isinstance(text := fields.get("text", part), str):
            texts.append("" if fields.get("thought") else text)
        elif fields.keys().isdisjoint(("functionCall", "functionResponse")):
            draft.skip(media(string(fields_of(first(fields, "inlineData", "fileData")).get("mimeType"))))
    return "\n".join(filter(None, texts))


def _responses(content: object) -> list[Fields]:
    return [fields_of(part["functionResponse"]) for part in objects_in(content) if "functionResponse" in part]


def _output(answer: Fields) -> str:
    response = answer.get("response")
    return as_text(response["output"] if isinstance(response, dict) and set(response) == {"output"} else response)


def _add_user(message: Fields, draft: LogDraft) -> None:
    content = message.get("content")
    text, answers = _text(content, draft), _responses(content)
    for answer in answers:
        draft.result_of(string(answer.get("id")), _output(answer))
    if answers or text.lstrip().startswith(INSERTED):
        draft.say_if_any("system", text)
    elif content is None:
        draft.skip("broken_lines")
    else:
        draft.say("user", text)


def _add_response(message: Fields, draft: LogDraft) -> None:
    draft.model = excerpt(string(message.get("model")), 200) or draft.model
    content = message.get("content")
    in_content = [fields_of(part["functionCall"]) for part in objects_in(content) if "functionCall" in part]
    calls = message["toolCalls"] or in_content
    thoughts = [string(each.get(key)) for each in objects_in(message["thoughts"]) for key in ("subject", "description")]
    with draft.response(draft.tokens(fields_of(message.get("tokens")).get("input"))):
        draft.think("\n".join(filter(None, thoughts)))
        draft.say_if_any("assistant", _text(content, draft))
        ids = [draft.add_call(call.get("name"), call.get("args"), call.get("id")) for call in calls]
    for id, call in zip(ids, calls, strict=True):
        if (result := call.get("result")) is not None:
            texts = [*map(_output, _responses(result)), _text(result, draft)]
            draft.result_of(id, "\n".join(filter(None, texts)))
