"""Keep the latest turn, then the older turns most relevant to the question, in their original order.

Relevance is by shared words, so a turn that says the same thing in other words is passed over.
"""

import numpy as np

from mostrador.counting.chat import CountedChat, Turn
from mostrador.language.bm25 import Indexes, Ranking, Scores, best_first, fill
from mostrador.strategies.base import Packed, PackingTask, Spans, Strategy

# An answer often lies next to the turn that names its subject, so each score spreads to its neighbors.
SPREAD = np.array([0.1, 0.2, 1, 0.4, 0.1])


def relevance(chat: CountedChat, turn: Turn) -> Scores:
    """The score of each earlier turn of the chat."""
    earlier = chat.turns_before(turn)
    if not earlier or not turn.asked:
        return np.zeros(earlier)
    scores = chat.index.scores(turn.query, earlier)
    reach = len(SPREAD) // 2
    return np.convolve(scores, SPREAD)[reach:-reach]


def ranking(scores: Scores) -> Indexes:
    """The latest turn, then the others from the most relevant down."""
    return np.concatenate(([len(scores) - 1], best_first(scores[:-1])))


def pack(task: PackingTask, at_least: Spans = ()) -> Packed:
    """The turns in `at_least` are kept whatever their rank."""
    chat, turn = task.chat, task.turn
    if chat.tokens(0, turn.question) <= task.room:
        return Packed(((0, turn.end),))
    earlier = chat.turns_before(turn)
    if not earlier:
        return Packed(((turn.question, turn.end),))

    kept = np.zeros(earlier + 2, dtype=bool)  # One flag a turn, with an unset flag at each end.
    ranked = order = ranking(relevance(chat, turn))
    room = task.room
    if at_least:
        for start, end in at_least:
            first, last = chat.bounds.searchsorted((start, min(end, turn.start)))
            kept[first + 1 : last + 1] = True
        order = order[~kept[1:][order]]
        room -= int(chat.turn_tokens[:earlier][kept[1:-1]].sum())
    kept[1:][fill(order, chat.turn_tokens, room)] = True

    # A run starts or ends wherever a kept turn meets one that is not. The last run takes in the current turn.
    edges = chat.bounds[: earlier + 1][kept[1:] != kept[:-1]].tolist()
    edges = edges[:-1] if kept[-2] else [*edges, turn.start]
    spans = list(zip(edges[::2], [*edges[1::2], turn.end], strict=True))
    return Packed(chat.intern(spans), ranking=Ranking.of(ranked))


STRATEGY = Strategy("select", pack, rule="passed_over", repack=pack)
