"""Charts on the page."""

import plotly.graph_objects as go
import streamlit as st

from components.kit import browser, text, widgets
from components.kit.text import tag
from components.state.session import get_session
from components.state.shared import once_for_all
from mostrador.analysis.facts.tracking import Status
from mostrador.views.charts.chart import Chart, Json, inert
from mostrador.views.findings import counter
from mostrador.views.paint import PAPER, STATE_PAINT, Paint
from mostrador.views.report import Report
from mostrador.views.stills import answers, survival

_CONFIG = {"displayModeBar": False}
# The width, the most height and the type size of each drawing. The browser shows the nearest.
_MAP_SIZES = ((360, 2000, 13), (680, 2000, 14), (1000, 2000, 15), (1400, 2000, 16))
_LOST = Paint("#c62f34", PAPER)  # A small mark must stand out, where a long bar of it would shout.


def plot(key: str, data: list[Json], layout: Json, height: int, alt: str) -> None:
    figure = go.Figure(inert({"data": data, "layout": {**layout, "template": {}, "height": height}}))
    st.plotly_chart(figure, key=key, height=height, config=_CONFIG, alt=alt)


def show(key: str, chart: Chart) -> None:
    """A chart under the sentence that states its finding."""
    text.finding(chart.title)
    plot(key, chart.data, chart.layout, chart.height, chart.title)


def survival_map(report: Report) -> None:
    """Under its finding. A click goes to that step."""
    found = survival.rows(report, report.distinct_products)
    title = survival.finding(report, found)
    text.finding(title)
    drawings = [survival.for_a_page(report, found, *each) for each in _MAP_SIZES]
    browser.listen("map", lambda click: get_session().go_to(int(click["step"])))
    browser.mount("map", "map", {"drawings": drawings, "alt": title, "steps": len(report.timeline.steps)})


def answer_strip(report: Report, shown: int) -> None:
    """A click shows that turn's answer."""
    drawings, turns = [answers.for_a_page(report, shown, *each) for each in _MAP_SIZES], report.results.turn_count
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
