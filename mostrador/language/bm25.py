"""Ranking texts by BM25, and filling a budget from a ranking.

The texts are those of a conversation, which grows, so a search says how many of them existed at its turn.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mostrador.language.text import terms

Scores = NDArray[np.float64]
Indexes = NDArray[np.intp]

K1 = 1.2
B = 0.5
MOST_RANKS_KEPT = 2000  # Every turn keeps its rankings, so whole ones would grow with the square of a chat's length.


class Index:
    def __init__(self, texts: Iterable[str]) -> None:
        postings: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
        lengths = []
        for index, text in enumerate(texts):
            found = terms(text)
            lengths.append(len(found))
            for term, count in Counter(found).items():
                postings[term].append((index, count))
        # For each term, two rows: the texts that have it, in order, and how often each does.
        self._postings = {term: np.array(pairs).T.copy() for term, pairs in postings.items()}
        self._lengths = np.array(lengths, dtype=float)
        self._length_sums = list(accumulate(lengths))

    def scores(self, query: Iterable[str], size: int) -> Scores:
        """The score of each of the first `size` texts for the query's terms."""
        postings = [self._postings[term] for term in dict.fromkeys(query) if term in self._postings]
        if not postings or not size or not self._length_sums[size - 1]:
            return np.zeros(size)
        matches = [int(rows[0].searchsorted(size)) for rows in postings]
        texts, counts = np.concatenate([rows[:, :n] for rows, n in zip(postings, matches, strict=True)], axis=1)
        rarity = np.repeat([(K1 + 1) * math.log((size + 1) / (n + 0.5)) for n in matches], matches)
        damping = K1 * (1 - B) + self._lengths[texts] * (K1 * B * size / self._length_sums[size - 1])
        scores = np.bincount(texts, rarity * counts / (counts + damping), size)
        # Rounded, so that the last bit of a logarithm never decides a tie differently on another machine.
        return np.asarray(scores, dtype=float).round(6)


def best_first(scores: Scores) -> Indexes:
    """Indexes by falling score; among equals, the latest first."""
    return np.argsort(np.rint(scores * 1e6), kind="stable")[::-1]


def fill(order: Indexes, costs: NDArray[np.int64], budget: int) -> list[int]:
    """Take candidates in order, passing over any that no longer fits."""
    taken: list[int] = []
    while len(order):
        ordered = costs[order]
        running = ordered.cumsum()
        if count := int(running.searchsorted(budget, side="right")):
            taken += order[:count].tolist()
            budget -= int(running[count - 1])
        order = order[count:][ordered[count:] <= budget]
    return taken


class Ranking(NamedTuple):
    """What a search found, kept so that a verdict can say what outranked a fact."""

    top: NDArray[np.int32] = np.zeros(0, dtype=np.int32)  # The best candidates' indexes, best first.
    size: int = 0  # How many candidates there were in all.

    @classmethod
    def of(cls, order: Indexes) -> "Ranking":
        return cls(order[:MOST_RANKS_KEPT].astype(np.int32), len(order))
