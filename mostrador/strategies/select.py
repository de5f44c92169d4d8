"""Keep the latest turn, then the older turns most relevant to the question, in their original order.

Relevance is by shared words, so a turn that says the same thing in other words is passed over.
"""

import numpy as np

from mostrador.ranking import Places, Scores, best_first, fill
from mostrador.strategies.base import Ask, Packed, Strategy
from mostrador.thread import Thread, Turn

# An answer often lies next to the turn that names its subject, so each score spreads to its neighbors.
SPREAD = np.array([0.1, 0.2, 1, 0.4, 0.1])


def relevance(thread: Thread, turn: Turn) -> Scores:
    """The score of each earlier turn of the chat."""
    earlier = turn.number - thread.turns[0].number
    if not earlier or not turn.asked:
        return np.zeros(earlier)
    scores = thread.index.scores(turn.query, earlier)
    reach = len(SPREAD) // 2
    return np.convolve(scores, SPREAD)[reach:-reach]


def ranking(scores: Scores) -> Places:
    return np.concatenate(([len(scores) - 1], best_first(scores[:-1])))


def pack(ask: Ask) -> Packed:
    thread, turn = ask.thread, ask.turn
    if thread.tokens(0, turn.question) <= ask.room:
        return Packed(((0, turn.end),))
    earlier = turn.number - thread.turns[0].number
    if not earlier:
        return Packed(((turn.question, turn.end),))

    kept = np.zeros(earlier + 2, dtype=bool)  # Padded at both ends, so that every run has two edges.
    order, room = ranking(relevance(thread, turn)), ask.room
    if ask.at_least:
        for start, end in ask.at_least.spans:
            first, last = thread.bounds.searchsorted((start, min(end, turn.start)))
            kept[first + 1 : last + 1] = True
        order = order[~kept[1:][order]]
        room -= int(thread.turn_tokens[:earlier][kept[1:-1]].sum())
    kept[1:][fill(order, thread.turn_tokens, room)] = True

    edges = thread.bounds[: earlier + 1][kept[1:] != kept[:-1]].tolist()
    edges = edges[:-1] if kept[-2] else [*edges, turn.start]
    return Packed(thread.shared(list(zip(edges[::2], [*edges[1::2], turn.end], strict=True))))


STRATEGY = Strategy("select", pack, rule="passed_over")
