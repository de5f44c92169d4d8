"""OpenAI's Responses request: `instructions`, and an `input` whose calls and reasoning have no role."""

from mostrador.readers.draft import Draft
from mostrador.readers.formats.chat_completions import add_message, start_request
from mostrador.readers.parts.blocks import arguments_in, result_in, text_in, tool_data
from mostrador.readers.parts.fields import Fields, first, messages_in, objects_in, string

FIELD = "input"


def claims(body: Fields) -> bool:
    if isinstance(body.get(FIELD), str):  # Data sets have an `input` too, beside an `output`.
        return "messages" not in body and ("model" in body or "instructions" in body or len(body) == 1)
    return any("role" in item or "type" in item for item in objects_in(body.get(FIELD)))


def marks(message: Fields) -> bool:
    kind = string(message.get("type"))
    return "role" not in message and (kind == "reasoning" or kind.endswith(("_call", "_call_output")))


def read(body: Fields) -> Draft:
    added = [tool for item in objects_in(body[FIELD]) for tool in objects_in(item.get("tools"))]
    draft = start_request({**body, "tools": objects_in(body.get("tools")) + added} if added else body)
    if draft.toolbox.tools:
        draft.toolbox = draft.toolbox.but(responses_api=True)
    if instructions := text_in(body.get("instructions"), draft):
        draft.say("system", instructions)
    if first(body, "previousresponseid", "conversation", "prompt"):
        draft.skip("stored_turns")
        draft.set_aside(body.get("prompt"))
    if isinstance(body[FIELD], str):
        draft.say("user", body[FIELD])
        return draft
    for number, item in enumerate(messages_in(body[FIELD]), 1):
        kind, id = string(item.get("type")), string(item.get("callid"))
        if kind in ("additional_tools", "mcp_list_tools") and "tools" in item:
            continue  # Their tools are already in the toolbox.
        if "role" in item or kind in ("", "message"):
            add_message(item, number, draft)
        elif kind == "reasoning":
            draft.think(text_in(item.get("content") or item.get("summary"), draft, joint="\n\n"))
            if not item.get("content"):
                draft.skip("encrypted_reasoning")
            draft.set_aside(item.get("summary"))
        elif kind.endswith("_call_output") or (kind == "tool_search_output" and id):
            draft.result(result_in("" if "tools" in item else tool_data(item, ("output",), draft), draft), id=id)
        elif kind.endswith("_call"):
            _add_call(kind, item, draft)
        else:
            draft.skip("stored_turns" if kind in ("item_reference", "compaction") else "other")
    return draft


def _add_call(kind: str, item: Fields, draft: Draft) -> None:
    arguments = arguments_in(item, draft)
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
        draft.set_aside(item)
