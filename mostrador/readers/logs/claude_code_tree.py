"""Claude Code's records make a tree. This finds the branch that the conversation ended on."""

from dataclasses import dataclass, field

from mostrador.readers.parts.fields import Fields, fields_of, items_of, string
from mostrador.scenario import Usage


@dataclass(slots=True, eq=False)
class Node:
    """The part of a record that matters. The interface's copies, which can be most of the file, are not kept."""

    uuid: str
    parent: str | None  # None at a root. Empty where the record does not say.
    line: int
    kind: str = ""  # Empty for a record that is only a link.
    blocks: list[Fields] = field(default_factory=list)
    response: str = ""  # The lines of one response share this id.
    model: str = ""
    usages: list[Usage | None] = field(default_factory=list)  # The request's own, then the others that it took.
    typed_before: list[str] = field(default_factory=list)  # Prompts that reached this response from the queue.
    details: Fields = field(default_factory=dict)

    @property
    def kept_ends(self) -> tuple[str, str]:
        """The first and the last record that a compaction kept."""
        segment, listed = fields_of(self.details.get("preservedSegment")), self.kept_listed or [""]
        return string(segment.get("headUuid")) or listed[0], string(segment.get("tailUuid")) or listed[-1]

    @property
    def kept_listed(self) -> list[str]:
        return list(map(string, items_of(fields_of(self.details.get("preservedMessages")).get("uuids"))))


class Tree:
    """The nodes in the file's order, each linked to what really came before it."""

    def __init__(self) -> None:
        self.nodes: dict[str, Node] = {}
        self._latest = ""
        self._rewritten: set[str] = set()
        self._tail = self._compaction_end = ""

    def add(self, node: Node) -> None:
        if node.uuid in self.nodes:
            self._rewritten.add(node.uuid)
            return
        # Before a second compaction, old records are written again, and the next one names the last as its parent.
        if node.parent in self._rewritten and self._latest:
            node.parent = self._latest
        # A prompt can continue from the last message that a compaction kept, and so pass the compaction by.
        if self._tail and node.parent == self._tail:
            node.parent = self._compaction_end
        if node.kind == "compact_boundary":
            self._tail, self._compaction_end = node.kept_ends[1], node.uuid
        elif node.parent == self._compaction_end and node.kind in ("", "summary", "inserted"):
            self._compaction_end = node.uuid
        if node.parent != "" or node.kind:
            self._rewritten.clear()
        self._latest = node.uuid if node.kind else self._latest
        self.nodes[node.uuid] = node

    def last_branch(self) -> list[Node]:
        """The nodes from the root to the last message."""
        if not self._latest:
            return []
        nodes, latest = self.nodes, None
        before: dict[str, Node | None] = {}
        for each in nodes.values():
            before[each.uuid] = latest
            latest = each if each.kind else latest
        branch: dict[str, Node] = {}
        node: Node | None = self._leaf_below(nodes[self._latest])
        while node and node.uuid not in branch:
            branch[node.uuid] = node
            if node.parent is None:
                break
            # A parent is lost when its line is broken. The message before in the file then keeps the earlier turns.
            node = nodes[node.parent] if node.parent in nodes and node.parent not in branch else before[node.uuid]
        return list(reversed(branch.values()))

    def _leaf_below(self, node: Node) -> Node:
        """A child can be written before its parent, so the last line is not always the end of its branch."""
        last_child = {child.parent: child for child in self.nodes.values()}
        while node.uuid in last_child:
            node = last_child.pop(node.uuid)
        return node
