"""Claude Code's log: a tree of records, with one line for each block of a response."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable
from itertools import islice, takewhile

from mostrador.readers.logs.claude_code_records import Session, output_of
from mostrador.readers.logs.claude_code_tree import Node
from mostrador.readers.logs.log_draft import LogDraft
from mostrador.readers.parts.blocks import add_blocks, text_in
from mostrador.readers.parts.fields import Fields, excerpt, fields_of, items_of, objects_in, string
from mostrador.readers.parts.tool_definitions import add_tools

AGENT = "Claude Code"
SIGN = re.compile(r'"(?:parentUuid|leafUuid|isSidechain|parent_tool_use_id)"\s*:|"(?:file-history-snap|queue-operat)')
INSERTED = re.compile(
    r"\s*(?:<(?:local-command-\w+|bash-(?:input|stdout|stderr)|task-notification|ide_\w+|[\w-]+-hook|teammate-message)\b"
    r"|\[Request interrupted by user|Caveat: The messages below were generated)"
)
REMINDER = re.compile(r"\s*<system-reminder>.*?</system-reminder>\s*", re.DOTALL)
REJECTION = re.compile(r"\AThe (?:user doesn.t want|tool use was rejected).*?the user said:\s*", re.DOTALL)
COMMAND = re.compile(r"\s*<command-(?:name|message)>")
COMMAND_PARTS = re.compile(r"<command-(name|args)>(.*?)(?:</command-\1>|\Z)", re.DOTALL)


def claims(record: Fields) -> bool:
    kind = record.get("type")
    if kind in ("user", "assistant"):
        return not record.keys().isdisjoint(("parentUuid", "isSidechain", "parent_tool_use_id"))
    return kind in ("file-history-snapshot", "queue-operation") or (kind == "summary" and "leafUuid" in record)


def read(records: Iterable[Fields], draft: LogDraft) -> None:
    session = Session(records, draft)
    nodes, branch = list(session.tree.nodes.values()), session.tree.last_branch()
    system = _add_opening(session.snapshot, draft)
    # With parallel calls, some lines of a response and some results hang beside the branch.
    on_branch = set(branch)
    responses: defaultdict[str, list[Node]] = defaultdict(list)
    for node in [*branch, *(node for node in nodes if node not in on_branch)]:
        if node.kind == "assistant":
            responses[node.response].append(node)
    answered = {node.response for node in branch}
    elsewhere = deque(node for id, node in session.billed.items() if id not in answered)
    results = {string(block.get("tool_use_id")): block for node in nodes for block in _results(node)}
    spans: dict[str, range] = {}  # The positions that each record became.
    awaits_summary = False
    for number, node in enumerate(branch):
        start, lines = draft.position, responses.pop(node.response, [])
        if lines:
            while elsewhere and elsewhere[0].line < node.line:
                draft.also_billed(elsewhere.popleft().usages)
            _add_response(lines, session.billed.get(node.response, node), results, draft)
        elif node.kind in ("user", "queued", "inserted"):
            _add_user(node, _is_answered(branch, number), draft)
        elif node.kind == "microcompact_boundary":
            draft.clear(map(string, items_of(node.details.get("compactedToolIds"))))
        elif node.kind == "compact_boundary":
            kept = [*system, *_kept(node, spans)]
            draft.compact(
                _summary_after(branch, number, draft), kept=kept, before=draft.tokens(node.details.get("preTokens"))
            )
        elif node.kind == "summary" and not awaits_summary:
            draft.compact(text_in(node.blocks, draft), kept=system)
        awaits_summary = node.kind == "compact_boundary" or (
            awaits_summary and node.kind not in ("summary", "assistant")
        )
        for each in (node, *lines):
            spans.setdefault(each.uuid, range(start, draft.position))
    draft.also_billed(usage for node in elsewhere for usage in node.usages)
    _add_queued(session.unanswered, draft)
    _add_own_cost(session, draft)
    if responses or any(node.kind == "user" and not _results(node) for node in set(nodes) - on_branch):
        draft.skip("abandoned_branches")
    elif results:
        draft.skip("results_without_calls")


def _add_opening(snapshot: Fields, draft: LogDraft) -> range:
    """Add the system prompt and the tools, and return the positions that every request holds."""
    parts = [snapshot.get("cliPrefix"), *items_of(snapshot.get("systemPrompt"))]
    draft.say_if_any("system", "\n".join(filter(None, map(string, parts))))
    add_tools(
        {"tools": [{**tool, **fields_of(tool.get("schema"))} for tool in objects_in(snapshot.get("tools"))]}, draft
    )
    return range(draft.position)


def _add_own_cost(session: Session, draft: LogDraft) -> None:
    """The agent's total also has calls that it does not log. One from before the last response is out of date."""
    state = session.cost_state
    counted = draft.tokens(
        *(fields_of(each).get("outputTokens") for each in fields_of(state.get("modelUsage")).values())
    )
    if not state.get("hasUnknownModelCost") and (counted or 0) >= sum(map(output_of, session.billed.values())):
        draft.add_own_cost(state.get("totalCostUSD"))


def _results(node: Node) -> list[Fields]:
    return [block for block in node.blocks if block.get("type") == "tool_result"]


def _add_queued(texts: Iterable[str], draft: LogDraft) -> None:
    for text in texts:
        _add_user(Node("", "", 0, "queued", [{"type": "text", "text": text}]), True, draft)


def _add_response(lines: list[Node], billed: Node, results: dict[str, Fields], draft: LogDraft) -> None:
    _add_queued((text for line in lines for text in line.typed_before), draft)
    blocks = [block for line in lines for block in line.blocks]
    draft.model = excerpt(lines[0].model, 200) or draft.model
    with draft.response(billed.usages[0]):
        add_blocks("assistant", blocks, draft)
    draft.also_billed(billed.usages[1:])
    reasons = []  # What the user typed on rejecting a call is logged only inside its result.
    for call in blocks:
        if call.get("type") == "tool_use" and (result := results.pop(string(call.get("id")), None)):
            if result.get("is_error") and (rejected := REJECTION.match(text_in(result.get("content"), draft))):
                reasons.append(rejected.string[rejected.end() :])
                result = {**result, "content": rejected[0]}
            add_blocks("user", [result], draft)
    for reason in dict.fromkeys(reasons):
        typed, *reminders = reason.partition("<system-reminder>")
        draft.interrupt(typed.strip())
        draft.say_if_any("system", "".join(reminders))


def _add_user(node: Node, answered: bool, draft: LogDraft) -> None:
    """Add the prompt, if the record has one, and then what the program inserted beside it."""
    may_be_typed = node.kind != "inserted" and not _results(node)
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
    if typed and node.kind == "queued":
        draft.interrupt("\n".join(filter(None, typed)))
    elif typed:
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
    following = takewhile(
        lambda node: node.kind not in ("assistant", "compact_boundary"), islice(branch, number + 1, None)
    )
    return next((text_in(node.blocks, draft) for node in following if node.kind == "summary"), "")


def _kept(boundary: Node, spans: dict[str, range]) -> Iterable[int]:
    if listed := boundary.kept_listed:
        return (position for uuid in listed for position in spans.get(uuid, ()))
    head, tail = map(spans.get, boundary.kept_ends)
    return range(head.start, tail.stop) if head is not None and tail is not None else ()
