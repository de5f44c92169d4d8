"""Charts on the page."""

import plotly.graph_objects as go
import streamlit as st

from components.kit import browser, text, widgets
from components.kit.text import tag
from components.state.session import get_session
from components.state.shared import once_for_all
from mostrador.analysis.facts.tracking import Status
from mostrador.views.charts.chart import Chart, Json, enlarged, inert
from mostrador.views.findings import counter
from mostrador.views.paint import PAPER, STATE_PAINT, Paint
from mostrador.views.report import Report
from mostrador.views.stills import answers, survival

_CONFIG = {"displayModeBar": False}
_MAP_SIZES = {  # The width, the most height and the type size of each drawing. The browser shows the nearest.
    "page": ((360, 2000, 13), (680, 2000, 14), (1000, 2000, 15), (1400, 2000, 16)),
    "large": ((360, 2000, 13), (1760, 790, 28)),
}
_LOST = Paint("#c62f34", PAPER)  # A small mark must stand out, where a long bar of it would shout.


def plot(key: str, data: list[Json], layout: Json, height: int, alt: str) -> None:
    figure = go.Figure(inert({"data": data, "layout": {**layout, "template": {}, "height": height}}))
    st.plotly_chart(figure, key=key, height=height, config=_CONFIG, alt=alt)


def show(key: str, chart: Chart) -> None:
    """A chart under the sentence that states its finding."""
    text.finding(chart.title)
    plot(key, chart.data, chart.layout, chart.height, chart.title)


def survival_map(report: Report, *, large: bool = False) -> None:
    """Under its finding. A click goes to that step, except on a `large` one, which is for a projector."""
    found = survival.rows(report, report.columns if large else report.distinct_products)
    title = survival.finding(report, found)
    text.finding(title)
    drawings = [survival.for_a_page(report, found, *each) for each in _MAP_SIZES["large" if large else "page"]]
    steps = 0 if large else len(report.timeline.steps)
    browser.listen("map", lambda click: get_session().go_to(int(click["step"])))
    browser.mount("map", "map", {"drawings": drawings, "alt": title, "steps": steps})


def answer_strip(report: Report, shown: int = 0, *, large: bool = False) -> None:
    """A click shows that turn's answer, except on a `large` one."""
    drawings = [answers.for_a_page(report, shown, *each) for each in _MAP_SIZES["large" if large else "page"]]
    turns = 0 if large else report.results.turn_count
    browser.listen("strip", lambda click: get_session().change(answer=min(int(click["step"]), turns)))
    browser.mount("map", "strip", {"drawings": drawings, "alt": answers.finding(report), "steps": turns})


def mark(status: Status) -> str:
    paint = _LOST if status == "gone" else STATE_PAINT[status]
    return tag(
        "span",
        counter.MARKS[status],
        "m-mark",
        style=f"background:{paint.fill};color:{paint.text}",
        aria_hidden="true",
    )


def whole(key: str, chart: Chart, *, height: int, size: int = 14) -> None:
    """A chart without its sentence, in about this height and in type of this size."""
    crowded = chart.height > 400  # Many rows need smaller type, and more room than a page's step gives.
    layout = enlarged(chart, max(size * 3 // 4, 13) if crowded else size)
    plot(key, chart.data, layout, max(height, chart.height), chart.title)


def zoom_switch(report: Report) -> None:
    """Offered when the bars are slivers of the window."""
    if report.view.zoom or once_for_all(counter.bars_are_slivers, report):
        widgets.viewing(widgets.toggle, "zoom", report.tr("counter.zoom"))


def shrink_offer(report: Report) -> None:
    if window := once_for_all(counter.window_that_differs, report):
        widgets.button(
            report.tr("counter.shrink", n=window),
            "shrink",
            lambda: get_session().change(window=window),
            icon=":material/compress:",
        )
