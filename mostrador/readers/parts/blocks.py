"""A message's content as a list of typed blocks. OpenAI and Anthropic share the idea, and logs mix them."""

from itertools import groupby

from mostrador.readers.draft import Draft
from mostrador.readers.parts.fields import Fields, as_text, fields_of, first, items_of, string, with_plain_keys
from mostrador.readers.parts.images import image_in
from mostrador.scenario import Role

TEXT_FIELDS = ("text", "refusal")
ARGUMENT_FIELDS = ("arguments", "input", "args", "action", "actions", "operation", "queries", "code")
TOOL_LABELS = (
    *("type", "name", "toolname", "tooltype", "description", "strict", "cachecontrol"),
    *("id", "callid", "toolcallid", "tooluseid", "status", "outcome", "iserror", "result", "parts"),
)
RETRIEVED = ("document", "search_result", "knowledge", "web_search_result", "web_fetch_result")


def media(kind: str) -> str:
    """The `uncounted` key for a block's type or a MIME type."""
    for word, key in (("image", "images"), ("screenshot", "images"), ("audio", "audio"), ("video", "video")):
        if word in kind.lower():
            return key
    return "files" if any(word in kind.lower() for word in ("file", "document", "application")) else "other"


def text_in(content: object, draft: Draft, *, joint: str = "\n") -> str:
    """The text of a string or of blocks. Blocks that are not text are noted in the draft as uncounted."""
    texts = (_block_text(block, draft) for block in items_of(content))
    return joint.join(filter(None, texts))


def result_in(content: object, draft: Draft) -> str:
    """A tool's result: text, blocks, or data of the tool's own."""
    typed = [block for block in items_of(content) if _is_block(block)]
    return text_in(content, draft) if typed else as_text(content)


def add_blocks(role: Role, content: object, draft: Draft, *, name: str = "") -> bool:
    """Add all that one message holds. False if it holds nothing."""
    blocks = [block for block in items_of(content) if block != "" and fields_of(block).get("text") != ""]
    if role != "assistant":
        # The user's text starts a turn. Tool results belong to the turn before it, and documents to the new turn.
        blocks.sort(key=lambda block: {"result": 0, "retrieved": 2}.get(_purpose(block), 1))
        if role == "user" and {"retrieved"} == set(map(_purpose, blocks)):
            draft.say(role, "", name=name)
    for purpose, run in groupby(blocks, _purpose):
        if purpose == "text":
            # Citations split an answer in mid-sentence, so its blocks are joined with nothing between them.
            draft.say(role, text_in(list(run), draft, joint="" if role == "assistant" else "\n"), name=name)
        else:
            for block in run:
                _add_block(purpose, with_plain_keys(block), draft)
    return bool(blocks)


def arguments_in(call: Fields, draft: Draft) -> str:
    return as_text(tool_data(call, ARGUMENT_FIELDS, draft))


def tool_data(fields: Fields, keys: tuple[str, ...], draft: Draft) -> object:
    """A tool's schema, arguments or result. If it is absent, it may be in an unknown field, and that is noted."""
    data = first(fields, *keys)
    if data is None and any(value for key, value in fields.items() if key not in (*keys, *TOOL_LABELS)):
        draft.skip("unknown_fields")
    return data


def tool_blocks(use: Fields) -> list[object]:
    """A call and its result as two blocks. Chat programs keep both in one object."""
    id, output = first(use, "toolcallid", "id"), first(use, "output", "result", "errortext")
    call = {"type": "tool_use", "id": id, "name": first(use, "toolname", "name"), "input": first(use, "input", "args")}
    return [call] if output is None else [call, {"type": "tool_result", "tool_use_id": id, "content": output}]


def _add_block(purpose: str, block: Fields, draft: Draft) -> None:
    if purpose == "reasoning":
        thought = text_in(first(block, "thinking", "think", "reasoning", "text"), draft)
        draft.think(thought)
        if not thought:
            draft.skip("encrypted_reasoning")
    elif purpose == "call" and isinstance(block.get("toolcall"), dict):  # LibreChat nests the call.
        add_blocks("assistant", tool_blocks(with_plain_keys(block["toolcall"])), draft)
    elif purpose == "call":
        name, id = string(first(block, "name", "toolname")), string(first(block, "id", "toolcallid"))
        draft.call(name, arguments_in(block, draft), id=id)
    elif purpose == "result":
        content = tool_data(block, ("content", "output", "result", "message"), draft)
        searched = any(_type(item) in RETRIEVED for item in items_of(content))
        draft.result(
            result_in(content, draft),
            id=string(first(block, "tooluseid", "toolcallid")),
            name=string(first(block, "name", "toolname")),
            kind="retrieval" if searched else "text",
        )
    elif purpose == "retrieved":
        draft.say_if_any("system", _block_text(block, draft), kind="retrieval")


def _type(block: object) -> str:
    return string(fields_of(block).get("type")).lower().replace("-", "_")


def _is_block(block: object) -> bool:
    kind = _type(block)
    if kind == "json":  # A tool's own data can have this type too.
        return fields_of(block).keys() in ({"type", "json"}, {"type", "value"})
    return kind.endswith("text") or kind in RETRIEVED or media(kind) != "other"


def _purpose(block: object) -> str:
    kind = _type(block)
    if kind in ("thinking", "think", "redacted_thinking", "reasoning"):
        return "reasoning"
    if kind.endswith(("tool_use", "tool_call")):
        return "call"
    if kind.endswith("tool_result"):
        return "result"
    return "retrieved" if kind in RETRIEVED else "text"


def _block_text(block: object, draft: Draft) -> str:
    if not isinstance(block, dict):
        return as_text(block)
    kind, fields = _type(block), with_plain_keys(block)
    text = first(fields, *TEXT_FIELDS)
    if isinstance(text, dict):  # The Assistants API wraps the text in an object.
        text = text.get("value")
    if isinstance(text, str):
        return text
    if kind.endswith(("text", "json")) and (value := first(fields, "json", "value")) is not None:
        return as_text(value)
    if kind in RETRIEVED:
        source = fields_of(fields.get("source"))
        if source.get("type") == "text":
            return string(source.get("data"))
        if content := source.get("content") or fields.get("content"):
            return text_in(content, draft)
    if not kind and "parts" in fields:
        return text_in(fields["parts"], draft)
    what = media(kind or " ".join(fields))
    if what == "images" and (image := image_in(fields)):
        draft.attach(image)
    else:
        draft.skip(what)
    return ""
