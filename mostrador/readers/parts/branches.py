"""Finding the messages that the user last saw. Exports keep every edit and regeneration, as a tree."""

from collections.abc import Mapping

from mostrador.readers.draft import Draft
from mostrador.readers.parts.fields import Fields, string


def branch(nodes: Mapping[str, Fields], leaf: str, parent_field: str) -> list[Fields]:
    """The nodes from the root down to this leaf."""
    path: dict[str, Fields] = {}
    while leaf in nodes and leaf not in path:  # A damaged file can hold a loop.
        path[leaf] = nodes[leaf]
        leaf = string(nodes[leaf].get(parent_field))
    return list(reversed(path.values()))


def on_screen(nodes: Mapping[str, Fields], leaf: str, parent_field: str, draft: Draft, *, known: bool) -> list[Fields]:
    """The branch that ends in this leaf, noting that others are left out. `known` is whether the file names it."""
    path = branch(nodes, leaf, parent_field)
    if len(path) < len(nodes):
        kept = set(map(id, path))
        draft.set_aside(*(node for node in nodes.values() if id(node) not in kept))
        draft.guess("other_branches" if known else "latest_branch")
    return path


def latest_leaf(nodes: Mapping[str, Fields]) -> str:
    """Take the last version of each message from the top down, as a chat page does when it opens."""
    parents = {id: string(node.get("parent")) for id, node in nodes.items()}
    last_child = {parent if parent in nodes else "": id for id, parent in parents.items()}
    leaf = ""
    while leaf in last_child:
        leaf = last_child.pop(leaf)
    return leaf
