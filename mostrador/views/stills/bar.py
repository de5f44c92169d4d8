"""Where each block of a counter lies, in tokens from the window's left edge. A test holds `bar.js` to the same."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mostrador.counting.layers import Piece
from mostrador.engine.record import Record
from mostrador.views.picture.frames import MOST_BROUGHT, PILE, PILE_TO_SCALE
from mostrador.views.picture.story import Pin
from mostrador.views.report import Report
from mostrador.views.segments import Segment, segments

OFF = "off"
_THINNEST_SHARE = 0.05


class Block(NamedTuple):
    segment: str  # Or `OFF`, in the pile, which lies below zero.
    x: float
    width: float
    piece: Piece | None  # None for what no message, memory or passage accounts for.


def scale(report: Report, product: str, beside: Sequence[str]) -> int:
    """The tokens that a bar's full width stands for. Bars of one window share a scale."""
    window = report.window(product)
    used = max(report.record(each).total for each in beside if report.window(each) == window)
    return drawn_size(report, used, window)


def drawn_size(report: Report, used: int, window: int) -> int:
    """The window, unless what is used would be too thin to see in it. An image cannot be zoomed."""
    return used if report.view.zoom or used < window * _THINNEST_SHARE else max(used, window)


def bend(record: Record, scale: int) -> float | None:
    """How deep the pile stays to scale, if the rest of it has to be squeezed."""
    return PILE_TO_SCALE * scale if record.left_off_tokens > PILE * scale else None


def lay_out(record: Record, scale: int) -> list[Block]:
    kept: list[Piece] = []
    off: list[Piece] = []
    for run in record.runs():
        (off if run.removal else kept).extend(record.chat.pieces[run.start : run.end])
    blocks, x = list(_pile(record, off, scale)), 0.0
    for segment in segments(record):
        for piece, tokens in _shares(record, segment, kept) if segment.tokens else ():
            blocks.append(Block(segment.name, x, tokens, piece))
            x += tokens
    return blocks


def _shares(record: Record, segment: Segment, kept: Sequence[Piece]) -> Sequence[tuple[Piece | None, float]]:
    """They add up to the segment's tokens."""
    pieces = [piece for piece in kept if segment.name == ("question" if piece is record.turn.asked else piece.layer)]
    if brought := {"memory": record.memory, "retrieval": record.retrieval}.get(segment.name):
        pieces += brought.pieces if len(brought.indexes) <= MOST_BROUGHT else ()
    counted = sum(piece.tokens for piece in pieces)
    if counted < segment.tokens and not (segment.name == "question" and pieces):
        return [*((piece, piece.tokens) for piece in pieces), (None, segment.tokens - counted)]
    return [(piece, piece.tokens * segment.tokens / counted) for piece in pieces]


def _pile(record: Record, off: Sequence[Piece], scale: int) -> Iterator[Block]:
    """Less than its messages means that stubs of them stay, and more that the system prompt is in it too."""
    total, counted, knee = record.left_off_tokens, sum(piece.tokens for piece in off), bend(record, scale)

    def drawn_at(depth: float) -> float:
        return -(knee + (depth - knee) * (PILE * scale - knee) / (total - knee) if knee and depth > knee else depth)

    shares: list[tuple[Piece | None, float]] = [(None, total - counted)] if total > counted else []
    shares += [(piece, piece.tokens * min(total / counted, 1)) for piece in off]
    depth = float(total)
    for piece, tokens in shares:
        yield Block(OFF, drawn_at(depth), drawn_at(depth - tokens) - drawn_at(depth), piece)
        depth -= tokens


def pinned(pin: Pin, blocks: Sequence[Block]) -> Block | None:
    """The block of a pin's message, memory or passage, or else the first of its segment."""
    source = "chat" if pin.on == "message" else pin.on
    own = (b for b in blocks if b.piece and (b.piece.source, b.piece.position) == (source, pin.index))
    return next(own, None) or next((block for block in blocks if block.segment == pin.on), None)
