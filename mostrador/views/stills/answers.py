"""The strip of answers: for each followed rule, which answers kept it and which broke it."""

from collections.abc import Iterator, Sequence

from mostrador.analysis.facts.obedience import Obedience
from mostrador.language.text import shorten
from mostrador.views.findings.rules import rules, what_came_next, what_happened
from mostrador.views.paint import GONE, INK, MUTED, PAPER
from mostrador.views.report import Report
from mostrador.views.stills import drawing
from mostrador.views.stills.drawing import HEIGHT, SIDE, WIDTH, Box, Mark, Run, Text, paragraph
from mostrador.views.stills.svg import Still, to_svg

MOST_RULES, _MOST_REMINDERS = 6, 200
_LOOKS = {
    True: ("kept", "✓", "#b9dcf2", INK),
    False: ("broken", "✕", GONE, PAPER),
    None: ("untold", "·", "#c9ccd3", INK),
}


def _cells(rule: Obedience, row: Box, last: int, size: int) -> Iterator[Mark]:
    """Cells too thin to tell apart are merged. The broken ones are drawn last, and never too thin to see."""
    each = row.width / last
    is_roomy = each >= size * 0.7
    runs: list[tuple[bool | None, list[int]]] = []
    for turn, verdict in rule.verdicts.items():
        if not is_roomy and runs and runs[-1][0] == verdict.obeyed and runs[-1][1][-1] == turn - 1:
            runs[-1][1].append(turn)
        else:
            runs.append((verdict.obeyed, [turn]))
    for obeyed, turns in sorted(runs, key=lambda run: run[0] is False):
        _, sign, fill, ink = _LOOKS[obeyed]
        x, width = row.x + each * (turns[0] - 1), each * len(turns) - is_roomy * max(each / 10, 1)
        inset = row.height * 0.42 * (obeyed is None)
        yield Box(x, row.y + inset, max(width, 3), row.height - 2 * inset, fill)
        if is_roomy and obeyed is not None:
            yield Text([Run(sign, ink)], x + width / 2, row.y + row.height / 2, int(min(size, each * 0.85)), "center")


def _lay_out(
    report: Report, found: Sequence[Obedience], area: Box, size: int, shown: int = 0
) -> tuple[list[Mark], Box]:
    """The marks, and where the cells lie among them. The answer of the turn `shown` is outlined."""
    tr, last, is_narrow = report.tr, report.results.turn_count, area.width < drawing.NARROW_EMS * size
    names_width, above = (0, size * 1.5) if is_narrow else (area.width * 0.24, 0)
    height = min((area.height - 5 * size) / max(len(found), 1) * 0.8, size * (1.8 if size < 20 else 3.5))
    plot = Box(area.x + names_width, area.y + 3, min(area.width - names_width - 4, last * size * 4), 0)
    marks, y, each = list[Mark](), plot.y, plot.width / last
    reminders: Sequence[int] = ()
    for rule in found:
        name = [Run(shorten(report.facts.label(rule.fact), 44), bold=rule.fact == report.fact)]
        (line,) = paragraph(name, area.x, y, size, names_width or area.width, 1)
        marks += [
            line._replace(y=y + (above or height) / 2),
            *_cells(rule, plot._replace(y=y + above, height=height), last, size),
        ]
        if shown and rule.fact == report.fact:
            marks.append(
                Box(plot.x + each * (shown - 1) - 2, y + above - 2, max(each * 0.9, 3) + 4, height + 4, outline=MUTED)
            )
        y += above + height * 1.25
        if rule.fact == report.fact and (reminders := rule.reminders[:_MOST_REMINDERS]):
            places = (plot.x + each * (turn - 0.55) for turn in reminders)
            marks += [Text([Run("▲")], x, y + size * 0.1, size * 3 // 4, "center") for x in places]
            y += size * 0.9
    y += size * 0.5
    marks += drawing.numbers(plot._replace(y=y), last, size, tr.number)
    marks += [] if is_narrow else [Text([Run(tr("word.turn"))], plot.x - size * 0.6, y, size, "right")]
    key = drawing.key(
        [
            (fill, f"{sign} {tr(f'rule.{name}')}".strip("· ").replace(" ", "\xa0"))
            for name, sign, fill, _ in _LOOKS.values()
        ]
    )
    key += [Run(f"▲ {tr('rule.reminder')}".replace(" ", "\xa0"))] if reminders else []
    legend = paragraph(key, plot.x, y + size * 0.9, size, area.width - names_width, 2)
    return [*marks, *legend], plot._replace(height=drawing.bottom_of(legend) - plot.y)


def _rows(report: Report) -> list[Obedience]:
    """The chosen rule, and the others of which some answer can be told."""
    told = [rule for rule in rules(report) if rule.fact == report.fact or rule.is_told]
    return [rule for index, rule in enumerate(told) if index < MOST_RULES or rule.fact == report.fact]


def finding(report: Report) -> str:
    chosen = sorted(_rows(report), key=lambda rule: rule.fact != report.fact)
    said = (f"{what_happened(report, rule)} {what_came_next(report, rule)}".strip() for rule in chosen)
    return next(filter(None, said), report.tr("rule.strip"))


def for_a_page(report: Report, shown: int, width: int, height: int, size: int) -> dict[str, object]:
    """The strip in the page's own ink, and the shares of its width at which the turns start and end."""
    marks, plot = _lay_out(report, _rows(report), Box(0, 0, width, height), size, shown)
    svg = to_svg(marks, width, round(plot.y + plot.height + 4))
    return {"svg": svg, "width": width, "start": plot.x / width, "end": (plot.x + plot.width) / width}


def answers_still(report: Report) -> Still:
    title, found = finding(report), _rows(report)
    top = drawing.bottom_of(drawing.heading(title)) + 30
    area = Box(SIDE, top, WIDTH - 2 * SIDE, HEIGHT - 100 - top)
    _, plot = _lay_out(report, found, area, 30)
    marks, _ = _lay_out(report, found, area._replace(y=top + (area.height - plot.height) / 2), 30)
    table = [
        [rule.fact.text, turn, _LOOKS[verdict.obeyed][0], turn in reminders]
        for rule in found
        for reminders in [set(rule.reminders)]
        for turn, verdict in rule.verdicts.items()
    ]
    return Still(title, report.tr("rule.strip_note"), [["rule", "turn", "verdict", "reminded"], *table], marks)
