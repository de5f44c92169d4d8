"""In the style of OpenRouter's compression: keep both ends and remove messages from the middle.

No algorithm is published. Here the start gets up to half of the room and the end gets the rest.
"""

from bisect import bisect_right

from mostrador.strategies.base import Packed, PackingTask, Strategy
from mostrador.strategies.frameworks import outside_chat, token_limit
from mostrador.strategies.quirks import Framework


def pack(task: PackingTask) -> Packed:
    chat, turn = task.chat, task.turn
    room = token_limit(task.settings) - outside_chat(task) - chat.tokens(turn.question, turn.end)
    if chat.tokens(0, turn.question) <= room:
        return Packed(((0, turn.end),))
    head = max(bisect_right(chat.sums, room // 2, 0, turn.question) - 1, 0)
    tail = chat.first_message_that_fits(turn.question, room - chat.tokens(0, head))
    return Packed(((0, head), (tail, turn.end)))


STRATEGY = Strategy(
    "middle-out",
    pack,
    rule="middle",
    framework=Framework("OpenRouter middle-out", "", "style", {"limit": None}),
)
