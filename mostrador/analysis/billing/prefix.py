"""How much of their start two requests share, and where a request marks its cache breakpoints."""

from collections.abc import Iterator
from typing import NamedTuple

from mostrador.counting.chat import Totals
from mostrador.counting.layers import Piece
from mostrador.engine.bringing import Brought
from mostrador.engine.record import Record
from mostrador.engine.request import Excerpt


class _Run(NamedTuple):
    """Consecutive messages of a chat. Comparing them as one keeps the bill of a long chat linear in its length."""

    totals: Totals
    start: int
    end: int

    @property
    def tokens(self) -> int:
        return self.totals.sums[self.end] - self.totals.sums[self.start]


class Shared(NamedTuple):
    tokens: int  # Of the messages that are the same.
    parting: tuple[Piece, Piece] | None  # The first two that differ. None if one request starts with all of the other.


def _parts(record: Record) -> Iterator[Piece | _Run]:
    for part in record.request.parts:
        if isinstance(part, Excerpt):
            yield from (_Run(part.totals, start, end) for start, end in part.runs() if start < end)
        else:
            yield part


def _first(part: Piece | _Run) -> Piece:
    return part.totals.pieces[part.start] if isinstance(part, _Run) else part


def _after(part: Piece | _Run, messages: int, following: Iterator[Piece | _Run]) -> Piece | _Run | None:
    if isinstance(part, _Run) and part.start + messages < part.end:
        return _Run(part.totals, part.start + messages, part.end)
    return next(following, None)


def shared_start(before: Record, after: Record) -> Shared:
    old_parts, new_parts, tokens = _parts(before), _parts(after), 0
    old, new = next(old_parts, None), next(new_parts, None)
    while old and new:
        if isinstance(old, _Run) and isinstance(new, _Run) and (old.totals, old.start) == (new.totals, new.start):
            shorter = old if old.end < new.end else new
            messages, tokens = shorter.end - shorter.start, tokens + shorter.tokens
        else:
            one, other = _first(old), _first(new)
            if one.message is not other.message and one.message != other.message:
                return Shared(tokens, (one, other))
            messages, tokens = 1, tokens + other.tokens
        old, new = _after(old, messages, old_parts), _after(new, messages, new_parts)
    return Shared(tokens, None)


def breakpoints(record: Record) -> set[int]:
    """A careful caller marks the end of the system prompt, of the documents, of the history and of the request.

    Each is given as the tokens of the messages before it.
    """
    turn, tokens, documents_end, history_end = record.turn, 0, 0, 0
    for part in record.request.contents:
        if isinstance(part, Excerpt):
            if part.start < turn.start and (earlier := part._replace(end=min(part.end, turn.start)).tokens):
                history_end = tokens + earlier
        elif isinstance(part, Brought):
            if part.stored and part.stored[0].source == "document":
                documents_end = tokens + part.tokens
        elif part.source == "document":  # In a request that was clipped, each message stands alone.
            documents_end = tokens + part.tokens
        elif part.source == "chat" and part.turn != turn.number:
            history_end = tokens + part.tokens
        tokens += part.tokens
    return {0, sum(piece.tokens for piece in record.pinned), documents_end, history_end, tokens}
