"""The clause model: two linear models over the features in `features.py`.

One finds where clauses start, and one says what each is. `scripts/train.py` makes their weights. These are whole
numbers, so their sums are exact and every machine gives the same result.
"""

import math
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from importlib.resources import as_file, files
from typing import Any

import numpy as np

KINDS = ("filler", "chatter", "instruction", "personal")
INSTRUCTION_TOPICS = ("format", "short", "long", "tone", "language", "person", "naming", "units", "avoid", "method")
FACT_TOPICS = ("name", "age", "home", "work", "health", "family", "money", "equipment", "project", "dates", "other")
OUTPUTS = (*KINDS, *INSTRUCTION_TOPICS, *FACT_TOPICS, "foreign")  # The columns of the clause weights.
UNIT = 32  # A weight of 1.0 is stored as this.


def _names(stored: Any) -> list[str]:
    return str(stored.tobytes().decode()).split("\n")


class GapScorer:
    """A weight for each feature that training saw."""

    def __init__(self, arrays: Mapping[str, Any]) -> None:
        self._weights = dict(zip(_names(arrays["gap_names"]), arrays["gap_weights"].tolist(), strict=True))
        self._bias = int(arrays["gap_bias"])

    def score(self, features: Iterable[str]) -> float:
        """The log odds that a clause starts in the gap."""
        return self._bias / UNIT + self.weight(features)

    def weight(self, features: Iterable[str]) -> float:
        return float(sum(filter(None, map(self._weights.get, features)))) / UNIT


class ClauseScorer:
    """A row of weights for each feature that training saw, with a column for each output."""

    def __init__(self, arrays: Mapping[str, Any]) -> None:
        self._rows = {name: row for row, name in enumerate(_names(arrays["clause_names"]))}
        self._weights, self._bias = arrays["clause_weights"].astype(np.float32), arrays["clause_bias"]

    def rows(self, features: Iterable[str]) -> set[int]:
        return {row for row in map(self._rows.get, features) if row is not None}

    def scores(self, *groups: Collection[int]) -> dict[str, float]:
        """Each group of rows is scaled by its size, so that a long clause scores like a short one."""
        total = self._bias
        for rows in filter(None, groups):
            # A product is much quicker than `sum`, and with whole numbers this small it is still exact.
            sums = np.ones(len(rows), dtype=np.float32) @ self._weights.take(list(rows), axis=0)
            total = total + sums.astype(float) / math.sqrt(len(rows))
        return dict(zip(OUTPUTS, (total / UNIT).tolist(), strict=True))


@cache
def stored_arrays() -> dict[str, Any]:
    with as_file(files(__package__) / "weights.npz") as path, np.load(path) as stored:
        return dict(stored)


@cache
def gap_model() -> GapScorer:
    return GapScorer(stored_arrays())


@cache
def clause_model() -> ClauseScorer:
    return ClauseScorer(stored_arrays())
