"""The survival map: each tracked fact's state at each turn, for each product."""

from itertools import groupby
from typing import NamedTuple

from mostrador.charts.chart import CLEAR, STATE_PAINT, Chart, Json, axis, bar, frame, label, plain
from mostrador.charts.timeline import turn_axis, turn_marks
from mostrador.facts.trail import Standing
from mostrador.findings.counter import MARKS, assumptions, fact_name
from mostrador.language.words import shorten
from mostrador.scenario import Fact
from mostrador.scene import Scene

MOST_FACTS = 6
_MOST_TARGETS = 500  # Click targets in one row.


class Row(NamedTuple):
    product: str
    fact: Fact
    states: list[Standing | None]

    def runs(self, stride: int = 1) -> list[tuple[Standing | None, int, int]]:
        """Each run of one state: the state, its first turn and its length."""
        states = [self.states[turn - turn % stride] for turn in range(len(self.states))]
        found, first = [], 1
        for state, run in groupby(states):
            found.append((state, first, length := len(list(run))))
            first += length
        return found


def rows(scene: Scene, *, own: bool = True) -> list[Row]:
    comparison = scene.comparison
    facts = list(comparison.facts[:MOST_FACTS])
    if scene.fact and scene.fact not in facts:
        facts[-1] = scene.fact
    products = scene.products if own else scene.columns
    return [Row(product, fact, comparison.standings(fact, product)) for product in products for fact in facts]


def survival_finding(scene: Scene, found: list[Row]) -> str:
    lost = [
        (first, row)
        for row in found
        for state, first, _ in row.runs()
        if state == "gone" and not scene.comparison.correction(row.fact, scene.comparison.turn_count)
    ]
    if not lost:
        return scene.words("survival.none_lost")
    turn, row = min(lost, key=lambda loss: (loss[1].fact != scene.fact, loss[0]))
    return scene.words(
        "survival.finding",
        fact=shorten(row.fact.label or row.fact.text, 44),
        turn=turn,
        product=scene.name(row.product),
    )


def survival_chart(scene: Scene) -> Chart:
    words, found, last = scene.words, rows(scene, own=not scene.view.present), scene.comparison.turn_count
    places: list[float] = []
    headings: list[Json] = []
    for before, row in zip((None, *found), found, strict=False):
        opens = not before or before.product != row.product
        places.append((places[-1] if places else 0) + (2.2 if opens else 1))
        if opens:
            headings.append(label(f"<b>{plain(scene.name(row.product))}</b>", 0.5, places[-1] - 1.05, xanchor="left"))
    runs = [(y, *run) for y, row in zip(places, found, strict=True) for run in row.runs()]
    data = []
    for state in STATE_PAINT:
        if own := [(y, first, length) for y, run_state, first, length in runs if run_state == state]:
            name = f"{MARKS[state]} {words(f'standing.{state}')}"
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
            "y": [y for y in places for _ in turns],
            "marker": {"color": CLEAR, "size": 18, "symbol": "square"},
            "hovertemplate": f"{words('word.turn')} %{{x}}<extra></extra>",
        }
    )
    labels = [f"{plain(fact_name(row.fact, words, 20))}  " for row in found]
    layout = frame(
        words.language,
        barmode="overlay",
        annotations=headings,
        shapes=turn_marks(scene),
        uniformtext={"mode": "hide", "minsize": 8},
        hovermode="closest",
        hoverdistance=60,
        xaxis=turn_axis(scene),
        yaxis=axis(tickvals=places, ticktext=labels, range=[max(places, default=0) + 0.7, 0.5], showgrid=False),
    )
    table = [["product", "fact", "state", "first_turn", "last_turn"]] + [
        [row.product, row.fact.text, state, str(first), str(first + length - 1)]
        for row in found
        for state, first, length in row.runs()
        if state
    ]
    return Chart(
        survival_finding(scene, found),
        assumptions(scene),
        data,
        layout,
        table,
        int(90 + 25 * max(places, default=0)),
    )
