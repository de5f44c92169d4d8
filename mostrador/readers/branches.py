"""Finding the messages that the user last saw. Exports keep every edit and regeneration, as a tree."""

from collections.abc import Mapping

from mostrador.readers.fields import Fields, string


def branch(nodes: Mapping[str, Fields], leaf: str, parent_field: str) -> list[Fields]:
    """The nodes from the root down to this leaf."""
    path: dict[str, Fields] = {}
    while leaf in nodes and leaf not in path:  # A damaged file can hold a loop.
        path[leaf] = nodes[leaf]
        leaf = string(nodes[leaf].get(parent_field))
    return list(reversed(path.values()))
