"""One pass over Codex's records: the steps of the conversation, each with what its events say of it."""

import re
from dataclasses import dataclass, field

from mostrador.readers.logs.log_draft import LogDraft
from mostrador.readers.parts.blocks import result_in, text_in
from mostrador.readers.parts.fields import Fields, excerpt, fields_of, first, objects_in, string
from mostrador.readers.parts.tool_definitions import add_tools
from mostrador.scenario import Usage

INSERTED = re.compile(r"\s*(?:# AGENTS\.md instructions|<([a-z]+(?:_[a-z]+)+|skill)>.*</\1>\s*\Z)", re.DOTALL)


@dataclass(slots=True)
class Text:
    """A message that is not the model's. One with the user's role may have been typed or inserted."""

    text: str
    has_user_role: bool = False
    has_event: bool = False  # An event says that it was typed.


@dataclass(slots=True)
class Response:
    items: list[Fields] = field(default_factory=list)
    usage: Usage | None = None
    is_counted: bool = False


@dataclass(slots=True)
class Output:
    id: str
    text: str


@dataclass(slots=True)
class Compacted:
    payload: Fields


Step = Text | Response | Output | Compacted


class Rollout:
    """The steps of the conversation. Later records can change earlier steps, so the draft is filled afterwards."""

    def __init__(self, draft: LogDraft) -> None:
        self.draft = draft
        self.steps: list[Step] = []
        self.instructions = ""
        self._response: Response | None = None
        self._total: object = None
        self._usage: Fields = {}
        self.rolled_back: list[Usage | None] = []
        self._time: object = None
        self._recorded: Fields = {}  # The last `token_usage_record`, which an event goes on to repeat.
        self._early_size: Usage | None = None  # Older versions write a response's size before its items.
        self._early_event: Text | None = None
        self._marked_by = ""  # The kind of the last event that said what was typed.
        self.has_sizes = False

    def is_typed(self, step: Step) -> bool:
        if not isinstance(step, Text):
            return False
        return step.has_event or (step.has_user_role and not self._marked_by and not INSERTED.match(step.text))

    def add(self, record: Fields) -> None:
        kind, payload, self._time = record.get("type"), record.get("payload"), record.get("timestamp")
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
        elif kind == "token_usage_record":
            self._add_usage_record(payload)
        elif kind == "compacted":
            self._add_break(Compacted(payload))

    def _add_tools(self, entries: list[Fields]) -> None:
        tools = [tool for entry in entries for tool in objects_in(entry.get("tools")) or [entry]]
        sent = [tool for tool in tools if string(tool.get("name")) and not first(tool, "deferLoading", "defer_loading")]
        if len(sent) > len(self.draft.toolbox.tools):
            schemas = [
                {
                    "name": tool["name"],
                    "description": tool.get("description"),
                    "parameters": first(tool, "inputSchema", "parameters", "format"),
                }
                for tool in sent
            ]
            add_tools({"tools": schemas}, self.draft)

    def _add_break(self, step: Step) -> None:
        self.steps.append(step)
        self._response = self._early_size = None

    def _add_item(self, item: Fields) -> None:
        kind, role = string(item.get("type")), item.get("role")
        if kind == "additional_tools":
            self._add_tools(objects_in(item.get("tools")))
        elif role in ("user", "developer", "system"):
            text, event = text_in(item.get("content"), self.draft), self._early_event
            if role == "user" and event and self.steps[-1:] == [event] and event.text.strip() in text:
                event.text, self._early_event = text, None
            else:
                self._add_break(Text(text, role == "user"))
        elif kind.endswith("_output"):
            self.steps.append(
                Output(string(item.get("call_id")), result_in(first(item, "output", "tools"), self.draft))
            )
            if self._response and self._response.is_counted:
                self._response = None
        elif role == "assistant" or kind == "reasoning" or kind.endswith("_call"):
            # A size ends a response. In a log without sizes, a tool's output does.
            if self._response is None or (not self.has_sizes and isinstance(self.steps[-1], Output)):
                self._response = Response([], self._early_size, self._early_size is not None)
                self.steps.append(self._response)
                self._early_size = None
            self._response.items.append({key: value for key, value in item.items() if key != "encrypted_content"})
        elif kind not in ("ghost_snapshot", "configuration_update"):
            self.draft.skip("other")

    def _add_event(self, event: Fields) -> None:
        kind, info = event.get("type"), fields_of(event.get("info"))
        self.draft.window = self.draft.tokens((info or event).get("model_context_window")) or self.draft.window
        if kind == "user_message":
            self._mark_typed(string(event.get("message")), kind)
        elif kind == "item_completed" and (item := fields_of(event.get("item"))).get("type") == "UserMessage":
            self._mark_typed(
                "\n".join(string(part["text"]) for part in objects_in(item.get("content")) if "text" in part), kind
            )
        elif kind == "token_count" and info:
            self._add_size(info)
        elif kind == "thread_rolled_back":
            starts = [number for number, step in enumerate(self.steps) if self.is_typed(step)]
            turns = event.get("num_turns")
            if starts and isinstance(turns, int) and turns > 0:
                undone = slice(starts[-turns:][0], None)
                self.rolled_back += [step.usage for step in self.steps[undone] if isinstance(step, Response)]
                del self.steps[undone]
                self._response = self._early_size = None
                self.draft.skip("abandoned_branches")

    def _mark_typed(self, text: str, kind: str) -> None:
        marked_by, self._marked_by = self._marked_by, kind
        for step in reversed(self.steps):
            if not isinstance(step, Text):
                break
            if step.has_event:
                if kind != marked_by and text.strip() in step.text:  # Both kinds of event can tell of it.
                    return
                break
            is_inserted = INSERTED.match(step.text) and step.text.strip() != text.strip()
            if step.has_user_role and text.strip() in step.text and not is_inserted:
                step.has_event = True
                return
        self._early_event = Text(text, True, True)
        self._add_break(self._early_event)

    def _add_size(self, info: Fields) -> None:
        total, previous = info.get("total_token_usage"), self._total
        self._total = total
        if total is not None and total == previous:  # The event is repeated when only the rate limits change.
            return
        usage, previous_usage = fields_of(info.get("last_token_usage")), self._usage
        self._usage, size = usage, usage.get("input_tokens")
        recorded, self._recorded = self._recorded, {}
        if size == 0:
            return
        self.has_sizes = True
        if self._response and not self._response.is_counted:
            self._response.usage, self._response.is_counted = self._billed(usage, self.draft.model), True
        elif usage != previous_usage and not recorded:  # A repeat can also be told this way, with no total.
            self._early_size = self._billed(usage, self.draft.model)
        self._response = None

    def _add_usage_record(self, payload: Fields) -> None:
        """Newer versions write one for each response, even the encrypted summary, which has no item and no event."""
        self._recorded, self.has_sizes = fields_of(payload.get("usage")), True
        response = self._response or Response()
        if not self._response:
            self.steps.append(response)
        response.usage, response.is_counted = (
            self._billed(self._recorded, payload.get("model") or self.draft.model),
            True,
        )
        self._response = None

    def _billed(self, usage: Fields, model: object) -> Usage | None:
        fields = ("input_tokens", "cached_input_tokens", "cache_write_input_tokens", "output_tokens")
        prompt, cached, written, output = (self.draft.tokens(usage.get(name)) for name in fields)
        return self.draft.usage(model, self._time, prompt, cached=cached, written=written, output=output)
