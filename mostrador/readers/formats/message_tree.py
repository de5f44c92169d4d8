"""Messages that name their parent or hold their children, as LibreChat and Open WebUI export them."""

from collections.abc import Iterator

from mostrador.readers.draft import Draft
from mostrador.readers.formats.chat_completions import start_request
from mostrador.readers.formats.typed_parts import add_message_or_parts
from mostrador.readers.parts.blocks import media
from mostrador.readers.parts.branches import latest_leaf, on_screen
from mostrador.readers.parts.fields import Fields, as_text, fields_of, first, messages_in, objects_in, with_plain_keys

FIELD = "messages"
ID_FIELDS = ("messageid", "id", "uuid")
PARENT_FIELDS = ("parentmessageid", "parentid", "parent")
LEAF_FIELDS = ("currentid", "currentmessageid", "currentleafid", "headid")
FOR_DISPLAY = ("statushistory", "followups", "originalcontent")


def claims(body: Fields) -> bool:
    messages = [with_plain_keys(message) for message in objects_in(_listed(body))[:200]]
    if any(map(marks, messages)) or (messages and _leaf(body)):
        return True
    # Where each answer names its question and no more, the messages are a plain list.
    ids = {as_text(first(message, *ID_FIELDS)) for message in messages} - {""}
    replies = [message for message in messages if as_text(first(message, *PARENT_FIELDS)) in ids]
    parents = {as_text(first(message, *PARENT_FIELDS)) for message in replies}
    return len(parents) < len(replies) or any(message.get("role") == "user" for message in replies)


def marks(message: Fields) -> bool:
    return "iscreatedbyuser" in message or bool(objects_in(message.get("children")))


def read(body: Fields) -> Draft:
    draft = start_request(body)
    settings = with_plain_keys(first(body, "options", "params"))
    draft.say_if_any("system", as_text(body.get("system") or first(settings, "promptprefix", "system")))
    draft.set_aside(settings)
    nodes = dict(_nodes(_listed(body), "", "message "))
    for number, message in enumerate(_branch(nodes, _leaf(body), draft), 1):
        for file in objects_in(message.get("files")):
            draft.skip("images" if media(as_text(file.get("type"))) == "images" else "files")
        if message.get("sources"):
            draft.skip("sources")
        draft.set_aside(*map(message.get, ("files", "sources", *FOR_DISPLAY)))
        if isinstance(by_user := message.get("iscreatedbyuser"), bool):  # The sender is any name that the user chose.
            content = message.get("content") or first(message, "text", "content")
            message = {"role": "user" if by_user else "assistant", "content": content}
        add_message_or_parts(message, number, draft)
    return draft


def _listed(body: Fields) -> object:
    listed = fields_of(body.get("history")).get(FIELD) or first(body, "messagestree", FIELD)
    by_id = isinstance(listed, dict) and all(isinstance(message, dict) for message in listed.values())
    return list(fields_of(listed).values()) if by_id else listed


def _leaf(body: Fields) -> str:
    return as_text(first({**body, **with_plain_keys(body.get("history"))}, *LEAF_FIELDS))


def _nodes(listed: object, parent: str, place: str) -> Iterator[tuple[str, Fields]]:
    """Every message by its id, with its parent's id and without its children."""
    for number, message in enumerate(messages_in(listed)):
        id = as_text(first(message, *ID_FIELDS)) or f"{place}{number}"
        yield id, {**message, "parent": parent or as_text(first(message, *PARENT_FIELDS)), "children": None}
        yield from _nodes(objects_in(message.get("children")), id, f"{place}{number}.")


def _branch(nodes: dict[str, Fields], leaf: str, draft: Draft) -> list[Fields]:
    parents = {node["parent"] for node in nodes.values()}
    unlinked = parents.isdisjoint(nodes)
    if len(nodes) > 1 and (unlinked or len(parents - nodes.keys()) > 1):
        draft.guess("broken_tree")
    if unlinked:
        return list(nodes.values())
    return on_screen(nodes, leaf if leaf in nodes else latest_leaf(nodes), "parent", draft, known=leaf in nodes)
