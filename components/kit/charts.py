"""Charts on the page."""

from collections.abc import Callable
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from components.kit import fields, text, widgets
from components.kit.text import tag
from components.state.session import get_session
from components.state.shared import once_for_all
from mostrador.analysis.facts.tracking import Status
from mostrador.views.charts.chart import (
    PAPER,
    STATE_PAINT,
    Chart,
    Json,
    Paint,
    enlarged,
    inert,
)
from mostrador.views.findings import counter
from mostrador.views.report import Report

_CONFIG = {"displayModeBar": False}
_LOST = Paint("#c62f34", PAPER)  # A small mark must stand out, where a long bar of it would shout.


def plot(key: str, data: list[Json], layout: Json, height: int, alt: str, **options: Any) -> None:
    figure = go.Figure(inert({"data": data, "layout": {**layout, "template": {}, "height": height}}))
    st.plotly_chart(figure, key=key, height=height, config=_CONFIG, alt=alt, **options)


def show(key: str, chart: Chart, *, on_click: Callable[[float], object] | None = None) -> None:
    """A chart under the sentence that states its finding. `on_click` is given the x of the point clicked."""

    def clicked() -> None:
        fields.take_events()
        if on_click and (points := st.session_state[key]["selection"]["points"]):
            on_click(points[0]["x"])

    text.finding(chart.title)
    selecting = {"on_select": clicked, "selection_mode": "points"} if on_click else {}
    plot(key, chart.data, chart.layout, chart.height, chart.title, **selecting)


def load_plotly() -> None:
    """The browser draws images with Streamlit's Plotly, which it fetches only for a page that has a chart."""
    with st.container(key="plotly-loader"):
        st.plotly_chart({"data": [{"type": "bar"}], "layout": {"template": {}}}, key="empty-chart", width=10, height=10)


def mark(status: Status) -> str:
    paint = _LOST if status == "gone" else STATE_PAINT[status]
    return tag(
        "span",
        counter.MARKS[status],
        "m-mark",
        style=f"background:{paint.fill};color:{paint.text}",
        aria_hidden="true",
    )


def whole(key: str, report: Report, chart: Chart, *, height: int, size: int = 14) -> None:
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
            lambda: get_session().tune(window=window),
            icon=":material/compress:",
        )
