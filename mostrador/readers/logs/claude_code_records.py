"""One pass over Claude Code's records: the tree of messages, and what the log says of the whole session."""

from collections import deque
from collections.abc import Iterable

from mostrador.readers.logs.claude_code_tree import Node, Tree
from mostrador.readers.logs.log_draft import LogDraft
from mostrador.readers.parts.fields import Fields, fields_of, items_of, objects_in, string
from mostrador.scenario import Usage

INPUT_FIELDS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
BOUNDARIES = {"compact_boundary": "compactMetadata", "microcompact_boundary": "microcompactMetadata"}


class Session:
    def __init__(self, records: Iterable[Fields], draft: LogDraft) -> None:
        self._draft = draft
        self.snapshot: Fields = {}  # The system prompt and the tools.
        self.cost_state: Fields = {}
        self.billed: dict[str, Node] = {}  # For each response of any branch or subagent, its line with final figures.
        self.unanswered: list[str] = []  # Prompts that have left the queue since the last response.
        self._queue: deque[str] = deque()
        self._written: set[str] = set()  # What has been typed since then, and has a record of its own.
        main, side, has_main = Tree(), Tree(), False
        for line, record in enumerate(records):
            draft.title = string(record.get("customTitle")) or draft.title
            is_side = record.get("isSidechain") is True or bool(record.get("parent_tool_use_id"))
            if (progress := fields_of(record.get("data"))).get("type") == "agent_progress":
                draft.skip("subagents")
                self._bill(
                    self._node({"timestamp": record.get("timestamp"), **fields_of(progress.get("message"))}, line)
                )
            node = self._node(record, line)
            self._bill(node)
            if not is_side and node.uuid not in main.nodes:
                self._follow_queue(record, node)
            if not (is_side and has_main):
                self._note_session(record)
            (side if is_side else main).add(node)
            has_main = has_main or (bool(node.kind) and not is_side)
        if side.nodes and has_main:
            draft.skip("subagents")
        self.tree = main if has_main else side  # A subagent's own file is read as a conversation of its own.
        self.unanswered = [text for text in self.unanswered if text not in self._written]

    def _note_session(self, record: Fields) -> None:
        attachment = fields_of(record.get("attachment"))
        if record.get("type") == "cost-state":
            self.cost_state = record
        # The first snapshot is written before the tools are known.
        elif attachment.get("type") == "prompt_snapshot" and not self.snapshot.get("tools"):
            self.snapshot = attachment

    def _bill(self, node: Node) -> None:
        if any(node.usages) and output_of(node) >= output_of(self.billed.get(node.response, node)):
            self.billed[node.response] = node

    def _follow_queue(self, record: Fields, node: Node) -> None:
        """A prompt that is typed while the agent works waits in a queue, and may get no other record."""
        if record.get("type") == "queue-operation":
            operation, text = record.get("operation"), string(record.get("content"))
            if operation == "enqueue":
                self._queue.append(text)
            elif operation == "popAll":  # The user took them back, to edit them.
                self._queue.clear()
            elif self._queue:
                text = text if text in self._queue else self._queue[0]
                self._queue.remove(text)
                if operation == "remove" and string(record.get("reason") or "absorbed").startswith("absorbed"):
                    self.unanswered.append(text)
        elif node.kind == "assistant":
            node.typed_before = [text for text in self.unanswered if text not in self._written]
            self.unanswered, self._written = [], set()
        else:
            self._written.update(string(block.get("text")) for block in node.blocks)

    def _node(self, record: Fields, line: int) -> Node:
        parent = record.get("parentUuid", "") or record.get("logicalParentUuid") or record.get("parentUuid", "")
        node = Node(string(record.get("uuid")) or f"line {line}", None if parent is None else string(parent), line)
        kind, subtype, message = (
            string(record.get("type")),
            string(record.get("subtype")),
            fields_of(record.get("message")),
        )
        if kind == "system" and subtype in BOUNDARIES:
            node.kind, node.parent, node.details = (
                subtype,
                node.parent or "",
                fields_of(record.get(BOUNDARIES[subtype])),
            )
        elif kind == "attachment":
            self._read_attachment(record, node)
        elif kind not in ("user", "assistant"):
            if ("role" in message or "role" in record) and not kind.startswith("api-request"):  # Those are copies.
                self._draft.skip("broken_lines")
        elif not isinstance(message.get("content"), str | list):
            self._draft.skip("broken_lines")
        elif kind == "user":
            node.kind = "summary" if record.get("isCompactSummary") else "inserted" if record.get("isMeta") else "user"
            node.blocks = _blocks(message["content"])
        elif message.get("model") != "<synthetic>":  # That is the program's notice, and no model was called.
            node.kind, node.blocks, node.model = "assistant", _blocks(message["content"]), string(message.get("model"))
            node.response = string(message.get("id")) or string(record.get("requestId")) or node.uuid
            node.usages = self._usages(fields_of(message.get("usage")), node.model, record.get("timestamp"))
        return node

    def _read_attachment(self, record: Fields, node: Node) -> None:
        attachment = fields_of(record.get("attachment"))
        if attachment.get("type") == "queued_command":
            typed = attachment.get("commandMode", "prompt") == "prompt" and not attachment.get("isMeta")
            node.kind, node.blocks = "queued" if typed else "inserted", _blocks(attachment.get("prompt"))
        elif rendered := objects_in(record.get("rendered")):
            node.kind, node.blocks = "inserted", [block for each in rendered for block in _blocks(each.get("content"))]
        elif attachment.get("type") != "prompt_snapshot":
            self._draft.skip("agent_context")

    def _usages(self, usage: Fields, model: str, time: object) -> list[Usage | None]:
        """With several iterations, the top level is a sum. The context is that of the model's own last one."""
        iterations = objects_in(usage.get("iterations")) or [usage]
        own = next((each for each in reversed(iterations) if each.get("type", "message") == "message"), {})
        tokens, found = self._draft.tokens, []
        for each in (own, *(each for each in iterations if each is not own)):
            # An iteration need not repeat how long the cache is kept.
            lifetimes = fields_of(each.get("cache_creation") or usage.get("cache_creation"))
            written = tokens(each.get("cache_creation_input_tokens")) or 0
            for_an_hour = min(tokens(lifetimes.get("ephemeral_1h_input_tokens")) or 0, written)
            searches = fields_of(usage.get("server_tool_use")).get("web_search_requests") if each is own else None
            found.append(
                self._draft.usage(
                    each.get("model") or model,
                    time,
                    tokens(*map(each.get, INPUT_FIELDS)),
                    cached=tokens(each.get("cache_read_input_tokens")),
                    written=written - for_an_hour,
                    written_hour=for_an_hour,
                    output=tokens(each.get("output_tokens")),
                    searches=tokens(searches),
                )
            )
        return found


def output_of(node: Node) -> int:
    return sum(usage.output for usage in node.usages if usage)


def _blocks(content: object) -> list[Fields]:
    blocks = [block if isinstance(block, dict) else {"type": "text", "text": block} for block in items_of(content)]
    return [{key: value for key, value in block.items() if key != "signature"} for block in blocks]
