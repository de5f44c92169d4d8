"""Amazon Bedrock's Converse request. A block has no `type`: its one key says what it is."""

from mostrador.readers.draft import Draft
from mostrador.readers.formats.chat_completions import add_message, start_conversation
from mostrador.readers.parts.fields import Fields, fields_of, first, items_of, messages_in, objects_in, with_plain_keys

FIELD = "messages"
OWN_BLOCKS = ("toolUse", "toolResult", "reasoningContent", "guardContent", "citationsContent", "cachePoint")


def claims(body: Fields) -> bool:
    messages = objects_in(body.get(FIELD))
    has_tools = "tools" in fields_of(body.get("toolconfig"))
    named = has_tools or "inferenceconfig" in body or ("modelid" in body and "model" not in body)
    return any(isinstance(message.get("content"), list) and (named or marks(message)) for message in messages)


def marks(message: Fields) -> bool:
    return any(key in block for block in objects_in(message.get("content")) for key in OWN_BLOCKS)


def read(body: Fields) -> Draft:
    config = with_plain_keys(body.get("toolconfig"))
    specs = [with_plain_keys(tool.get("toolSpec") or tool) for tool in objects_in(config.get("tools"))]
    tools = [{**spec, "parameters": fields_of(spec.get("inputschema")).get("json")} for spec in specs]
    choice = fields_of(config.get("toolchoice"))
    request = {
        "model": body.get("modelid"),
        "tools": [tool for tool in tools if "cachepoint" not in tool],
        "toolchoice": choice.get("tool") or next(iter(choice), None),
    }
    draft = start_conversation({**request, **body, "system": _blocks(body.get("system"))})
    for number, message in enumerate(messages_in(body.get(FIELD)), 1):
        content = {"content": _blocks(message["content"])} if message.get("content") else {}
        add_message({**message, **content}, number, draft)
    return draft


def _blocks(content: object) -> list[object]:
    return [_block(block) for block in items_of(content) if "cachePoint" not in fields_of(block)]


def _block(block: object) -> object:
    """The same block in Anthropic's spelling."""
    if not isinstance(block, dict) or len(block) != 1:
        return block
    ((kind, value),) = block.items()
    fields = with_plain_keys(value)
    if kind == "toolUse":
        return {**fields, "type": "tool_use", "id": fields.get("tooluseid")}
    if kind == "toolResult":
        return {**fields, "type": "tool_result", "content": _blocks(fields.get("content")) or None}
    if kind == "reasoningContent":
        return {"type": "thinking", "thinking": fields.get("reasoningtext")}
    if kind in ("guardContent", "citationsContent"):
        return {"parts": first(fields, "text", "content") or fields}
    if kind in ("document", "searchResult"):
        content = first(fields_of(fields.get("source")) or fields, "text", "content")
        return {"type": "document", "content": content}
    return {"type": kind, kind: value} if kind in ("text", "json", "image", "audio", "video") else block
