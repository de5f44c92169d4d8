"""Charts on the page. A counter's heading and legend are text, so that they wrap on a phone."""

from collections.abc import Sequence
from html import escape
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from components.kit import text, widgets
from components.kit.text import tag
from components.state.session import get_session
from mostrador.analysis.facts.tracking import Status
from mostrador.views.charts.bars import bars, segments
from mostrador.views.charts.chart import (
    ALARM,
    ANSWER_PAINT,
    CACHED_PAINT,
    PAPER,
    STATE_PAINT,
    Chart,
    Json,
    Paint,
    enlarged,
)
from mostrador.views.findings import counter
from mostrador.views.report import Report

_CONFIG = {"displayModeBar": False}
_LOST = Paint("#c62f34", PAPER)  # A small mark must stand out, where a long bar of it would shout.


def plot(key: str, data: list[Json], layout: Json, height: int, alt: str, **options: Any) -> Any:
    figure = go.Figure(data, {**layout, "template": {}, "height": height})
    return st.plotly_chart(figure, key=key, height=height, config=_CONFIG, alt=alt, **options)


def show(key: str, chart: Chart, **options: Any) -> Any:
    """A chart under the sentence that states its finding."""
    text.finding(chart.title)
    return plot(key, chart.data, chart.layout, chart.height, chart.title, **options)


def mark(status: Status) -> str:
    paint = _LOST if status == "gone" else STATE_PAINT[status]
    return tag(
        "span",
        counter.MARKS[status],
        "m-mark",
        style=f"background:{paint.fill};color:{paint.text}",
        aria_hidden="true",
    )


def verdict(report: Report, product: str) -> str:
    groups = [tag("span", [mark(g.status), escape(g.text)], f"m-{g.status}") for g in counter.verdict(report, product)]
    return tag("div", groups or [tag("span", escape(report.tr("verdict.nothing")), "m-habit")], "m-verdict")


def heading(report: Report, product: str) -> str:
    habit = tag("span", f" {escape(counter.product_habit(report, product))}", "m-habit")
    return tag("div", [tag("strong", escape(report.name(product)) + ":"), habit, verdict(report, product)], "m-row")


def swatch(color: str, css: str = "") -> str:
    return tag("span", "", f"m-swatch {css}", style=f"background-color:{color}" if color else "")


def legend(report: Report, products: Sequence[str], *, cache: bool = False, extra: Sequence[str] = ()) -> str:
    """For one product, with each layer's tokens."""
    tr, records = report.tr, [report.record(product) for product in products]

    def entry(patch: str, name: str, tokens: int, title: str = "") -> str:
        number = f" {tr.number(tokens)}" if len(records) == 1 else ""
        return tag("span", [patch, escape(name), number], title=title or name)

    entries = []
    if left_off := max(record.left_off_tokens for record in records):
        entries.append(entry(swatch("", "m-off"), tr("chart.left_off"), left_off))
    for column in zip(*map(segments, records), strict=True):
        if tokens := max(segment.tokens for segment in column):
            name, paint = column[0].name, column[0].paint
            entries.append(
                entry(
                    swatch(paint.fill, "m-hatched" * bool(paint.pattern)),
                    tr(f"layer.{name}"),
                    tokens,
                    tr(f"meaning.{name}"),
                )
            )
    if answered := records[0].answer_tokens:
        entries.append(entry(swatch(ANSWER_PAINT.fill), tr("chart.answer"), answered))
    if cache:
        entries.append(
            entry(
                swatch(CACHED_PAINT.fill),
                tr("chart.cached"),
                report.charges(products[0])[report.turn - 1].cached,
            )
        )
    entries.append(tag("span", [swatch(ALARM, "m-edge"), escape(tr("chart.window", n=report.settings.window))]))
    return tag("div", [*entries, *extra], "m-legend")


def counter_bar(key: str, report: Report, product: str, height: int, *, cache: bool = False, size: int = 13) -> None:
    data, layout = bars(report, [product], cache=cache)
    layout |= {"font": {"size": size}, "uniformtext": {"mode": "hide", "minsize": size - 2}}
    plot(key, data, layout, height, f"{report.name(product)}: {counter.counter_finding(report, product)}")


def whole(key: str, report: Report, chart: Chart, *, height: int, size: int = 14, verdicts: bool = True) -> None:
    """Any chart, without its sentence, in about this height and in type of this size."""
    if not chart.products:
        crowded = chart.height > 400  # Many rows need smaller type, and more room than a page's step gives.
        layout = enlarged(chart, max(size * 3 // 4, 13) if crowded else size)
        plot(key, chart.data, layout, max(height, chart.height), chart.title)
        return
    with st.container(gap=None):
        for index, product in enumerate(chart.products):
            if len(chart.products) > 1:
                st.html(heading(report, product))
            elif verdicts:
                st.html(tag("div", verdict(report, product), "m-row"))
            room = height // len(chart.products) - int(size * 3.9)
            counter_bar(f"{key}-{index}", report, product, max(min(room, size * 14), 40), cache=chart.cache, size=size)
        st.html(legend(report, chart.products, cache=chart.cache))


def zoom_switch(report: Report) -> None:
    """Offered when the bars are slivers of the window."""
    used = max(report.record(product).total for product in report.products)
    if report.view.zoom or used < report.settings.window / 4:
        widgets.viewing(st.toggle, "zoom", report.tr("counter.zoom"))


def shrink_offer(report: Report) -> None:
    if counter.everything_fits(report) and (window := counter.window_that_differs(report)):
        widgets.button(
            report.tr("counter.shrink", n=window),
            "shrink",
            lambda: get_session().tune(window=window),
            icon=":material/compress:",
        )
