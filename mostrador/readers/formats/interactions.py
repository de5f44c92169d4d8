"""A request to Gemini's Interactions API: a `system_instruction`, and an `input` of steps."""

from mostrador.readers.draft import Draft
from mostrador.readers.formats.chat_completions import add_message, start_conversation
from mostrador.readers.parts.blocks import add_blocks, arguments_in, result_in, text_in
from mostrador.readers.parts.fields import Fields, first, messages_in, objects_in, string

FIELD = "input"
SPEAKERS = {"user_input": "user", "model_output": "assistant"}
CONTENT_TYPES = ("text", "image", "audio", "video", "document")


def claims(body: Fields) -> bool:
    if not body.get(FIELD) or "messages" in body:
        return False
    types = [item.get("type") for item in objects_in(body[FIELD])]
    return (
        not body.keys().isdisjoint(("systeminstruction", "previousinteractionid"))
        or any(string(kind) in (*SPEAKERS, "function_result") for kind in types)
        or (string(body.get("model")).startswith("gemini") and all(kind in CONTENT_TYPES for kind in types))
    )


def marks(message: Fields) -> bool:
    return string(message.get("type")) in SPEAKERS


def read(body: Fields) -> Draft:
    draft = start_conversation({**body, "system": body.get("systeminstruction")})
    if body.get("previousinteractionid"):
        draft.skip("stored_turns")
    if all(item.get("type") in CONTENT_TYPES for item in objects_in(body[FIELD])):
        add_blocks("user", body[FIELD], draft)
        return draft
    for number, step in enumerate(messages_in(body[FIELD]), 1):
        kind, name = string(step.get("type")), string(step.get("name"))
        if kind == "thought":
            draft.think(text_in(step.get("summary"), draft, joint="\n\n"))
            draft.skip("encrypted_reasoning")
        elif kind.endswith("_call"):
            draft.call(name or kind.removesuffix("_call"), arguments_in(step, draft), id=string(step.get("id")))
        elif kind.endswith("_result"):
            draft.result(result_in(first(step, "result", "content"), draft), id=string(step.get("callid")), name=name)
        else:
            add_message({"role": SPEAKERS.get(kind), **step}, number, draft)
    return draft
