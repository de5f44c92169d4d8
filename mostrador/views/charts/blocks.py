"""The counter on a slide: a block for each message, the pile left off, the facts' pins and each product's line."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mostrador.counting.layers import LAYERS, Layer, Piece
from mostrador.engine.record import Record
from mostrador.language.text import shorten
from mostrador.views.charts.chart import CACHED_PAINT, GONE, INK, LAYER_PAINT, MUTED, SUMMARY_PAINT, Paint
from mostrador.views.charts.drawing import (
    HEIGHT,
    SIDE,
    WIDTH,
    Badge,
    Box,
    Drawing,
    Mark,
    Run,
    Text,
    bottom_of,
    heading,
    key,
    paragraph,
    width_of,
)
from mostrador.views.picture.story import MOST_PINS, Pin, Story
from mostrador.views.report import Report

PILE, GAP_COLOR = "#c9ccd3", "#ffffff"
_USERS_HISTORY = "#3d97cb"
_VERDICT_COLORS = {"gone": GONE, "stale": "#b06f00", "summarized": "#1f83c0"}
_MOST_PILE = 0.4  # Of the scale. A larger pile is squeezed into this, with a break.
_THINNEST, _PIN, _PILE_GAP = 7, 40, 12  # In pixels.


class Segment(NamedTuple):
    name: str  # A layer, or "summary", which is part of history.
    layer: Layer
    tokens: int
    paint: Paint


def segments(record: Record) -> Iterator[Segment]:
    """Every segment, empty ones included."""
    for layer, tokens in zip(LAYERS, record.layers, strict=True):
        if layer == "history":
            yield Segment("summary", layer, record.summary_tokens, SUMMARY_PAINT)
            tokens -= record.summary_tokens
        yield Segment(layer, layer, tokens, LAYER_PAINT[layer])


def scale(report: Report, product: str) -> int:
    """One scale for all the bars of the report that have this product's window."""
    window = report.window(product)
    used = max(report.record(each).total for each in report.products if report.window(each) == window)
    return used if report.view.zoom else max(used, window)


class _Bar:
    """One product's bar. Drawing it notes where each block lies, so that the pins can find theirs."""

    def __init__(self, report: Report, product: str, area: Box) -> None:
        self._report, self._record, self._area = report, report.record(product), area
        self._scale, self._window = scale(report, product), report.window(product)
        self._per_token = area.width / self._scale
        self._middle = area.y + area.height / 2
        self._centers: dict[tuple[str, int | None], float] = {}
        said = self._record.chat.pieces[: self._record.turn.end]
        self._kept = [p for p in said if self._record.holds(p.position) and p.position != self._record.turn.question]
        self._left_off = [piece for piece in said if not self._record.holds(piece.position)]

    def _blocks(self, kind: str, pieces: Sequence[Piece], left: float, width: float, fill: str) -> Iterator[Box]:
        """Divides a stretch among its pieces. Those too thin to see are merged."""
        area, tokens = self._area, sum(piece.tokens for piece in pieces) or 1
        yield Box(left, area.y, width, area.height, fill, charted=fill != PILE)
        start = end = left
        for piece in pieces:
            before, end = end, end + width * piece.tokens / tokens
            self._centers[kind, piece.position] = (before + end) / 2
            if end - start >= _THINNEST:
                if fill == LAYER_PAINT["history"].fill and piece.message.role == "user" and start == before:
                    yield Box(start, area.y, end - start, area.height, _USERS_HISTORY)
                if start > left:
                    yield Box(start - 1, area.y, 2, area.height, GAP_COLOR)
                start = end

    def pile(self) -> Iterator[Mark]:
        if not (tokens := self._record.left_off_tokens):
            return
        area, most = self._area, _MOST_PILE * self._scale
        width = max(min(tokens, most) * self._per_token, 3)
        left = area.x - _PILE_GAP - width
        yield from self._blocks("message", self._left_off, left, width, PILE)
        if tokens > most:
            middle = left + width / 2
            yield Box(middle - 14, area.y, 28, area.height, GAP_COLOR)
            yield Text([Run("//", MUTED, bold=True)], middle, area.y + 15, 22, "center")

    def layers(self) -> Iterator[Mark]:
        left, pinned = self._area.x, []
        for segment in (each for each in segments(self._record) if each.tokens):
            width = segment.tokens * self._per_token
            brought = {"memory": self._record.memory.pieces, "retrieval": self._record.retrieval.pieces}
            pieces = brought.get(segment.name) or [piece for piece in self._kept if piece.layer == segment.name]
            kind = segment.name if segment.name in brought else "message"
            yield from self._blocks(kind, pieces, left, width, segment.paint.fill)
            self._centers[segment.name, None] = left + width / 2
            name = [Run(self._report.tr(f"layer.{segment.name}"), segment.paint.text)]
            if segment.name == "reply" and width_of(name, 24) < width:
                pinned.append(Text(name, left + width / 2, self._middle, 24, "center"))
            left += width
        yield from pinned

    def window(self, cached: int) -> Iterator[Box]:
        area, window = self._area, self._window
        width = min(window * self._per_token, area.width)
        if cached:
            yield Box(
                area.x, area.y + area.height * 0.8, cached * self._per_token, area.height * 0.2, CACHED_PAINT.fill
            )
        yield Box(area.x - 3, area.y - 5, width + 3, area.height + 10, outline=MUTED)
        if window <= self._scale:
            yield Box(area.x + width - 2, area.y - 9, 5, area.height + 18, GONE)

    def pins(self, pins: Sequence[Pin]) -> list[Badge]:
        """Pins that would cover each other stand side by side, and stay on their own side of the counter's edge."""
        centers, edge = self._centers, self._area.x
        fallback = centers.get(("question", None), edge)
        wanted = sorted((centers.get((p.on, p.index), centers.get((p.on, None), fallback)), p) for p in pins)
        badges = []
        for low, high in ((0.0, edge - _PILE_GAP), (edge - _PILE_GAP, edge + self._area.width + 1)):
            side = [(x, pin) for x, pin in wanted if low <= x < high]
            last = max(low + _PILE_GAP, SIDE) - _PIN / 2
            for index, (x, pin) in enumerate(side):
                last = min(max(x, last + _PIN), high - _PIN * (len(side) - index - 0.5))
                gone = pin.status == "gone"
                badges.append(Badge(pin.number, last, self._middle, GONE if gone else INK, square=gone))
        return badges


def _facts(report: Report, top: float) -> tuple[list[Mark], float]:
    """What each pin stands for, in three columns, and where they end."""
    marks: list[Mark] = []
    column, end = (WIDTH - 2 * SIDE) / 3, top
    for index, fact in enumerate(report.facts.followed[:MOST_PINS]):
        x, y = SIDE + column * (index % 3), top + 42 * (index // 3)
        (line,) = paragraph([Run(shorten(report.facts.label(fact), 44))], x + 42, y, 26, column - 46, 1)
        marks += [Badge(index + 1, x + 16, y + 18, INK, 32), line._replace(y=y + 18)]
        end = y + 42
    return marks, end


def _line(report: Report, product: str, story: Story, bottom: float) -> Iterator[Mark]:
    line = story.line(report.step)
    runs = [
        Run(f"{report.name(product)}: ", bold=True),
        Run(report.tr("export.quoted", text=line.label) + " " if line.label else ""),
        Run(f"{line.verdict} " if line.verdict else "", _VERDICT_COLORS.get(line.status or "", ""), bold=True),
        Run(line.text),
    ]
    indent = 48 if line.number else 0
    lines = paragraph(runs, SIDE + indent, 0, 28, WIDTH - 2 * SIDE - indent, 2)
    lines = [each._replace(y=each.y + bottom - bottom_of(lines)) for each in lines]
    if line.number:
        gone = line.status == "gone"
        yield Badge(line.number, SIDE + 18, lines[0].y, GONE if gone else INK, 34, square=gone)
    yield from lines


def _legend(report: Report, product: str, cached: int, top: float) -> list[Text]:
    """The bar in words, from left to right. A narrow segment would otherwise have only its color."""
    tr, record = report.tr, report.record(product)
    entries = [
        (PILE, tr("chart.off"), record.left_off_tokens),
        *((each.paint.fill, tr(f"layer.{each.name}"), each.tokens) for each in segments(record)),
        (CACHED_PAINT.fill, tr("chart.cached"), cached),
    ]
    named = [(color, f"{name} {tr.number(tokens)}") for color, name, tokens in entries if tokens]
    runs = key([*named, (GONE, tr("chart.window", n=report.window(product)))])
    return paragraph(runs, SIDE, top, 24, WIDTH - 2 * SIDE, 1)


def counters(report: Report, title: str, products: Sequence[str], *, cache: bool = False) -> Drawing:
    marks, top = _facts(report, bottom_of(heading(title)) + 16)
    pile = min(max(report.record(product).left_off_tokens / scale(report, product) for product in products), _MOST_PILE)
    left = SIDE + (max((WIDTH - 2 * SIDE) * pile / (1 + pile) + _PILE_GAP, 4 * _PIN) if pile else 0)
    plot = Box(left, top + 22, WIDTH - SIDE - left, HEIGHT - 56 - top - 22)
    band = plot.height / len(products)
    height = min(band - 138, 440)
    for index, product in enumerate(products):
        area = plot._replace(y=plot.y + band * (index + 0.5) - height / 2, height=height)
        bar, story = _Bar(report, product, area), Story(report, product)
        cached = report.results.cached_tokens(product, report.record(product)) if cache else 0
        marks += [*bar.pile(), *bar.layers(), *bar.window(cached), *bar.pins(story.pins(report.step))]
        marks += [*_line(report, product, story, area.y - 14), *_legend(report, product, cached, area.y + height + 11)]
    return Drawing(marks, plot, height / band)
