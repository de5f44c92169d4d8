"""Claude Code's log: a tree of records, with one line for each block of a response."""

import re
from collections import defaultdict
from collections.abc import Iterable

from mostrador.readers.logs.claude_code_tree import Node, last_branch
from mostrador.readers.logs.log_draft import LogDraft
from mostrador.readers.parts.blocks import add_blocks, text_in
from mostrador.readers.parts.fields import Fields, excerpt, fields_of, items_of, objects_in, string

AGENT = "Claude Code"
SIGN = re.compile(r'"(?:parentUuid|leafUuid|isSidechain|parent_tool_use_id)"\s*:|"(?:file-history-snap|queue-operat)')
INPUT_FIELDS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
BOUNDARIES = {"compact_boundary": "compactMetadata", "microcompact_boundary": "microcompactMetadata"}
INSERTED = re.compile(
    r"\s*(?:<(?:local-command-\w+|bash-(?:input|stdout|stderr)|task-notification|ide_\w+|[\w-]+-hook|teammate-message)\b"
    r"|\[Request interrupted by user|Caveat: The messages below were generated)"
)
REMINDER = re.compile(r"\s*<system-reminder>.*?</system-reminder>\s*", re.DOTALL)
COMMAND = re.compile(r"\s*<command-(?:name|message)>")
COMMAND_PARTS = re.compile(r"<command-(name|args)>(.*?)(?:</command-\1>|\Z)", re.DOTALL)


def claims(record: Fields) -> bool:
    kind = record.get("type")
    if kind in ("user", "assistant"):
        return not record.keys().isdisjoint(("parentUuid", "isSidechain", "parent_tool_use_id"))
    return kind in ("file-history-snapshot", "queue-operation") or (kind == "summary" and "leafUuid" in record)


def read(records: Iterable[Fields], draft: LogDraft) -> None:
    nodes = _nodes(records, draft)
    branch = [node for node in last_branch(nodes) if node.kind]
    # With parallel calls, some lines of a response and some results hang beside the branch.
    on_branch = set(branch)
    responses: defaultdict[str, list[Node]] = defaultdict(list)
    for node in [*branch, *(node for node in nodes.values() if node not in on_branch)]:
        if node.kind == "assistant":
            responses[node.response].append(node)
    results = {string(block.get("tool_use_id")): block for node in nodes.values() for block in _results(node)}
    spans: dict[str, range] = {}
    for number, node in enumerate(branch):
        start = draft.position
        if node.kind == "assistant" and node.response in responses:
            _add_response(responses.pop(node.response), results, draft)
        elif node.kind in ("user", "inserted"):
            _add_user(node, _is_answered(branch, number), draft)
        elif node.kind == "microcompact_boundary":
            draft.clear(map(string, items_of(node.details.get("compactedToolIds"))))
        elif node.kind == "compact_boundary":
            _add_compaction(node, _summary_after(branch, number, draft), spans, draft)
        elif node.kind == "summary" and not any(near.kind == "compact_boundary" for near in branch[:number][-3:]):
            draft.compact(text_in(node.blocks, draft))
        spans[node.uuid] = range(start, draft.position)
    if responses or any(node.kind == "user" and not _results(node) for node in set(nodes.values()) - on_branch):
        draft.skip("abandoned_branches")
    elif results:
        draft.skip("results_without_calls")


def _nodes(records: Iterable[Fields], draft: LogDraft) -> dict[str, Node]:
    main: dict[str, Node] = {}
    side: dict[str, Node] = {}
    has_main = False
    for number, record in enumerate(records):
        draft.title = string(record.get("customTitle")) or draft.title
        is_side = record.get("isSidechain") is True or bool(record.get("parent_tool_use_id"))
        if (is_side and has_main) or fields_of(record.get("data")).get("type") == "agent_progress":
            draft.skip("subagents")
        if not (is_side and has_main):
            node = _node(record, string(record.get("uuid")) or f"line {number}", draft)
            (side if is_side else main).setdefault(node.uuid, node)
            has_main = has_main or (bool(node.kind) and not is_side)
    if side and has_main:
        draft.skip("subagents")
    return main if has_main else side  # A subagent's own file is read as a conversation of its own.


def _node(record: Fields, uuid: str, draft: LogDraft) -> Node:
    parent = record.get("parentUuid", "") or record.get("logicalParentUuid") or record.get("parentUuid", "")
    node = Node(uuid, None if parent is None else string(parent))
    kind, subtype, message = record.get("type"), string(record.get("subtype")), fields_of(record.get("message"))
    attachment = fields_of(record.get("attachment"))
    if kind == "system" and subtype in BOUNDARIES:
        node.kind, node.parent, node.details = subtype, node.parent or "", fields_of(record.get(BOUNDARIES[subtype]))
    elif attachment.get("type") == "queued_command":  # This was typed while the agent was working.
        typed = attachment.get("commandMode", "prompt") == "prompt" and not attachment.get("isMeta")
        node.kind, node.blocks = "user" if typed else "inserted", _blocks(attachment.get("prompt"))
    elif kind == "attachment":
        draft.skip("agent_context")
    elif kind not in ("user", "assistant"):
        if "role" in message or "role" in record:
            draft.skip("broken_lines")
    elif not isinstance(message.get("content"), str | list):
        draft.skip("broken_lines")
    elif kind == "user":
        node.kind = "summary" if record.get("isCompactSummary") else "inserted" if record.get("isMeta") else "user"
        node.blocks = _blocks(message["content"])
    elif message.get("model") != "<synthetic>":  # That is the program's notice, and no model was called.
        node.kind, node.blocks, node.model = "assistant", _blocks(message["content"]), string(message.get("model"))
        node.response = string(message.get("id")) or string(record.get("requestId")) or uuid
        usage = fields_of(message.get("usage"))
        # With several iterations, the top level is their sum, which no single request held.
        sizes = [draft.tokens(*map(each.get, INPUT_FIELDS)) for each in objects_in(usage.get("iterations")) or [usage]]
        node.tokens = max(filter(None, sizes), default=None)
    return node


def _blocks(content: object) -> list[Fields]:
    blocks = [block if isinstance(block, dict) else {"type": "text", "text": block} for block in items_of(content)]
    return [{key: value for key, value in block.items() if key != "signature"} for block in blocks]


def _results(node: Node) -> list[Fields]:
    return [block for block in node.blocks if block.get("type") == "tool_result"]


def _add_response(lines: list[Node], results: dict[str, Fields], draft: LogDraft) -> None:
    blocks = [block for line in lines for block in line.blocks]
    draft.model = excerpt(lines[0].model, 200) or draft.model
    with draft.response(max(filter(None, (line.tokens for line in lines)), default=None)):
        add_blocks("assistant", blocks, draft)
    for call in blocks:
        if call.get("type") == "tool_use" and (result := results.pop(string(call.get("id")), None)):
            add_blocks("user", [result], draft)


def _add_user(node: Node, answered: bool, draft: LogDraft) -> None:
    """Add the prompt, if the record has one, and then what the program inserted beside it."""
    may_be_typed = node.kind == "user" and not _results(node)
    typed, inserted = [], []
    for block in node.blocks:
        if block.get("type") == "tool_result":
            continue
        text = text_in(block, draft)
        while reminder := REMINDER.match(text):
            inserted.append(reminder[0])
            text = text[reminder.end() :]
        if not may_be_typed or INSERTED.match(text) or (COMMAND.match(text) and not answered):
            inserted.append(text)
        elif COMMAND.match(text):
            typed.append(" ".join(part for _, part in COMMAND_PARTS.findall(text)).strip() or text)
        elif text or block.get("type") != "text":
            typed.append(text)
    if typed:
        draft.say("user", "\n".join(filter(None, typed)))
    draft.say_if_any("system", "\n".join(inserted))


def _is_answered(branch: list[Node], number: int) -> bool:
    """Whether the model speaks next. After a local command, such as /theme, it does not."""
    for later in range(number + 1, len(branch)):
        node = branch[later]
        local = any(string(block.get("text")).startswith("<local-command-std") for block in node.blocks)
        if local or node.kind in ("user", "assistant"):
            return node.kind == "assistant"
    return False


def _summary_after(branch: list[Node], number: int, draft: LogDraft) -> str:
    return next((text_in(node.blocks, draft) for node in branch[number + 1 : number + 4] if node.kind == "summary"), "")


def _add_compaction(boundary: Node, summary: str, spans: dict[str, range], draft: LogDraft) -> None:
    segment = fields_of(boundary.details.get("preservedSegment"))
    head, tail = (spans.get(string(segment.get(key))) for key in ("headUuid", "tailUuid"))
    kept = range(head.start, tail.stop) if head is not None and tail is not None else ()
    draft.compact(summary, kept=kept, before=draft.tokens(boundary.details.get("preTokens")))
