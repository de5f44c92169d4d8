"""Send everything, and let the request fail when it is too much. This is what a bare API does."""

from mostrador.strategies.base import Ask, Packed, Strategy


def pack(ask: Ask) -> Packed:
    return Packed(((0, ask.turn.end),))


STRATEGY = Strategy("reject", pack)
