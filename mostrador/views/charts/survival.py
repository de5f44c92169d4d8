"""The survival map: each tracked fact's state at each turn, for each product."""

from itertools import groupby
from typing import NamedTuple

from mostrador.analysis.facts.tracking import Status
from mostrador.language.text import shorten
from mostrador.scenario import Fact
from mostrador.views.charts import drawing
from mostrador.views.charts.chart import (
    CLEAR,
    MUTED,
    STATE_PAINT,
    Chart,
    Json,
    axis,
    bar,
    frame,
    hover,
    label,
    styled,
)
from mostrador.views.charts.drawing import HEIGHT, SIDE, WIDTH, Box, Drawing, Mark, Run, Text
from mostrador.views.charts.timeline import turn_axis, turn_marks
from mostrador.views.findings.counter import MARKS
from mostrador.views.report import Report

MOST_FACTS = 6
_MOST_TARGETS = 2000  # Past this, a turn is much thinner than a pixel, and a click's target spans several.


class Row(NamedTuple):
    product: str
    fact: Fact
    states: list[Status | None]

    def runs(self, stride: int = 1) -> list[tuple[Status | None, int, int]]:
        """Each run of one state: the state, its first turn and its length."""
        states = [self.states[turn - turn % stride] for turn in range(len(self.states))]
        found, first = [], 1
        for state, run in groupby(states):
            found.append((state, first, length := len(list(run))))
            first += length
        return found


def rows(report: Report, *, own: bool = True) -> list[Row]:
    """The chosen fact comes first. The user's own settings get a row only where they repeat no product."""
    facts = sorted(report.facts.followed, key=lambda fact: fact != report.fact)[:MOST_FACTS]
    products = report.distinct_products if own else report.columns
    return [Row(product, fact, report.statuses(fact, product)) for fact in facts for product in products]


def _state_name(report: Report, state: Status) -> str:
    return f"{MARKS[state]} {report.tr(f'status.{state}')}"


def _turn_numbers(report: Report, plot: Box) -> list[Mark]:
    """Each number stands under the middle of its turn."""
    last, y = report.results.turn_count, plot.y + plot.height + 22
    step = next(
        step for power in range(7) for unit in (1, 2, 5) if last / (step := unit * 10**power) <= 20 - 10 * (last > 99)
    )
    marks: list[Mark] = [Text([Run(report.tr("word.turn"))], plot.x - 30, y, 24, "right")]
    for turn in range(step, last + 1, step):
        marks.append(Text([Run(report.tr.number(turn))], plot.x + plot.width * (turn - 0.5) / last, y, 24, "center"))
    return marks


def survival_drawing(report: Report, title: str, found: list[Row]) -> Drawing:
    states = [state for state in STATE_PAINT if any(state in row.states for row in found)]
    entries = drawing.key([(STATE_PAINT[state].fill, _state_name(report, state)) for state in states])
    legend = drawing.paragraph(entries, SIDE, drawing.bottom_of(drawing.heading(title)) + 12, 26, WIDTH - 2 * SIDE, 1)
    top = drawing.bottom_of(legend) + 20
    band = min((HEIGHT - 130 - top) / max(len(found), 1), 110)
    plot = Box(760, top, WIDTH - SIDE - 760, band * len(found))
    size, per_turn = min(int(band * 0.72), 28), plot.width / report.results.turn_count
    marks = [*legend, *_turn_numbers(report, plot)]
    for index, row in enumerate(found):
        y = top + band * index
        if not index or found[index - 1].fact != row.fact:
            marks.append(Box(SIDE, y - 1, WIDTH - 2 * SIDE, 2, MUTED))
            name = [Run(shorten(report.facts.label(row.fact), 60), bold=True)]
            marks += drawing.paragraph(name, SIDE, y + 6, size, 420, 2)
        (product,) = drawing.paragraph([Run(report.name(row.product))], plot.x - 14, y, size, 250, 1)
        marks.append(product._replace(y=y + band / 2, anchor="right"))
        for state, first, length in row.runs(-(-report.results.turn_count // 1000)):
            if state:
                left, width, paint = plot.x + per_turn * (first - 1), per_turn * length, STATE_PAINT[state]
                marks.append(Box(left, y + band * 0.1, width, band * 0.8, paint.fill, charted=True))
                names = ([Run(text, paint.text)] for text in (_state_name(report, state), MARKS[state]))
                if fitting := next((runs for runs in names if drawing.width_of(runs, size) < width), None):
                    marks.append(Text(fitting, left + width / 2, y + band / 2, size - 2, "center"))
    return Drawing(marks, plot, 0.8)


def survival_finding(report: Report, found: list[Row]) -> str:
    lost = [
        (first, row)
        for row in found
        for state, first, _ in row.runs()
        if state == "gone" and not report.facts.replaced_by(row.fact, report.results.turn_count)
    ]
    if not lost:
        return report.tr("survival.none_lost")
    turn, row = min(lost, key=lambda loss: (loss[1].fact != report.fact, loss[0]))
    return report.tr(
        "survival.finding",
        fact=shorten(report.facts.label(row.fact), 44),
        turn=turn,
        product=report.name(row.product),
    )


def _marks_between_headings(report: Report, found: list[Row], heights: list[float]) -> list[Json]:
    """The upright lines cross each fact's rows, and leave its heading clear."""
    shapes: list[Json] = []
    for _, group in groupby(zip(found, heights, strict=True), key=lambda pair: pair[0].fact):
        ys = [y for _, y in group]
        span: Json = {"yref": "y", "y0": ys[0] - 0.55, "y1": ys[-1] + 0.55}
        if shapes:
            span["showlegend"] = False
        shapes += [mark | span for mark in turn_marks(report)]
    return shapes


def survival_chart(report: Report) -> Chart:
    tr, found, last = report.tr, rows(report, own=not report.view.present), report.results.turn_count
    heights: list[float] = []
    headings: list[Json] = []
    for before, row in zip((None, *found), found, strict=False):
        opens = not before or before.fact != row.fact
        heights.append((heights[-1] if heights else 0) + (2.2 if opens else 1))
        if opens:
            heading = styled(Run(shorten(report.facts.label(row.fact), 34), bold=True))
            headings.append(label(heading, 0.5, heights[-1] - 1.05, xanchor="left"))
    runs = [(y, *run) for y, row in zip(heights, found, strict=True) for run in row.runs()]
    data = []
    for state in STATE_PAINT:
        if own := [(y, first, length) for y, run_state, first, length in runs if run_state == state]:
            name = _state_name(report, state)
            data.append(
                bar(
                    name,
                    STATE_PAINT[state],
                    orientation="h",
                    width=0.86,
                    hoverinfo="skip",
                    unselected={"marker": {"opacity": 1}, "textfont": {"color": STATE_PAINT[state].text}},
                    y=[y for y, _, _ in own],
                    base=[first - 0.5 for _, first, _ in own],
                    x=[length for _, _, length in own],
                    text=[name if length >= last / 4 else MARKS[state] for _, _, length in own],
                )
            )
    # A click lands on a clear column as wide as its turn. Markers would overlap on a phone, and the earlier would win.
    stride, depth = -(-last // _MOST_TARGETS), max(heights, default=0) + 0.7
    turns = list(range(1, last + 1, stride))
    data.append(
        {
            "type": "bar",
            "showlegend": False,
            "x": turns,
            "y": [depth] * len(turns),
            "width": stride,
            "marker": {"color": CLEAR, "line": {"width": 0}},
            "hovertemplate": hover(f"{tr('word.turn')} %{{x}}"),
        }
    )
    labels = [f"{report.name(row.product)}  " for row in found]
    layout = frame(
        tr.language,
        barmode="overlay",
        annotations=headings,
        shapes=_marks_between_headings(report, found, heights),
        uniformtext={"mode": "hide", "minsize": 11},
        hovermode="closest",
        xaxis=turn_axis(report),
        yaxis=axis(tickvals=heights, ticktext=labels, range=[depth, 0.5], showgrid=False),
    )
    table = [["product", "fact", "state", "first_turn", "last_turn"]] + [
        [row.product, row.fact.text, state, str(first), str(first + length - 1)]
        for row in found
        for state, first, length in row.runs()
        if state
    ]
    title = survival_finding(report, found)
    return Chart(
        title,
        report.assumptions,
        data,
        layout,
        table,
        int(90 + 25 * max(heights, default=0)),
        draw=lambda: survival_drawing(report, title, found),
    )
