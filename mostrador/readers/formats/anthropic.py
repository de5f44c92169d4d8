"""Anthropic's Messages request: a top-level `system`, and calls and results as blocks of content."""

from mostrador.readers.draft import Draft
from mostrador.readers.formats import chat_completions
from mostrador.readers.logs.log_draft import LogDraft
from mostrador.readers.parts.blocks import text_in
from mostrador.readers.parts.fields import Fields, fields_of, items_of, messages_in, objects_in, string

FIELD = "messages"
OWN_BLOCKS = ("tool_use", "tool_result", "thinking", "redacted_thinking", "document", "image", "compaction")


def claims(body: Fields) -> bool:
    return bool(objects_in(body.get(FIELD))) and (
        "system" in body
        or "anthropicversion" in body
        or string(body.get("model")).startswith("claude")
        or any("input_schema" in tool for tool in objects_in(body.get("tools")))
    )


def marks(message: Fields) -> bool:
    return any(block.get("type") in OWN_BLOCKS for block in objects_in(message.get("content")))


def read(body: Fields) -> Draft:
    messages = messages_in(body.get(FIELD))
    if not any(_is_compaction(block) for message in messages for block in objects_in(message.get("content"))):
        # The Chat Completions reader also reads Anthropic's blocks, because proxies mix the two formats.
        return chat_completions.read(body)
    draft = LogDraft.continuing(chat_completions.start_request(body))
    draft.say_if_any("system", text_in(body.get("system"), draft))
    system = range(draft.position)
    for number, message in enumerate(messages, 1):
        blocks = items_of(message.get("content"))
        compactions = [at for at, block in enumerate(blocks) if _is_compaction(block)]
        # The API ignores all that comes before a compaction. One without content failed, and changes nothing.
        for at in compactions:
            if summary := text_in(blocks[at].get("content"), draft):
                draft.compact(summary, kept=system)
        rest = [block for block in blocks if not _is_compaction(block)]
        if compactions and not rest:
            continue
        if message.get("role") == "assistant":
            draft.request(None)
        chat_completions.add_message({**message, "content": rest} if compactions else message, number, draft)
    draft.request(None)
    return draft


def _is_compaction(block: object) -> bool:
    return fields_of(block).get("type") == "compaction"
