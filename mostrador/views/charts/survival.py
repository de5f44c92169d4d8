"""The survival map: each tracked fact's state at each turn, for each product."""

from itertools import groupby
from typing import NamedTuple

from mostrador.analysis.facts.tracking import Status
from mostrador.language.text import shorten
from mostrador.scenario import Fact
from mostrador.views.charts.chart import CLEAR, STATE_PAINT, Chart, Json, axis, bar, frame, label, plain
from mostrador.views.charts.timeline import turn_axis, turn_marks
from mostrador.views.findings.counter import MARKS, assumptions
from mostrador.views.report import Report

MOST_FACTS = 6
_MOST_TARGETS = 500  # Click targets in one row.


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
    facts = list(report.followed[:MOST_FACTS])
    if report.fact and report.fact not in facts:
        facts[-1] = report.fact
    products = report.products if own else report.columns
    return [Row(product, fact, report.facts.statuses(fact, product)) for product in products for fact in facts]


def survival_finding(report: Report, found: list[Row]) -> str:
    lost = [
        (first, row)
        for row in found
        for state, first, _ in row.runs()
        if state == "gone" and not report.facts.replaced_by(row.fact, report.turn_count)
    ]
    if not lost:
        return report.tr("survival.none_lost")
    turn, row = min(lost, key=lambda loss: (loss[1].fact != report.fact, loss[0]))
    return report.tr(
        "survival.finding",
        fact=shorten(report.label(row.fact), 44),
        turn=turn,
        product=report.name(row.product),
    )


def survival_chart(report: Report) -> Chart:
    tr, found, last = report.tr, rows(report, own=not report.view.present), report.turn_count
    heights: list[float] = []
    headings: list[Json] = []
    for before, row in zip((None, *found), found, strict=False):
        opens = not before or before.product != row.product
        heights.append((heights[-1] if heights else 0) + (2.2 if opens else 1))
        if opens:
            headings.append(label(f"<b>{plain(report.name(row.product))}</b>", 0.5, heights[-1] - 1.05, xanchor="left"))
    runs = [(y, *run) for y, row in zip(heights, found, strict=True) for run in row.runs()]
    data = []
    for state in STATE_PAINT:
        if own := [(y, first, length) for y, run_state, first, length in runs if run_state == state]:
            name = f"{MARKS[state]} {tr(f'status.{state}')}"
            data.append(
                bar(
                    name,
                    STATE_PAINT[state],
                    orientation="h",
                    width=0.86,
                    hoverinfo="skip",
                    y=[y for y, _, _ in own],
                    base=[first - 0.5 for _, first, _ in own],
                    x=[length for _, _, length in own],
                    text=[name if length > last / 6 else MARKS[state] for _, _, length in own],
                )
            )
    turns = list(range(1, last + 1, -(-last // _MOST_TARGETS)))
    data.append(
        {
            "type": "scatter",
            "mode": "markers",
            "showlegend": False,
            "x": turns * len(found),
            "y": [y for y in heights for _ in turns],
            "marker": {"color": CLEAR, "size": 18, "symbol": "square"},
            "hovertemplate": f"{tr('word.turn')} %{{x}}<extra></extra>",
        }
    )
    labels = [f"{plain(shorten(report.label(row.fact), 34))}  " for row in found]
    layout = frame(
        tr.language,
        barmode="overlay",
        annotations=headings,
        shapes=turn_marks(report),
        uniformtext={"mode": "hide", "minsize": 8},
        hovermode="closest",
        hoverdistance=60,
        xaxis=turn_axis(report),
        yaxis=axis(tickvals=heights, ticktext=labels, range=[max(heights, default=0) + 0.7, 0.5], showgrid=False),
    )
    table = [["product", "fact", "state", "first_turn", "last_turn"]] + [
        [row.product, row.fact.text, state, str(first), str(first + length - 1)]
        for row in found
        for state, first, length in row.runs()
        if state
    ]
    return Chart(
        survival_finding(report, found),
        assumptions(report),
        data,
        layout,
        table,
        int(90 + 25 * max(heights, default=0)),
    )
