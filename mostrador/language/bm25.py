"""BM25, over a list of texts that grows: a search sees only the texts that existed at its turn."""

from array import array
from collections.abc import Iterable
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from mostrador.language.text import terms

Scores = NDArray[np.float64]
Indexes = NDArray[np.intp]

K1 = 1.2
B = 0.5


class Index:
    """All postings lie in one array, ordered by term and then by text, so that a search is a few array operations."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._ids: dict[str, int] = {}
        found, lengths = array("q"), []
        for text in texts:
            ids = [self._ids.setdefault(term, len(self._ids)) for term in terms(text)]
            found.extend(ids)
            lengths.append(len(ids))
        self._size = len(lengths)
        self._totals = list(accumulate(lengths))
        keys = np.array(found) * self._size + np.arange(self._size).repeat(lengths)
        self._keys, counts = np.unique(keys, return_counts=True)
        self._firsts = self._keys.searchsorted(np.arange(len(self._ids)) * self._size)
        self._places = self._keys % max(self._size, 1)
        self._counts, self._lengths = counts.astype(float), np.array(lengths, dtype=float)

    def scores(self, query: Iterable[str], size: int) -> Scores:
        """The score of each of the first `size` texts for the query's terms."""
        known = [self._ids[term] for term in dict.fromkeys(query) if term in self._ids]
        if not known or not size or not self._totals[size - 1]:
            return np.zeros(size)
        ids = np.array(known)
        ends = self._keys.searchsorted(ids * self._size + size)
        seen = ends - self._firsts[ids]
        running = seen.cumsum()
        postings = (ends - running).repeat(seen) + np.arange(running[-1])
        hit, count = self._places[postings], self._counts[postings]
        weights = (K1 + 1) * np.log((size + 1) / (seen + 0.5))
        damping = K1 * (1 - B) + self._lengths[hit] * (K1 * B * size / self._totals[size - 1])
        gains = weights.repeat(seen) * count / (count + damping)
        # Rounded, so that the last bit of a logarithm never decides a tie differently on another machine.
        return np.asarray(np.bincount(hit, gains, size), dtype=float).round(6)


def best_first(scores: Scores) -> Indexes:
    """Places by falling score; among equals, the latest first."""
    bits = len(scores).bit_length()  # One whole number for score and place sorts several times faster than `argsort`.
    keys: Indexes = np.rint(scores * 1e6).astype(np.int64) << bits | np.arange(len(scores))
    keys.sort()
    return keys[::-1] & (1 << bits) - 1


def fill(order: Indexes, costs: NDArray[np.int64], budget: int) -> list[int]:
    """Take places in order, passing over any that no longer fits."""
    taken: list[int] = []
    while len(order):
        ordered = costs[order]
        running = ordered.cumsum()
        if count := int(running.searchsorted(budget, side="right")):
            taken += order[:count].tolist()
            budget -= int(running[count - 1])
        order = order[count:][ordered[count:] <= budget]
    return taken
