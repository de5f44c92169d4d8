"""Claude Code's records make a tree. This finds the branch that the conversation ended on."""

from dataclasses import dataclass, field

from mostrador.readers.parts.fields import Fields


@dataclass(slots=True, eq=False)
class Node:
    """The part of a record that matters. The interface's copies, which can be most of the file, are not kept."""

    uuid: str
    parent: str | None  # None at a root. Empty where the record does not say.
    kind: str = ""  # Empty for a record that is only a link.
    blocks: list[Fields] = field(default_factory=list)
    response: str = ""  # The lines of one response share this id.
    model: str = ""
    tokens: int | None = None
    details: Fields = field(default_factory=dict)


def last_branch(nodes: dict[str, Node]) -> list[Node]:
    """The nodes from the root to the last message. `nodes` is in the file's order."""
    messages = [node for node in nodes.values() if node.kind]
    if not messages:
        return []
    before: dict[str, Node | None] = {}
    latest = None
    for each in nodes.values():
        before[each.uuid] = latest
        latest = each if each.kind else latest
    branch: dict[str, Node] = {}
    node: Node | None = _leaf_below(messages[-1], nodes)
    while node and node.uuid not in branch:
        branch[node.uuid] = node
        if node.parent is None:
            break
        # A parent is lost when its line is broken. The message before in the file then keeps the earlier turns.
        node = nodes[node.parent] if node.parent in nodes and node.parent not in branch else before[node.uuid]
    return list(reversed(branch.values()))


def _leaf_below(node: Node, nodes: dict[str, Node]) -> Node:
    """A child can be written before its parent, so the last line is not always the end of its branch."""
    last_child = {child.parent: child for child in nodes.values()}
    while node.uuid in last_child:
        node = last_child.pop(node.uuid)
    return node
