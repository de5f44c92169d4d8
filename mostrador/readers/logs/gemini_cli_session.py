"""Gemini CLI's records rewrite its history as it goes. This keeps what was really sent, and when it changed."""

from collections.abc import Iterable

from mostrador.readers.logs.log_draft import LogDraft
from mostrador.readers.parts.fields import Fields, as_text, fields_of, items_of, objects_in, string

SUMMARY_TAG = "<state_snapshot>"
MESSAGE_FIELDS = ("id", "type", "content", "displayContent", "thoughts", "tokens", "model", "timestamp")
CALL_FIELDS = ("id", "name", "args", "result")  # `resultDisplay` is a copy for the screen.


class Session:
    """Every message as it was first sent, and what later records did to the history."""

    def __init__(self, draft: LogDraft) -> None:
        self.draft = draft
        self.messages: dict[str, Fields] = {}
        self.kept: dict[str, list[str]] = {}  # For each summary, the ids of the messages that stayed beside it.
        self.masked_after: dict[str, set[str]] = {}  # The calls whose results were masked after a message.
        self.rewound: list[Fields] = []
        self._compacted: set[str] = set()
        self._originals: dict[str, str] = {}  # A compression writes what it keeps again, under new ids.

    def add(self, record: Fields) -> None:
        header = fields_of(record.get("$set", record))
        if "$rewindTo" in record:
            ids, target = list(self.messages), self._id(record["$rewindTo"])
            self._remove(ids[ids.index(target) :] if target in ids else ids)
        elif "$patch" in record:
            self._patch(fields_of(record["$patch"]))
        elif "messages" in header:
            self._replace(items_of(header["messages"]))
        elif "type" in record:
            self._put(record)
        elif "$set" not in record and "sessionId" not in record:
            self.draft.skip("broken_lines")

    def _id(self, value: object) -> str:
        return self._originals.get(as_text(value), as_text(value))

    def _put(self, message: Fields) -> str:
        """Add a message, or bring it up to date. A result that has been sent stays as it was."""
        id = self._id(message.get("id")) or f"message {len(self.messages)}"
        old = self.messages.get(id, {})
        calls = [{key: call.get(key) for key in CALL_FIELDS} for call in objects_in(message.get("toolCalls"))]
        new = {key: old.get(key) if message.get(key) is None else message[key] for key in MESSAGE_FIELDS}
        new["toolCalls"] = calls or old.get("toolCalls", [])
        sent, latest = _outputs(old), next(reversed(self.messages), id)
        masked = {call for call, text in _outputs(new).items() if len(text) < len(sent.get(call, ""))}
        if masked and latest != id:
            self.masked_after.setdefault(latest, set()).update(masked)
        elif old.get("type") != "user" or latest == id:
            self.messages[id] = new
        return id

    def _remove(self, ids: Iterable[str]) -> None:
        for id in ids:
            if message := self.messages.pop(id, None):
                self.rewound.append(message)
                self.draft.skip("abandoned_branches")

    def _replace(self, listed: list[object]) -> None:
        if len(objects_in(listed)) < len(listed):
            self.draft.skip("broken_lines")
        earlier = list(self.messages)
        ids = dict.fromkeys(self._put(message) for message in objects_in(listed))
        self._take_out({id for id in earlier if id not in ids})
        if not earlier:  # A session that was saved whole. No user types a summary and has it acknowledged unbilled.
            for id, following in zip(ids, list(ids)[1:], strict=False):
                if _has_summary(self.messages[id]) and _is_acknowledgement(self.messages[following]):
                    self.kept[id] = []
            for summary in self.kept:
                self._drop_acknowledgement(summary)

    def _patch(self, patch: Fields) -> None:
        merged = set()  # A prompt that is joined to the message before it loses its id, and is still sent.
        for update in [patch, *objects_in(patch.get("updates"))]:
            if message := self.messages.get(self._id(update.get("id"))):
                changed = {string(call.get("id")): call for call in objects_in(update.get("toolCalls"))}
                calls = [{**call, **changed.get(string(call["id"]), {})} for call in message["toolCalls"]]
                self._put({**message, **update, "toolCalls": calls})
                merged.update(_texts(update))
        removed = (id for id in map(self._id, items_of(patch.get("removeIds"))) if id in self.messages)
        self._take_out({id for id in removed if not {*_texts(self.messages[id])} & merged - {""}})

    def _take_out(self, removed: set[str]) -> None:
        """What leaves the history from before a new summary was compacted. Anything else was rewound."""
        if not (removed := removed - self._compacted):
            return
        ids = list(self.messages)
        summaries = (id for id in reversed(ids) if id not in removed and _has_summary(self.messages[id]))
        if summary := next(summaries, None):
            earlier, later = ids[: ids.index(summary)], ids[ids.index(summary) + 1 :]
            if compacted := removed.intersection(earlier):
                self._compacted |= compacted - self._copied([id for id in earlier if id in compacted], later)
                self.kept[summary] = [id for id in earlier if id not in self._compacted]
                self._drop_acknowledgement(summary)
                removed -= compacted
        self._remove(id for id in ids if id in removed)

    def _copied(self, removed: list[str], later: list[str]) -> set[str]:
        """Put the originals in the place of their copies, and return them."""
        originals = {_gist(self.messages[id]): id for id in removed}
        copies = {
            id: originals[gist]
            for id in later
            if not self.messages[id]["tokens"] and (gist := _gist(self.messages[id])) in originals
        }
        for copy in copies:
            del self.messages[copy]
        self._originals |= copies
        return set(copies.values())

    def _drop_acknowledgement(self, summary: str) -> None:
        """The program answers a summary itself, in fixed words."""
        ids = list(self.messages)
        for id in ids[ids.index(summary) + 1 :][:1] if summary in ids else ():
            if _is_acknowledgement(self.messages[id]):
                del self.messages[id]


def _texts(message: Fields) -> list[str]:
    return [string(fields_of(part).get("text", part)) for part in items_of(message.get("content"))]


def calls_of(message: Fields) -> list[Fields]:
    parts = objects_in(message.get("content"))
    return message["toolCalls"] or [fields_of(part["functionCall"]) for part in parts if "functionCall" in part]


def _outputs(message: Fields) -> dict[str, str]:
    """The results that a message holds, by the id of their call."""
    holders = [message.get("content"), *(call.get("result") for call in message.get("toolCalls", ()))]
    return {string(answer.get("id")): output_of(answer) for each in holders for answer in responses_in(each)}


def _gist(message: Fields) -> str:
    """What a message and its copy have in common."""
    calls = [call.get("id") or call.get("name") for call in (*calls_of(message), *responses_in(message.get("content")))]
    return as_text([message.get("type"), calls or "".join(_texts(message)).strip()])


def _has_summary(message: Fields) -> bool:
    return message.get("type") == "user" and any(SUMMARY_TAG in text for text in _texts(message))


def opens_with_summary(message: Fields) -> bool:
    return _has_summary(message) and "".join(_texts(message)).lstrip().startswith((SUMMARY_TAG, "<scratchpad>"))


def _is_acknowledgement(message: Fields) -> bool:
    return (
        message["type"] == "gemini" and not message["tokens"] and "".join(_texts(message)).startswith("Got it. Thanks")
    )


def responses_in(content: object) -> list[Fields]:
    return [fields_of(part["functionResponse"]) for part in objects_in(content) if "functionResponse" in part]


def output_of(answer: Fields) -> str:
    response = answer.get("response")
    return as_text(response["output"] if isinstance(response, dict) and set(response) == {"output"} else response)
