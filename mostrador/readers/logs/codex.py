"""Codex's rollout: the items that the model saw, among events that repeat them for the interface."""

import re
from collections.abc import Iterable
from contextlib import nullcontext

from mostrador.readers.logs.codex_rollout import Compacted, Output, Response, Rollout, Text
from mostrador.readers.logs.log_draft import LogDraft
from mostrador.readers.parts.blocks import text_in
from mostrador.readers.parts.fields import Fields, as_text, first, objects_in, string

AGENT = "Codex"
SIGN = re.compile(r'"(?:session_meta|response_item|event_msg|turn_context)"')
EDITOR_CONTEXT = re.compile(
    r"\s*# (?:Context from my IDE|Files mentioned by).*?\n## My request for Codex:\s*", re.DOTALL
)


def claims(record: Fields) -> bool:
    kinds = ("session_meta", "response_item", "event_msg", "turn_context")
    return record.get("type") in kinds and "payload" in record


def read(records: Iterable[Fields], draft: LogDraft) -> None:
    rollout = Rollout(draft)
    for record in records:
        rollout.add(record)
    # Some models are sent the base prompt as a message, and the session's copy is then not sent again.
    if not any(isinstance(step, Text) and step.text == rollout.instructions for step in rollout.steps):
        draft.say_if_any("system", rollout.instructions)
    always_sent = list(range(draft.position))
    said: list[tuple[range, Text]] = []
    latest_size = None
    for step, following in zip(rollout.steps, [*rollout.steps[1:], None], strict=False):
        if isinstance(step, Text):
            start = draft.position
            _add_text(step.text, rollout.is_typed(step), draft)
            said.append((range(start, draft.position), step))
        elif isinstance(step, Output):
            draft.result_of(step.id, step.text)
        elif isinstance(step, Response):
            latest_size = step.usage.prompt if step.usage else latest_size
            is_unfinished = following is None and rollout.has_sizes and not step.is_counted
            if isinstance(following, Compacted) and _is_summary(step, following, draft):
                draft.request(step.usage, summarizes=True)
                continue
            with nullcontext() if is_unfinished else draft.response(step.usage):
                for item in step.items:
                    _add_model_item(item, draft)
        else:
            _add_compaction(step.payload, said, always_sent, latest_size, draft)
    draft.also_billed(rollout.rolled_back)


def _add_text(text: str, is_typed: bool, draft: LogDraft) -> None:
    context = EDITOR_CONTEXT.match(text) if is_typed else None
    draft.say("user" if is_typed else "system", text[context.end() :].rstrip() if context else text)
    if context:
        draft.say("system", context[0])


def _is_summary(response: Response, compacted: Compacted, draft: LogDraft) -> bool:
    """Whether a response is no more than the summary of the compaction that follows it."""
    summary = string(compacted.payload.get("message"))
    written = (item for item in response.items if item.get("type") != "reasoning")
    return all(
        "content" in item and text_in(item["content"], draft, joint="").strip()[:60] in summary for item in written
    )


def _add_model_item(item: Fields, draft: LogDraft) -> None:
    kind = string(item.get("type"))
    if kind == "reasoning":
        draft.think(text_in(item.get("content") or item.get("summary"), draft, joint="\n\n"))
        if not item.get("content"):
            draft.skip("encrypted_reasoning")
    elif kind.endswith("_call"):
        arguments = as_text(first(item, "arguments", "input", "action"))
        draft.call(string(item.get("name")) or kind.removesuffix("_call"), arguments, id=string(item.get("call_id")))
    else:
        draft.say_if_any("assistant", text_in(item.get("content"), draft, joint=""))


def _add_compaction(
    payload: Fields, said: list[tuple[range, Text]], always_sent: list[int], before: int | None, draft: LogDraft
) -> None:
    """`replacement_history` is what is sent from now on: some earlier messages, the summary, and fresh context."""
    summary, history = string(payload.get("message")), objects_in(payload.get("replacement_history"))
    encrypted = not summary and any("compaction" in string(item.get("type")) for item in history)
    positions: dict[str, list[range]] = {}
    for span, step in said:
        positions.setdefault(step.text, []).append(span)
    kept = [] if history else [position for span, step in said if step.has_user_role for position in span]
    fresh = []
    for text in (text_in(item.get("content"), draft) for item in history if "role" in item):
        if positions.get(text):
            kept += positions[text].pop()
        elif text.strip() and not (summary and summary.strip() in text):
            fresh.append(text)
    draft.compact(summary, encrypted=encrypted, kept=[*always_sent, *kept], before=before)
    for text in fresh:
        said.append((range(draft.position, draft.position + 1), Text(text)))
        draft.say("system", text)
