"""BM25, over a list of texts that grows: a search sees only the texts that existed at its turn."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from mostrador.language.words import terms

Scores = NDArray[np.float64]
Places = NDArray[np.intp]

K1 = 1.2
B = 0.5


class Index:
    def __init__(self, texts: Iterable[str]) -> None:
        self._postings: dict[str, tuple[list[int], list[int]]] = {}
        self._arrays: dict[str, tuple[Places, Scores]] = {}
        lengths = []
        for place, text in enumerate(texts):
            found = terms(text)
            lengths.append(len(found))
            for term, count in Counter(found).items():
                places, counts = self._postings.setdefault(term, ([], []))
                places.append(place)
                counts.append(count)
        self._lengths = np.array(lengths, dtype=float)
        self._totals = self._lengths.cumsum().tolist()

    def scores(self, query: Iterable[str], size: int) -> Scores:
        """The score of each of the first `size` texts for the query's terms."""
        places, counts, weights, sizes = [], [], [], []
        for term in dict.fromkeys(query):
            if term in self._postings and (seen := bisect_left(self._postings[term][0], size)):
                if term not in self._arrays:
                    where, often = self._postings[term]
                    self._arrays[term] = np.array(where), np.array(often, dtype=float)
                places.append(self._arrays[term][0][:seen])
                counts.append(self._arrays[term][1][:seen])
                weights.append((K1 + 1) * math.log(1 + (size - seen + 0.5) / (seen + 0.5)))
                sizes.append(seen)
        if not places:
            return np.zeros(size)
        hit, count = np.concatenate(places), np.concatenate(counts)
        damping = K1 * (1 - B) + self._lengths[hit] * (K1 * B * size / self._totals[size - 1])
        gains = np.array(weights).repeat(sizes) * count / (count + damping)
        # Rounded, so that the last bit of a logarithm never decides a tie differently on another machine.
        return np.asarray(np.bincount(hit, gains, size), dtype=float).round(6)


def best_first(scores: Scores) -> Places:
    """Places by falling score; among equals, the latest first."""
    size = len(scores)  # One whole number for score and place sorts several times faster than `argsort`.
    keys: Places = (scores * 1e6).round().astype(np.int64) * size + np.arange(size)
    return np.sort(keys)[::-1] % max(size, 1)


def fill(order: Places, costs: NDArray[np.int64], budget: int) -> list[int]:
    """Take places in order, passing over any that no longer fits."""
    taken: list[int] = []
    while len(order := order[costs[order] <= budget]):
        running = costs[order].cumsum()
        count = int(running.searchsorted(budget, side="right"))
        taken += order[:count].tolist()
        budget -= int(running[count - 1])
        order = order[count + 1 :]
    return taken
