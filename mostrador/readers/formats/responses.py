"""OpenAI's Responses request: `instructions`, and an `input` whose calls and reasoning have no role."""

from mostrador.readers.blocks import result_in, text_in
from mostrador.readers.draft import Draft
from mostrador.readers.fields import Fields, as_text, first, messages_in, objects_in, string
from mostrador.readers.formats.chat_completions import add_message, start_request

FIELD = "input"


def claims(body: Fields) -> bool:
    if isinstance(body.get(FIELD), str):  # Data sets have an `input` too, beside an `output`.
        return "messages" not in body and ("model" in body or "instructions" in body or len(body) == 1)
    return any("role" in item or "type" in item for item in objects_in(body.get(FIELD)))


def marks(message: Fields) -> bool:
    kind = string(message.get("type"))
    return "role" not in message and (kind == "reasoning" or kind.endswith(("_call", "_call_output")))


def read(body: Fields) -> Draft:
    draft = start_request(body)
    if instructions := text_in(body.get("instructions"), draft):
        draft.say("system", instructions)
    if first(body, "previousresponseid", "conversation", "prompt"):
        draft.skip("stored_turns")
    if isinstance(body[FIELD], str):
        draft.say("user", body[FIELD])
        return draft
    for number, item in enumerate(messages_in(body[FIELD]), 1):
        kind, id = string(item.get("type")), string(item.get("callid"))
        if "role" in item or kind in ("", "message"):
            add_message(item, number, draft)
        elif kind == "reasoning":
            draft.think(text_in(item.get("content") or item.get("summary"), draft, joint="\n\n"))
            if not item.get("content"):
                draft.skip("encrypted_reasoning")
        elif kind.endswith("_call_output"):
            draft.result(result_in(item.get("output"), draft), id=id)
        elif kind.endswith("_call"):
            _add_call(kind, item, draft)
        else:
            draft.skip("stored_turns" if kind in ("item_reference", "compaction") else "other")
    return draft


def _add_call(kind: str, item: Fields, draft: Draft) -> None:
    arguments = as_text(first(item, "arguments", "input", "action", "queries", "code"))
    id = string(first(item, "callid", "id"))
    draft.call(string(item.get("name")) or kind.removesuffix("_call"), arguments, id=id)
    if "callid" in item or kind == "function_call":
        return
    # A tool that the vendor runs has its result in the same item, if anywhere.
    found = text_in(item.get("results"), draft, joint="\n\n")
    output = found or result_in(first(item, "output", "outputs"), draft)
    draft.result(output, id=id, kind="retrieval" if found else "text")
    if not output:
        draft.skip("images" if "image" in kind else "tool_results")
