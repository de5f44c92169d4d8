"""The counter as a stacked bar: what was left off to its left, and the window's edge to its right."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from mostrador.counting.layers import LAYERS
from mostrador.engine.products import OWN
from mostrador.views.charts.blocks import counters, scale
from mostrador.views.charts.blocks import segments as segments
from mostrador.views.charts.chart import (
    ALARM,
    ANSWER_PAINT,
    CACHED_PAINT,
    CLEAR,
    MUTED,
    SUMMARY_PAINT,
    Chart,
    Json,
    Paint,
    Table,
    bar,
    frame,
    label,
    lines,
)
from mostrador.views.findings.cost import cached_finding
from mostrador.views.picture.story import Story
from mostrador.views.report import Report

_GUTTER = 0.16  # Of the scale, for the box of what was left off. That can dwarf the window, so it is not to scale.
_GAP = 0.06  # Of the gutter.


def turn_table(report: Report, products: Sequence[str], turns: Sequence[int]) -> Table:
    """The summary is the part of history that it follows, so the layers alone add up to the total."""
    after = LAYERS.index("history") + 1
    layers = [*LAYERS[:after], "summary", *LAYERS[after:-1]]
    rows: list[list[object]] = [
        ["product", "turn", *layers, "prompt_tokens", "fits", "left_off", "window", "tokenizer", LAYERS[-1]]
    ]
    for product in products:
        for record in (
            report.record(product) if len(turns) == 1 else report.replay(product).at(turn) for turn in turns
        ):
            rows.append(
                [
                    product,
                    record.turn.number,
                    *record.layers[:after],
                    record.summary_tokens,
                    *record.layers[after:-1],
                    record.prompt_tokens,
                    record.fits,
                    record.left_off_tokens,
                    report.window(product),
                    report.settings.tokenizer,
                    record.layers.unlogged,
                ]
            )
    return rows


class _Row(NamedTuple):
    """One product's bar, and where it lies."""

    report: Report
    product: str
    y: int
    thickness: float
    size: int
    gutter: float

    def _bar(self, name: str, paint: Paint, start: float, tokens: int, **trace: object) -> Json:
        hover = self.report.tr("chart.tokens_of", name=name, n=tokens)
        geometry = {"orientation": "h", "x": [tokens], "base": [start], "y": [self.y], "width": self.thickness}
        return bar(name, paint, hoverinfo="text", hovertext=[hover]) | geometry | trace

    def traces(self, *, cache: bool) -> Iterator[Json]:
        tr, record, start = self.report.tr, self.report.record(self.product), 0
        for segment in segments(record):
            if segment.tokens:
                name = tr(f"layer.{segment.name}")
                yield self._bar(name, segment.paint, start, segment.tokens, text=[name], meta=segment.layer)
                start += segment.tokens
        if left_off := record.left_off_tokens:
            outline = {"color": "rgba(132,138,150,0.14)", "line": {"color": MUTED, "width": 1}}
            box = {"x": [self.gutter], "width": max(self.thickness, 0.5), "marker": outline}  # Its label has two lines.
            yield self._bar(tr("chart.left_off"), Paint(CLEAR), -self.gutter * (1 + _GAP), left_off, **box)
        strip = {"y": [self.y + self.thickness * 0.41], "width": self.thickness * 0.18}
        if record.sent and (used := min(record.answer_tokens or 0, record.layers.reply)):
            yield self._bar(tr("chart.answer"), ANSWER_PAINT, start - record.layers.reply, used, **strip)
        if cache and (cached := self.report.results.cached_tokens(self.product, record)):
            yield self._bar(tr("chart.cached"), CACHED_PAINT, 0, cached, **strip)

    def _shape(self, kind: str, left: int, right: int, reach: float = 0, **style: object) -> Json:
        half = self.thickness / 2 + reach
        return {"type": kind, "x0": left, "x1": right, "y0": self.y - half, "y1": self.y + half, **style}

    def shapes(self) -> Iterator[Json]:
        """The empty counter, any overflow, and the window's edge."""
        window, total = self.report.window(self.product), self.report.record(self.product).total
        yield self._shape("rect", 0, min(window, self.size), layer="below", line={"color": MUTED, "width": 1})
        if total > window:
            yield self._shape(
                "rect", window, total, fillcolor="rgba(229,72,77,0.3)", line={"color": ALARM, "dash": "dot"}
            )
        if window <= self.size:
            yield self._shape("line", window, window, 0.06, line={"color": ALARM, "width": 3})

    def labels(self) -> Iterator[Json]:
        """As annotations, which take the theme's text color."""
        report, product = self.report, self.product
        left_off = report.record(product).left_off_tokens
        if left_off:
            middle = -self.gutter * (0.5 + _GAP)
            yield label(lines(report.tr("chart.off"), report.tr.number(left_off)), middle, self.y)


def bars(report: Report, products: Sequence[str], *, cache: bool = False) -> tuple[list[Json], Json]:
    """One bar of totals a product, for a page. A slide has the blocks."""
    size = max(scale(report, product) for product in products)
    # The gutter stays once anything is ever lost, so that the bars hold still while the turn moves.
    gutter = size * _GUTTER if any(report.replay(p).first_loss for p in report.products) else 0
    rows = [_Row(report, product, y, 0.86, size, gutter) for y, product in enumerate(products)]
    data, named = [], set()
    for trace in (trace for row in rows for trace in row.traces(cache=cache)):
        data.append(trace | {"showlegend": trace["name"] not in named, "legendrank": _legend_rank(trace)})
        named.add(trace["name"])
    labels = [each for row in rows for each in row.labels()]
    hidden = {"visible": False, "fixedrange": True}
    layout = frame(
        report.tr.language,
        barmode="overlay",
        showlegend=False,
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        xaxis=hidden | {"range": [-gutter * (1 + _GAP) - size * 0.005, size * 1.006]},
        yaxis=hidden | {"range": [len(rows) - 0.5, -0.5]},
        shapes=[shape for row in rows for shape in row.shapes()],
        annotations=labels,
    )
    return data, layout


def _legend_rank(trace: Json) -> int:
    if "meta" not in trace:
        return 2 * len(LAYERS)
    return 2 * LAYERS.index(trace["meta"]) - int(
        trace["marker"]["color"] == SUMMARY_PAINT.fill
    )  # The summary leads its layer.


def _chart(report: Report, title: str, products: Sequence[str], *, cache: bool = False) -> Chart:
    data, layout = bars(report, products, cache=cache)
    return Chart(
        title,
        report.assumptions,
        data,
        layout,
        turn_table(report, products, [report.turn]),
        products=products,
        cache=cache,
        draw=lambda: counters(report, title, products, cache=cache),
    )


def counter_chart(report: Report) -> Chart:
    story = Story(report, OWN)
    return _chart(report, story.headline(report.step), [OWN])


def products_chart(report: Report) -> Chart:
    return _chart(report, report.finding, report.columns)


def cached_chart(report: Report) -> Chart:
    cached = report.results.cached_tokens(report.product, report.record(report.product))
    chart = _chart(report, cached_finding(report), [report.product], cache=True)
    header, row = chart.table
    return replace(chart, table=[[*header, "cached_tokens"], [*row, cached]])
