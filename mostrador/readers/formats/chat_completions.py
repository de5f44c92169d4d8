"""OpenAI's Chat Completions request, and any list of messages with a role and content.

Text, names and arguments are kept byte for byte, because they are counted against the API's figures.
"""

from mostrador.base.errors import InputError
from mostrador.readers.draft import Draft
from mostrador.readers.parts.blocks import add_blocks, arguments_in, result_in, text_in
from mostrador.readers.parts.dates import stored_date
from mostrador.readers.parts.fields import Fields, as_text, first, messages_in, objects_in, string, with_plain_keys
from mostrador.readers.parts.speakers import role_of
from mostrador.readers.parts.tool_definitions import add_reply_schema, add_tools

FIELD = "messages"
ROLE_FIELDS = ("role", "rol", "speaker", "sender", "author", "from", "type")
TEXT_FIELDS = ("content", "text", "contenido", "texto", "message", "mensaje", "value")
WITHOUT_TEXT = ("toolcalls", "functioncall", "reasoningcontent", "reasoning", "reasoningdetails", "refusal", "audio")
ATTACHED = {"audio": "audio", "images": "images", "files": "files", "attachments": "files"}


def claims(body: Fields) -> bool:
    return False  # The detector chooses this format for any list of messages that no other format recognizes.


def marks(message: Fields) -> bool:
    return "toolcalls" in message or "toolcallid" in message


def read(body: Fields) -> Draft:
    draft = start_conversation(body)
    for number, message in enumerate(messages_in(body.get(FIELD)), 1):
        add_message(message, number, draft)
    return draft


def start_conversation(body: Fields) -> Draft:
    """A request's draft, with its top-level system prompt."""
    draft = start_request(body)
    if system := text_in(body.get("system"), draft):
        draft.say("system", system)
    return draft


def start_request(body: Fields) -> Draft:
    """A draft with the request's title, date, model and tools, and no messages yet."""
    date = stored_date(first(body, "date", "createdat", "created"))
    draft = Draft(title=string(body.get("title")), date=date, model=string(body.get("model")))
    add_tools(body, draft)
    if schema := _response_schema(body):
        add_reply_schema(schema, draft)
        draft.set_aside(schema)
    draft.thinking_budget = with_plain_keys(body.get("thinking")).get("type") == "enabled"
    return draft


def _response_schema(body: Fields) -> object:
    """The schema that the reply must follow, wherever this API keeps it."""
    settings = {**with_plain_keys(first(body, "generationconfig", "text", "outputconfig")), **body}
    format = with_plain_keys(first(settings, "responseformat", "outputformat", "format", "textformat"))
    has_schema = first(format, "jsonschema", "schema", "properties", "structure")
    return format if has_schema else first(settings, "responseschema", "responsejsonschema")


def add_message(message: Fields, number: int, draft: Draft) -> None:
    speaker = first(message, *ROLE_FIELDS)
    role = role_of(with_plain_keys(speaker).get("role", speaker), number)
    content, name = first(message, *TEXT_FIELDS), string(message.get("name"))
    if message.keys().isdisjoint(TEXT_FIELDS + WITHOUT_TEXT) and role != "assistant":
        raise InputError("read.message", number=number)
    holds_nothing = content is None and not any(map(message.get, WITHOUT_TEXT))
    if holds_nothing and any(map(message.get, message.keys() - {*ROLE_FIELDS, "name", "id", "toolcallid"})):
        draft.skip("unknown_fields")
    if role == "tool" and not any(map(_is_result, objects_in(content))):
        draft.result(result_in(content, draft), id=string(message.get("toolcallid")), name=name)
        return
    if role == "function":
        draft.say(role, result_in(content, draft), name=name)
        return
    thought = _thought(message, draft)
    draft.think(thought)
    for field, kind in ATTACHED.items():
        if message.get(field):
            draft.skip(kind)
            draft.set_aside(message[field])
    calls, older_call = objects_in(message.get("toolcalls")), with_plain_keys(message.get("functioncall"))
    content = message.get("refusal") if content is None else content
    only_thought = thought.strip() and content is None and not calls and not older_call
    if not add_blocks(role, content, draft, name=name) and not only_thought:
        draft.say(role, "", name=name)
    for call in map(with_plain_keys, calls):
        function = with_plain_keys(first(call, "function", "custom")) or call
        draft.call(string(function.get("name")), arguments_in(function, draft), id=string(call.get("id")))
    if older_call:
        draft.call(string(older_call.get("name")), as_text(older_call.get("arguments")), legacy=not calls)


def _thought(message: Fields, draft: Draft) -> str:
    """The reasoning. OpenRouter and LiteLLM give it in pieces, often beside a plain copy."""
    pieces = objects_in(first(message, "reasoningdetails", "thinkingblocks"))
    texts = [string(first(piece, "text", "summary", "thinking")) for piece in pieces]
    if not all(texts):
        draft.skip("encrypted_reasoning")
    return string(first(message, "reasoningcontent", "reasoning", "thinking")) or "\n\n".join(filter(None, texts))


def _is_result(block: Fields) -> bool:
    return block.get("type") in ("tool_result", "tool-result")
