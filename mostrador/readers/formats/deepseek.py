"""A conversation from DeepSeek's data export: a tree of nodes, each a list of fragments."""

from mostrador.readers.draft import Draft
from mostrador.readers.parts.branches import latest_leaf, on_screen
from mostrador.readers.parts.dates import stored_date
from mostrador.readers.parts.fields import Fields, fields_of, objects_in, string

FIELD = "mapping"


def claims(body: Fields) -> bool:
    return any("fragments" in fields_of(fields_of(node).get("message")) for node in fields_of(body.get(FIELD)).values())


def marks(message: Fields) -> bool:
    return False


def read(body: Fields) -> Draft:
    nodes = {id: fields_of(node) for id, node in body[FIELD].items()}
    draft = Draft(title=string(body.get("title")), date=stored_date(body.get("insertedat")))
    draft.skip("system_prompt")
    for node in on_screen(nodes, latest_leaf(nodes), "parent", draft, known=False):
        message = fields_of(node.get("message"))
        if message.get("files"):
            draft.skip("files")
        draft.set_aside(message.get("files"))
        for fragment in objects_in(message.get("fragments")):
            kind, text = fragment.get("type"), string(fragment.get("content"))
            if kind == "THINK":
                draft.think(text)
            elif kind in ("REQUEST", "RESPONSE"):
                draft.say_if_any("user" if kind == "REQUEST" else "assistant", text)
            else:
                draft.skip("sources" if kind == "SEARCH" else "other")
                draft.set_aside(fragment)
    return draft
