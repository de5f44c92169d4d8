"""Ranking texts by BM25, and filling a budget from a ranking.

The texts are those of a conversation, which grows, so a search says how many of them existed at its turn.
"""

from array import array
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mostrador.base.interruption import checkpoint
from mostrador.language.text import terms

Scores = NDArray[np.float64]
Indexes = NDArray[np.intp]

K1 = 1.2
B = 0.5
RANKINGS_REUSED = 256  # With few texts most searches repeat, and reusing them saves a fifth of the replay.
MOST_RANKS_KEPT = 2000  # Every turn keeps its rankings, so whole ones would grow with the square of a chat's length.


class Index:
    """A posting says how often one text has one term.

    All postings lie in one array, ordered by term and then by text, so a search is a few array operations however
    many terms it has. That makes a replay with memory and retrieval about a third quicker.
    """

    def __init__(self, texts: Iterable[str]) -> None:
        self._term_ids: dict[str, int] = {}
        found, lengths = array("q"), []
        for text in texts:
            checkpoint()
            ids = [self._term_ids.setdefault(term, len(self._term_ids)) for term in terms(text)]
            found.extend(ids)
            lengths.append(len(ids))
        self._size = len(lengths)
        keys = np.array(found) * self._size + np.arange(self._size).repeat(lengths)  # The term, and then the text.
        self._keys, counts = np.unique(keys, return_counts=True)
        self._texts, self._counts = self._keys % max(self._size, 1), counts.astype(float)
        self._first_postings = self._keys.searchsorted(np.arange(len(self._term_ids)) * self._size)
        self._lengths, self._length_sums = np.array(lengths, dtype=float), list(accumulate(lengths))

    def known(self, query: Iterable[str]) -> frozenset[str]:
        """The terms that some text has. Questions with the same ones rank the texts alike."""
        return frozenset(self._term_ids.keys() & query)

    def scores(self, query: Iterable[str], size: int) -> Scores:
        """The score of each of the first `size` texts for the query's terms."""
        known = sorted(map(self._term_ids.__getitem__, self.known(query)))
        if not known or not size or not self._length_sums[size - 1]:
            return np.zeros(size)
        ids = np.array(known)
        ends = self._keys.searchsorted(ids * self._size + size)
        matches = ends - self._first_postings[ids]  # For each term, how many of those texts have it.
        running = matches.cumsum()
        postings = (ends - running).repeat(matches) + np.arange(running[-1])  # Each term's run of postings, joined.
        texts, counts = self._texts[postings], self._counts[postings]
        rarity = ((K1 + 1) * np.log((size + 1) / (matches + 0.5))).repeat(matches)
        damping = K1 * (1 - B) + self._lengths[texts] * (K1 * B * size / self._length_sums[size - 1])
        scores = np.bincount(texts, rarity * counts / (counts + damping), size)
        # Rounded, so that the last bit of a logarithm never decides a tie differently on another machine.
        return scores.astype(float, copy=False).round(6)


def best_first(scores: Scores) -> Indexes:
    """Indexes by falling score; among equals, the latest first."""
    return np.argsort(np.rint(scores * 1e6), kind="stable")[::-1]


def fill(order: Indexes, costs: NDArray[np.int64], budget: int) -> Indexes:
    """Take candidates in order, passing over any that no longer fits."""
    if costs[order].sum() <= budget:
        return order
    taken = order[:0]
    while len(order):
        ordered = costs[order]
        running = ordered.cumsum()
        if count := int(running.searchsorted(budget, side="right")):
            taken = np.concatenate((taken, order[:count]))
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
