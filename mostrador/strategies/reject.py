"""Send everything, and let the request fail when it is too much. This is what a bare API does."""

from mostrador.strategies.base import Packed, PackingTask, Strategy


def pack(task: PackingTask) -> Packed:
    return Packed(((0, task.turn.end),))


STRATEGY = Strategy("reject", pack)
