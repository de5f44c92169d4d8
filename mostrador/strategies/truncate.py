"""Keep the longest run of whole recent turns that fits. Nothing tells the user what went.

Cutting a little on every turn changes how the request starts, which defeats a prompt cache. With
`large_steps`, a cut frees half the room, and the start then holds still until it fills again.
"""

from mostrador.strategies.base import Ask, Packed, Strategy


def pack(ask: Ask) -> Packed:
    first = ask.thread.whole_turns(ask.turn, ask.room)
    if ask.settings.large_steps:
        held, _ = ask.carried
        first = held if held >= first else ask.thread.whole_turns(ask.turn, ask.room // 2)
    return Packed(((first, ask.turn.end),), carried=(first, None))


STRATEGY = Strategy("truncate", pack)
