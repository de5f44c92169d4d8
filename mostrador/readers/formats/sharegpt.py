"""ShareGPT, the shape of many training sets: `conversations` of `from` and `value`."""

from mostrador.base.errors import InputError
from mostrador.readers.draft import Draft
from mostrador.readers.files.json_stream import parse
from mostrador.readers.formats.chat_completions import start_request
from mostrador.readers.parts.fields import Fields, as_text, first, messages_in, objects_in, string, with_plain_keys
from mostrador.readers.parts.speakers import role_of

FIELD = "conversations"


def claims(body: Fields) -> bool:
    return any(marks(with_plain_keys(message)) for message in objects_in(body.get(FIELD))[:1])


def marks(message: Fields) -> bool:
    return "from" in message and "value" in message


def read(body: Fields) -> Draft:
    draft = start_request(body)
    draft.say_if_any("system", string(body.get("system")))
    if body.get("images") or body.get("image"):
        draft.skip("images")
    for number, message in enumerate(messages_in(body.get(FIELD)), 1):
        speaker, text = string(message.get("from")).strip().lower(), as_text(message.get("value"))
        if "value" not in message:
            raise InputError("read.message", number=number)
        if speaker in ("function_call", "tool_call"):
            _add_calls(text, draft)
        elif speaker == "function_response" or role_of(speaker, number) in ("tool", "function"):
            draft.result(text)
        else:
            draft.say(role_of(speaker, number), text)
    return draft


def _add_calls(text: str, draft: Draft) -> None:
    try:
        calls = [call for call in objects_in(parse(text)) if "name" in call]
    except InputError:  # Some sets hold calls that are not quite JSON. Their text still takes room.
        calls = []
    for call in calls or [{"arguments": text}]:
        draft.call(string(call.get("name")), as_text(first(call, "arguments", "parameters")))
