"""Keep the most recent whole turns that fit, and drop the older ones. Nothing tells the user what went.

Cutting a little on every turn changes how the request starts, which defeats a prompt cache. With the
`large_steps` setting, a cut frees half the room, and the start then holds still until the room is full again.
"""

from mostrador.strategies.base import Packed, PackingTask, Strategy


def pack(task: PackingTask) -> Packed:
    """Send one run of messages, from position `first` to the end of the current turn, which is always kept."""
    chat, turn = task.chat, task.turn
    first = chat.first_turn_that_fits(turn, budget=task.room)  # `room` is the tokens left for earlier turns.
    if task.settings.large_steps:
        previous_first, _ = task.carried  # 0 on a chat's first turn.
        still_fits = previous_first >= first  # A later start means fewer tokens.
        first = previous_first if still_fits else chat.first_turn_that_fits(turn, budget=task.room // 2)
    return Packed(spans=((first, turn.end),), carried=(first, None))  # The next turn is given `carried`.


STRATEGY = Strategy("truncate", pack)
