"""Codex's rollout: the items that the model saw, among events that repeat them for the interface."""

import re
from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import dataclass, field

from mostrador.readers.logs.log_draft import LogDraft
from mostrador.readers.parts.blocks import result_in, text_in
from mostrador.readers.parts.fields import Fields, as_text, excerpt, fields_of, first, objects_in, string
from mostrador.readers.parts.tool_definitions import add_tools

AGENT = "Codex"
SIGN = re.compile(r'"(?:session_meta|response_item|event_msg|turn_context)"')
INSERTED = re.compile(r"\s*(?:# AGENTS\.md instructions|<([a-z]+(?:_[a-z]+)+|skill)>.*</\1>\s*\Z)", re.DOTALL)


@dataclass(slots=True)
class _Text:
    """A message that is not the model's. One with the user's role may have been typed or inserted."""

    text: str
    has_user_role: bool = False
    has_event: bool = False  # A `user_message` event says that it was typed.


@dataclass(slots=True)
class _Response:
    items: list[Fields] = field(default_factory=list)
    tokens: int | None = None
    is_counted: bool = False


@dataclass(slots=True)
class _Output:
    id: str
    text: str


@dataclass(slots=True)
class _Compacted:
    payload: Fields


Step = _Text | _Response | _Output | _Compacted


def claims(record: Fields) -> bool:
    kinds = ("session_meta", "response_item", "event_msg", "turn_context")
    return record.get("type") in kinds and "payload" in record


def read(records: Iterable[Fields], draft: LogDraft) -> None:
    rollout = _Rollout(draft)
    for record in records:
        rollout.add(string(record.get("type")), record.get("payload"))
    draft.say_if_any("system", rollout.instructions)
    always_sent = list(range(draft.position))
    said: list[tuple[int, _Text]] = []
    latest_size = None
    for step, following in zip(rollout.steps, [*rollout.steps[1:], None], strict=False):
        if isinstance(step, _Text):
            said.append((draft.position, step))
            draft.say("user" if rollout.is_typed(step) else "system", step.text)
        elif isinstance(step, _Output):
            draft.result_of(step.id, step.text)
        elif isinstance(step, _Response):
            summary = string(following.payload.get("message")) if isinstance(following, _Compacted) else ""
            latest_size = step.tokens or latest_size
            is_unfinished = following is None and rollout.has_sizes and not step.is_counted
            with nullcontext() if is_unfinished else draft.response(step.tokens):
                for item in step.items:
                    _add_model_item(item, summary, draft)
        else:
            _add_compaction(step.payload, said, always_sent, latest_size, draft)


class _Rollout:
    """The steps of the conversation. Later records can change earlier steps, so the draft is filled afterwards."""

    def __init__(self, draft: LogDraft) -> None:
        self.draft = draft
        self.steps: list[Step] = []
        self.instructions = ""
        self._response: _Response | None = None
        self._total: object = None
        self._usage: Fields = {}
        self._early_size: int | None = None  # Older versions write a response's size before its items.
        self._early_event: _Text | None = None
        self._has_events = self.has_sizes = False

    def is_typed(self, step: Step) -> bool:
        if not isinstance(step, _Text):
            return False
        return step.has_event or (step.has_user_role and not self._has_events and not INSERTED.match(step.text))

    def add(self, kind: str, payload: object) -> None:
        if not isinstance(payload, dict):
            if kind in ("response_item", "compacted"):
                self.draft.skip("broken_lines")
        elif kind == "session_meta":
            base = first(payload, "base_instructions", "instructions")
            self.instructions = self.instructions or string(fields_of(base).get("text", base))
            self._add_tools(objects_in(payload.get("dynamic_tools")))
        elif kind == "turn_context":
            self.draft.model = excerpt(string(payload.get("model")), 200) or self.draft.model
        elif kind == "response_item":
            self._add_item(payload)
        elif kind == "event_msg":
            self._add_event(payload)
        elif kind == "compacted":
            self._add_break(_Compacted(payload))

    def _add_tools(self, entries: list[Fields]) -> None:
        tools = [tool for entry in entries for tool in objects_in(entry.get("tools")) or [entry]]
        sent = [tool for tool in tools if string(tool.get("name")) and not first(tool, "deferLoading", "defer_loading")]
        if sent and not self.draft.toolbox.tools:
            schemas = [
                {"name": tool["name"], "description": tool.get("description"), "parameters": tool.get("inputSchema")}
                for tool in sent
            ]
            add_tools({"tools": schemas}, self.draft)

    def _add_break(self, step: Step) -> None:
        self.steps.append(step)
        self._response = self._early_size = None

    def _add_item(self, item: Fields) -> None:
        kind, role = string(item.get("type")), item.get("role")
        if role in ("user", "developer", "system"):
            text, event = text_in(item.get("content"), self.draft), self._early_event
            if role == "user" and event and self.steps[-1:] == [event] and event.text.strip() in text:
                event.text, self._early_event = text, None
            else:
                self._add_break(_Text(text, role == "user"))
        elif kind.endswith("_output"):
            self.steps.append(
                _Output(string(item.get("call_id")), result_in(first(item, "output", "tools"), self.draft))
            )
            if self._response and self._response.is_counted:
                self._response = None
        elif role == "assistant" or kind == "reasoning" or kind.endswith("_call"):
            # A size ends a response. In a log without sizes, a tool's output does.
            if self._response is None or (not self.has_sizes and isinstance(self.steps[-1], _Output)):
                self._response = _Response([], self._early_size, self._early_size is not None)
                self.steps.append(self._response)
                self._early_size = None
            self._response.items.append({key: value for key, value in item.items() if key != "encrypted_content"})
        elif kind != "ghost_snapshot":
            self.draft.skip("other")

    def _add_event(self, event: Fields) -> None:
        kind, info = event.get("type"), fields_of(event.get("info"))
        self.draft.window = self.draft.tokens((info or event).get("model_context_window")) or self.draft.window
        if kind == "user_message":
            self._mark_typed(string(event.get("message")))
        elif kind == "token_count" and info:
            self._add_size(info)
        elif kind == "thread_rolled_back":
            starts = [number for number, step in enumerate(self.steps) if self.is_typed(step)]
            turns = event.get("num_turns")
            if starts and isinstance(turns, int) and turns > 0:
                del self.steps[starts[-turns:][0] :]
                self._response = self._early_size = None
                self.draft.skip("abandoned_branches")

    def _mark_typed(self, text: str) -> None:
        self._has_events = True
        for step in reversed(self.steps):
            if not isinstance(step, _Text) or step.has_event:
                break
            is_inserted = INSERTED.match(step.text) and step.text.strip() != text.strip()
            if step.has_user_role and text.strip() in step.text and not is_inserted:
                step.has_event = True
                return
        self._early_event = _Text(text, True, True)
        self._add_break(self._early_event)

    def _add_size(self, info: Fields) -> None:
        total, previous = info.get("total_token_usage"), self._total
        self._total = total
        if total is not None and total == previous:  # The event is repeated when only the rate limits change.
            return
        usage, previous_usage = fields_of(info.get("last_token_usage")), self._usage
        self._usage, size = usage, usage.get("input_tokens")
        if size == 0:
            return
        self.has_sizes = True
        if self._response and not self._response.is_counted:
            self._response.tokens, self._response.is_counted = self.draft.tokens(size), True
        elif usage != previous_usage:  # A repeat can also be told this way, where the total is missing.
            self._early_size = self.draft.tokens(size)
        self._response = None


def _add_model_item(item: Fields, summary: str, draft: LogDraft) -> None:
    kind = string(item.get("type"))
    if kind == "reasoning":
        draft.think(text_in(item.get("content") or item.get("summary"), draft, joint="\n\n"))
        if not item.get("content"):
            draft.skip("encrypted_reasoning")
    elif kind.endswith("_call"):
        arguments = as_text(first(item, "arguments", "input", "action"))
        draft.call(string(item.get("name")) or kind.removesuffix("_call"), arguments, id=string(item.get("call_id")))
    else:
        text = text_in(item.get("content"), draft, joint="")
        if not summary.strip().endswith(text.strip()):  # A response that is the summary belongs to the compaction.
            draft.say_if_any("assistant", text)


def _add_compaction(
    payload: Fields, said: list[tuple[int, _Text]], always_sent: list[int], before: int | None, draft: LogDraft
) -> None:
    """`replacement_history` is what is sent from now on: some earlier messages, the summary, and fresh context."""
    summary, history = string(payload.get("message")), objects_in(payload.get("replacement_history"))
    encrypted = not summary and any("compaction" in string(item.get("type")) for item in history)
    positions: dict[str, list[int]] = {}
    for position, step in said:
        positions.setdefault(step.text, []).append(position)
    kept = [] if history else [position for position, step in said if step.has_user_role]
    fresh = []
    for text in (text_in(item.get("content"), draft) for item in history if "role" in item):
        if positions.get(text):
            kept.append(positions[text].pop())
        elif text.strip() and not (summary and summary.strip() in text):
            fresh.append(text)
    draft.compact(summary, encrypted=encrypted, kept=[*always_sent, *kept], before=before)
    for text in fresh:
        said.append((draft.position, _Text(text)))
        draft.say("system", text)
