"""Anthropic's Messages request: a top-level `system`, and calls and results as blocks of content."""

from mostrador.readers.fields import Fields, objects_in, string
from mostrador.readers.formats import chat_completions

FIELD = "messages"
OWN_BLOCKS = ("tool_use", "tool_result", "thinking", "redacted_thinking", "document", "image")

# The Chat Completions reader also reads Anthropic's blocks, because proxies mix the two formats.
read = chat_completions.read


def claims(body: Fields) -> bool:
    return bool(objects_in(body.get(FIELD))) and (
        "system" in body
        or "anthropicversion" in body
        or string(body.get("model")).startswith("claude")
        or any("input_schema" in tool for tool in objects_in(body.get("tools")))
    )


def marks(message: Fields) -> bool:
    return any(block.get("type") in OWN_BLOCKS for block in objects_in(message.get("content")))
