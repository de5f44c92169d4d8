"""A conversation from ChatGPT's data export: a tree of nodes, with the product's own messages in it."""

import re

from mostrador.base.errors import InputError
from mostrador.readers.draft import Draft
from mostrador.readers.files.json_stream import embedded
from mostrador.readers.parts.blocks import media
from mostrador.readers.parts.branches import on_screen
from mostrador.readers.parts.dates import stored_date
from mostrador.readers.parts.fields import Fields, fields_of, items_of, objects_in, string
from mostrador.scenario import Kind

FIELD = "mapping"
TEXT_FIELDS = ("user_profile", "user_instructions", "model_set_context", "text", "result")
ROLES = ("system", "developer", "user", "assistant", "tool")
RETRIEVED = ("tether_quote", "sonic_webpage", "tether_browsing_display")
WIDGET = re.compile("\ue200([^\ue200\ue201]*+)\ue201")
ENTITY_NAME = re.compile(r'\w{0,20}entity\ue202\[\s*+"[^"]*+"\s*+,\s*+"((?:[^"\\]|\\.)*+)"')
CITATION = re.compile("【[^【】†\n]{1,40}†[^【】\n]{0,200}】|[\ue200-\ue206]")


def claims(body: Fields) -> bool:
    return FIELD in body or "currentnode" in body


def marks(message: Fields) -> bool:
    return False


def read(body: Fields) -> Draft:
    if not isinstance(body.get(FIELD), dict):
        raise InputError("read.no_list", field=FIELD)
    nodes = {id: fields_of(node) for id, node in body[FIELD].items()}
    leaf = string(body.get("currentnode"))
    draft = Draft(title=string(body.get("title")), date=stored_date(body.get("createtime")))
    draft.skip("system_prompt")
    known = leaf in nodes
    for node in on_screen(nodes, leaf if known else _latest_leaf(nodes), "parent", draft, known=known):
        _add(fields_of(node.get("message")), draft)
    draft.answer_open_calls()
    return draft


def _latest_leaf(nodes: dict[str, Fields]) -> str:
    def written(id: str) -> float:
        time = fields_of(nodes[id].get("message")).get("create_time")
        return time if isinstance(time, int | float) else 0

    parents = {string(node.get("parent")) for node in nodes.values()}
    return max((id for id in reversed(nodes) if id not in parents), key=written, default="")


def _add(message: Fields, draft: Draft) -> None:
    author, content = fields_of(message.get("author")), fields_of(message.get("content"))
    metadata = fields_of(message.get("metadata"))
    role, content_type = author.get("role"), content.get("content_type")
    text, recipient = _text(content, draft), string(message.get("recipient")) or "all"
    attached = objects_in(metadata.get("attachments")) + objects_in(content.get("parts"))
    for attachment in objects_in(metadata.get("attachments")):
        draft.skip("images" if media(string(attachment.get("mime_type"))) == "images" else "files")
    kind: Kind = "retrieval" if content_type in RETRIEVED else "text"
    if content_type in (*RETRIEVED, "thoughts", "reasoning_recap", "model_editable_context"):
        draft.set_aside(content)  # Beside their text, these hold labels and previews for the page.
    if content_type == "reasoning_recap":
        return
    if text.strip() and role not in ROLES:
        raise InputError("read.no_author")
    if content_type == "model_editable_context":
        draft.say_if_any("system", text, kind="memory")
    elif content_type == "thoughts":
        draft.think("\n\n".join(string(item.get("content")) for item in objects_in(content.get("thoughts"))))
        draft.skip("full_reasoning")
    elif role == "tool" or kind == "retrieval" or content_type in ("execution_output", "system_error"):
        _add_result(text, string(author.get("name")), kind, draft)
        draft.say_if_any("assistant", _without_citations(_research_report(metadata, draft)))
    elif role == "assistant" and recipient != "all":
        draft.call(re.sub(r"[^\w-]", "_", recipient), text)  # The API takes no dots in a tool's name.
    elif role == "assistant":
        draft.say_if_any("assistant", _without_citations(text))
        draft.set_aside(content.get("parts"))  # Without its citations, the text no longer matches the file's.
    elif role != "user" or content_type == "user_editable_context" or _is_hidden(metadata):
        draft.say_if_any("system", text)
    elif text.strip() or attached:
        draft.say("user", text)


def _research_report(metadata: Fields, draft: Draft) -> str:
    """Deep research shows its report in a widget, whose state is JSON text."""
    state = fields_of(metadata.get("chatgpt_sdk")).get("widget_state")
    report = fields_of(embedded(state) if isinstance(state, str) else state).get("report_message")
    if state and not report:
        draft.skip("other")
    return _text(fields_of(fields_of(report).get("content")), draft)


def _is_hidden(metadata: Fields) -> bool:
    return bool(metadata.get("is_visually_hidden_from_conversation") or metadata.get("is_user_system_message"))


def _add_result(text: str, tool: str, kind: Kind, draft: Draft) -> None:
    if not text.strip() or draft.continue_result(text, kind=kind):
        return
    if kind == "retrieval" or tool in ("file_search", "myfiles_browser"):
        draft.say("system", text, kind="retrieval")
    else:
        draft.guess("call")
        draft.result(text, name=re.sub(r"[^\w-]", "_", tool))


def _text(content: Fields, draft: Draft) -> str:
    texts = [string(content.get(field)) for field in TEXT_FIELDS]
    for part in items_of(content.get("parts")):
        if isinstance(part, dict) and "text" not in part:
            draft.skip(media(string(part.get("content_type"))))
        texts.append(string(part.get("text") if isinstance(part, dict) else part))
    return "\n".join(filter(None, texts))


def _without_citations(text: str) -> str:
    def visible(widget: re.Match[str]) -> str:
        name = ENTITY_NAME.match(widget[1])
        return name[1].replace('\\"', '"') if name else ""

    return text if text.isascii() else CITATION.sub("", WIDGET.sub(visible, text))
