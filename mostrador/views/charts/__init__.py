"""Every chart, by name. A chart is a pure function of a report."""

from collections.abc import Callable, Sequence

from mostrador.scenario import OBSERVED
from mostrador.views.charts.chart import Chart
from mostrador.views.charts.cost import billed_chart, cost_chart
from mostrador.views.charts.dilution import curves_chart, dilution_chart, measured
from mostrador.views.charts.ranking import ranking_chart
from mostrador.views.charts.requests import requests_chart
from mostrador.views.charts.timeline import timeline_chart
from mostrador.views.charts.tokens import languages_chart, tokens_chart
from mostrador.views.findings.rules import rules
from mostrador.views.report import Report
from mostrador.views.stills.answers import answers_still
from mostrador.views.stills.counters import cached_still, counter_still, products_still
from mostrador.views.stills.survival import survival_still
from mostrador.views.stills.svg import Still

PLOTS: dict[str, Callable[[Report], Chart]] = {
    "turns-1": lambda report: timeline_chart(report, report.columns[0]),
    "turns-2": lambda report: timeline_chart(report, report.columns[1]),
    "turns-3": lambda report: timeline_chart(report, report.columns[2]),
    "ranking": ranking_chart,
    "dilution": dilution_chart,
    "curves": curves_chart,
    "tokens": tokens_chart,
    "languages": languages_chart,
    "cost": cost_chart,
    "billed": billed_chart,
    "requests": requests_chart,
}
STILLS: dict[str, Callable[[Report], Still]] = {
    "counter": counter_still,
    "products": products_still,
    "answers": answers_still,
    "survival": survival_still,
    "cached": cached_still,
}
CHARTS: dict[str, Callable[[Report], Chart | Still]] = {**STILLS, **PLOTS}

# The charts that a tab shows, by the key of the tab's name.
_TAB_CHARTS = {
    "products.ranking": ("ranking",),
    "why.tab_dilution": ("dilution", "curves"),
    "tokens.tab_languages": ("languages",),
    "cost.tab_turns": ("billed",),
}


def with_content(names: Sequence[str], report: Report) -> tuple[str, ...]:
    """Those of a page's charts that have something to show."""
    needs: dict[str, Callable[[], object]] = {
        "requests": lambda: report.settings.strategy == OBSERVED,
        "answers": lambda: rules(report),
        "survival": lambda: report.fact,
        "billed": lambda: any(record.sent for record in report.replay(report.product).records),
        "dilution": lambda: report.fact and measured(report)[0].tokens,
    }
    return tuple(name for name in names if name not in needs or needs[name]())


def chart_in_view(names: Sequence[str], report: Report) -> str:
    """The open tab's, or else the page's first."""
    names = with_content(names, report)
    return next((name for name in _TAB_CHARTS.get(report.view.panel, ()) if name in names), names[0])
