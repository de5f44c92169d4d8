"""Keep the longest run of whole recent turns that fits. Nothing tells the user what went.

Cutting a little on every turn changes how the request starts, which defeats a prompt cache. With
`large_steps`, a cut frees half the room, and the start then holds still until it fills again.
"""

from mostrador.strategies.base import Packed, PackingTask, Strategy


def pack(task: PackingTask) -> Packed:
    first = task.chat.whole_turns(task.turn, task.room)
    if task.settings.large_steps:
        held, _ = task.carried
        first = held if held >= first else task.chat.whole_turns(task.turn, task.room // 2)
    return Packed(((first, task.turn.end),), carried=(first, None))


STRATEGY = Strategy("truncate", pack)
