"""LangChain's messages, as `messages_to_dict`, `dumpd`, `model_dump` and `print` write them."""

from mostrador.readers.draft import Draft
from mostrador.readers.formats.chat_completions import add_message, start_conversation
from mostrador.readers.parts.fields import Fields, fields_of, items_of, messages_in, objects_in, string, with_plain_keys
from mostrador.readers.parts.speakers import known_role

FIELD = "messages"
CALL_BLOCKS = ("tool_use", "tool_call", "function_call")


def claims(body: Fields) -> bool:
    return any(marks(with_plain_keys(message)) for message in objects_in(body.get(FIELD))[:20])


def marks(message: Fields) -> bool:
    if "content" in fields_of(message.get("data")) or "content" in fields_of(message.get("kwargs")):
        return bool(known_role(_speaker(message))) or _speaker(message) == "chat"
    return "additionalkwargs" in message or ("class" in message and bool(known_role(_speaker(message))))


def read(body: Fields) -> Draft:
    draft = start_conversation(body)
    for number, message in enumerate(messages_in(body.get(FIELD)), 1):
        fields = with_plain_keys(message.get("data") or message.get("kwargs")) or message
        extras = with_plain_keys(fields.get("additionalkwargs"))
        draft.set_aside(fields.get("artifact"))  # A tool's artifact is for the program, not for the model.
        calls = fields.get("toolcalls") or extras.get("toolcalls")
        flat = {**extras, **fields, "role": fields.get("role") or _speaker(message)}
        if calls:  # The vendor's own spelling of each call is kept too, and must not count twice.
            content = [
                part for part in items_of(fields.get("content")) if fields_of(part).get("type") not in CALL_BLOCKS
            ]
            flat |= {"toolcalls": calls, "functioncall": None, "content": content}
        add_message(flat, number, draft)
    return draft


def _speaker(message: Fields) -> str:
    """The message's type, or else the start of its class's name: "human" for `HumanMessage`."""
    path = items_of(message.get("id")) if "lc" in message else []
    name = string(path[-1] if path else message.get("class") or message.get("type"))
    return name.removesuffix("Chunk").removesuffix("Message").lower()
