"""What a check makes of one answer."""

from collections.abc import Sequence
from typing import NamedTuple

Span = tuple[int, int]


class Verdict(NamedTuple):
    obeyed: bool | None  # None where it cannot be told, or the answer does not touch the rule.
    spans: Sequence[Span] = ()  # The offending text, where some of it is to blame.
    counted: int | None = None  # How many there are, where that is wrong.


KEPT, UNTOLD = Verdict(True), Verdict(None)


def broken(spans: Sequence[Span] = (), counted: int | None = None) -> Verdict:
    return Verdict(False, spans, counted)


def unless_found(spans: Sequence[Span], fewest: int = 1) -> Verdict:
    """Fewer than `fewest` may be something else, as one line with a dash is no list."""
    return KEPT if not spans else broken(spans) if len(spans) >= fewest else UNTOLD
