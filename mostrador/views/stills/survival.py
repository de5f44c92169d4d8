"""The survival map: each followed fact's state at each step, for each product."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, zip_longest
from typing import NamedTuple

from mostrador.analysis.facts.tracking import Status
from mostrador.language.text import shorten
from mostrador.scenario import Fact
from mostrador.views.findings.counter import MARKS
from mostrador.views.paint import MUTED, STATE_PAINT
from mostrador.views.report import Report
from mostrador.views.stills import drawing
from mostrador.views.stills.drawing import HEIGHT, SIDE, WIDTH, Bars, Box, Mark, Run, Series, Text, paragraph
from mostrador.views.stills.svg import Still, to_svg

MOST_FACTS = 6
_MOST_RUNS = 250  # In a row. A PowerPoint chart holds at most 255 series.


class Row(NamedTuple):
    product: str
    fact: Fact
    states: Sequence[Status | None]

    def runs(self, most: int | None = None) -> list[tuple[Status | None, int, int]]:
        """Each run of one state: the state, its first step and its length. Past `most` runs, steps are sampled."""
        found, first = [], 1
        for state, run in groupby(self.states):
            found.append((state, first, length := len(list(run))))
            first += length
        if not most or len(found) <= most:
            return found
        stride = -(-len(self.states) // most)
        return self._replace(states=[self.states[at - at % stride] for at in range(len(self.states))]).runs()


def rows(report: Report, products: Sequence[str]) -> list[Row]:
    """The chosen fact comes first."""
    facts = sorted(report.facts.followed, key=lambda fact: fact != report.fact)[:MOST_FACTS]
    return [Row(product, fact, report.statuses(fact, product)) for fact in facts for product in products]


def finding(report: Report, found: Sequence[Row]) -> str:
    lost = [
        (report.timeline.steps[first - 1].turn.number, row)
        for row in found
        for state, first, _ in row.runs()
        if state == "gone" and not report.facts.replaced_by(row.fact, report.results.turn_count)
    ]
    if not lost:
        is_known = not any({"inexact", "unknown"} & {*row.states} for row in found)
        return report.tr(
            "survival.none_lost" if found and is_known else "survival.unknown" if found else "survival.none"
        )
    turn, row = min(lost, key=lambda loss: (loss[1].fact != report.fact, loss[0]))
    fact = shorten(report.facts.label(row.fact), 44)
    key = "survival.finding" if report.is_our_story else "would.go_missing"
    return report.tr(key, fact=fact, turn=turn, product=report.name(row.product), window=report.window(row.product))


def _state_name(report: Report, state: Status) -> str:
    return f"{MARKS[state]} {report.tr(f'status.{state}')}"


def _step_numbers(report: Report, plot: Box, size: int) -> Iterator[Text]:
    tr, y = report.tr, plot.y + plot.height + size
    name = tr("picture.request" if report.timeline.is_log else "word.turn")
    yield Text([Run(name)], plot.x - size * 0.6, y, size, "right")
    yield from drawing.numbers(plot._replace(y=y), len(report.timeline.steps), size, tr.number)


def _bars(report: Report, lines: Sequence[Row], plot: Box) -> Bars:
    """The nth series holds each row's nth run."""
    series = [
        Series(
            f"{report.tr('survival.run')} {number}",
            [length for _, _, length in runs],
            [STATE_PAINT[state].fill if state else "" for state, _, _ in runs],
        )
        for number, runs in enumerate(zip_longest(*(row.runs(_MOST_RUNS) for row in lines), fillvalue=(None, 0, 0)), 1)
    ]
    names = [f"{report.name(row.product)} · {shorten(report.facts.label(row.fact), 34)}" for row in lines]
    return Bars(plot, len(report.timeline.steps), 0.8, names, series)


def _lay_out(report: Report, found: Sequence[Row], area: Box, size: int) -> tuple[list[Mark], Box]:
    """The marks, no taller than the area, and where the bars lie among them."""
    steps, is_narrow = report.timeline.steps, area.width < drawing.NARROW_EMS * size
    new_chats = [before.step for before, record in pairwise(steps) if record.chat is not before.chat][:100]
    states = [state for state in STATE_PAINT if any(state in row.states for row in found)]
    entries = [(STATE_PAINT[state].fill, _state_name(report, state).replace(" ", "\xa0")) for state in states]
    key = [*drawing.key(entries), Run(f"| {report.tr('chart.new_chat')}".replace(" ", "\xa0") if new_chats else "")]
    legend = paragraph(key, area.x, area.y, size, area.width, 4 if is_narrow else 2)
    groups = [list(group) for _, group in groupby(found, lambda row: row.fact)]
    lines = [row for group in groups for row in [group[0]._replace(states=())] * is_narrow + group]
    top = drawing.bottom_of(legend) + size * 0.7
    band = min((area.y + area.height - top - 2 * size) / max(len(lines), 1), size * (1.8 if size < 20 else 4))
    size = min(int(band * 0.8), size)
    facts_width, names_width = 0 if is_narrow else area.width * 0.2, size * (8.2 if is_narrow else 12)
    plot = Box(
        area.x + facts_width + names_width, top, area.width - facts_width - names_width - size, band * len(lines)
    )
    per_step, marks = plot.width / len(steps), list[Mark](legend)
    marks += [_bars(report, lines, plot), *_step_numbers(report, plot, size)] if lines else []
    for index, row in enumerate(lines):
        y = top + band * index
        if not index or lines[index - 1].fact != row.fact:
            name = [Run(shorten(report.facts.label(row.fact), 60), bold=True)]
            marks.append(Box(area.x, y - 0.5, area.width, 1, MUTED))
            marks += paragraph(name, area.x, y + size * 0.25, size, facts_width or area.width, 1 if is_narrow else 2)
        if not row.states:
            continue
        (product,) = paragraph([Run(report.name(row.product))], plot.x - size * 0.4, y, size, names_width + size / 2, 1)
        marks.append(product._replace(y=y + band / 2, anchor="right"))
        marks += [Box(plot.x + per_step * step - 0.5, y, 1, band, MUTED) for step in new_chats]
        marks.append(Box(plot.x + per_step * (report.step - 0.5) - 1, y, 2, band, MUTED))
        for state, first, length in row.runs(_MOST_RUNS):
            names = (
                [[Run(text, STATE_PAINT[state].text)] for text in (_state_name(report, state), MARKS[state])]
                if state
                else []
            )
            if fitting := next((runs for runs in names if drawing.width_of(runs, size) < per_step * length), None):
                marks.append(Text(fitting, plot.x + per_step * (first - 1 + length / 2), y + band / 2, size, "center"))
    return marks, plot


def for_a_page(report: Report, found: Sequence[Row], width: int, height: int, size: int) -> dict[str, object]:
    """The map in the page's own ink, and the shares of its width at which the steps start and end."""
    marks, plot = _lay_out(report, found, Box(0, 0, width, height), size)
    svg = to_svg(marks, width, round(plot.y + plot.height + 2 * size))
    return {"svg": svg, "width": width, "start": plot.x / width, "end": (plot.x + plot.width) / width}


def survival_still(report: Report, products: Sequence[str] = ()) -> Still:
    found, steps = rows(report, products or report.distinct_products), report.timeline.steps
    title = finding(report, found)
    top = drawing.bottom_of(drawing.heading(title)) + 12
    marks, _ = _lay_out(report, found, Box(SIDE, top, WIDTH - 2 * SIDE, HEIGHT - 76 - top), 28)
    table = [
        [row.product, row.fact.text, state, steps[first - 1].turn.number, steps[first + length - 2].turn.number]
        for row in found
        for state, first, length in row.runs()
        if state
    ]
    return Still(title, report.assumptions, [["product", "fact", "state", "first_turn", "last_turn"], *table], marks)
