"""Messages made of `parts` that each have a `type`, as in OpenTelemetry's traces and Vercel's AI SDK."""

from mostrador.readers.draft import Draft
from mostrador.readers.formats.chat_completions import add_message, start_conversation
from mostrador.readers.parts.blocks import tool_blocks
from mostrador.readers.parts.fields import Fields, first, items_of, messages_in, objects_in, string, with_plain_keys

FIELD = "messages"
FOR_DISPLAY = ("step-start", "source", "data-")  # The AI SDK does not send these to the model.


def claims(body: Fields) -> bool:
    return any(marks(with_plain_keys(message)) for message in objects_in(body.get(FIELD))[:20])


def marks(message: Fields) -> bool:
    return "role" in message and any("type" in part for part in objects_in(message.get("parts")))


def read(body: Fields) -> Draft:
    system = body.get("system") or [
        block for part in items_of(body.get("systeminstructions")) for block in _blocks(part)
    ]
    draft = start_conversation({**body, "system": system})
    for number, message in enumerate(messages_in(body.get(FIELD)), 1):
        add_message_or_parts(message, number, draft)
    return draft


def add_message_or_parts(message: Fields, number: int, draft: Draft) -> None:
    if parts := items_of(message.get("parts")):
        draft.set_aside(*(part for part in objects_in(parts) if string(part.get("type")).startswith(FOR_DISPLAY)))
        # Version 4 of the AI SDK repeats the parts in `content` and `reasoning`.
        content = [block for part in parts for block in _blocks(part)]
        message = {**message, "content": content, "reasoning": None}
    add_message(message, number, draft)


def _blocks(part: object) -> list[object]:
    fields = with_plain_keys(part)
    kind = string(fields.get("type"))
    if kind.startswith(FOR_DISPLAY):
        return []
    if kind in ("text", "reasoning"):
        return [{"type": kind, "text": first(fields, "text", "content", "reasoning")}]
    if kind.endswith("tool_call_response"):
        return [
            {"type": "tool_result", "tool_use_id": fields.get("id"), "content": first(fields, "response", "result")}
        ]
    if kind == "dynamic-tool" or (kind.startswith("tool-") and kind not in ("tool-call", "tool-result")):
        return tool_blocks(
            {"name": kind.removeprefix("tool-"), **with_plain_keys(fields.get("toolinvocation") or part)}
        )
    if kind in ("file", "blob", "uri"):
        return [{"type": f"{string(first(fields, 'modality', 'mediatype', 'mimetype'))} file"}]
    return [part]
