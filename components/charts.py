"""Charts on the page. A counter's heading and legend are text, so that they wrap on a phone."""

from collections.abc import Sequence
from html import escape
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from components import text, widgets
from components.desk import get_desk
from components.text import tag
from mostrador.charts.bars import bars, segments
from mostrador.charts.chart import (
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
from mostrador.facts.trail import Standing
from mostrador.findings import counter
from mostrador.scene import Scene

_CONFIG = {"displayModeBar": False}
_LOST = Paint("#c62f34", PAPER)  # A small mark must stand out, where a long bar of it would shout.


class _Finished(go.Figure):  # type: ignore[misc]
    """Plotly JSON, passed on as it is. Building a figure from it is a quarter of a page's time.

    The tests validate each kind of chart instead.
    """

    def __init__(self, json: Json) -> None:
        super().__init__(layout={"template": {}}, _validate=False)
        self._json = json

    def to_dict(self) -> Json:
        return self._json


def plot(key: str, data: list[Json], layout: Json, height: int, alt: str, **options: Any) -> Any:
    figure = _Finished({"data": data, "layout": {**layout, "template": {}, "height": height}})
    return st.plotly_chart(figure, key=key, height=height, config=_CONFIG, alt=alt, **options)


def show(key: str, chart: Chart, **options: Any) -> Any:
    """A chart under the sentence that states its finding."""
    text.finding(chart.title)
    return plot(key, chart.data, chart.layout, chart.height, chart.title, **options)


def mark(standing: Standing) -> str:
    paint = _LOST if standing == "gone" else STATE_PAINT[standing]
    return tag(
        "span",
        counter.MARKS[standing],
        "m-mark",
        style=f"background:{paint.fill};color:{paint.text}",
        aria_hidden="true",
    )


def verdict(scene: Scene, product: str) -> str:
    groups = [
        tag("span", [mark(g.standing), escape(g.text)], f"m-{g.standing}") for g in counter.verdict(scene, product)
    ]
    return tag("div", groups or [tag("span", escape(scene.words("verdict.nothing")), "m-habit")], "m-verdict")


def heading(scene: Scene, product: str) -> str:
    habit = tag("span", f" {escape(counter.product_habit(scene, product))}", "m-habit")
    return tag("div", [tag("strong", escape(scene.name(product)) + ":"), habit, verdict(scene, product)], "m-row")


def swatch(color: str, css: str = "") -> str:
    return tag("span", "", f"m-swatch {css}", style=f"background-color:{color}" if color else "")


def legend(scene: Scene, products: Sequence[str], *, cache: bool = False, extra: Sequence[str] = ()) -> str:
    """For one product, with each layer's tokens."""
    words, records = scene.words, [scene.record(product) for product in products]

    def entry(patch: str, name: str, tokens: int, title: str = "") -> str:
        number = f" {words.number(tokens)}" if len(records) == 1 else ""
        return tag("span", [patch, escape(name), number], title=title or name)

    entries = []
    if left_off := max(record.left_off_tokens for record in records):
        entries.append(entry(swatch("", "m-off"), words("chart.left_off"), left_off))
    for column in zip(*map(segments, records), strict=True):
        if tokens := max(segment.tokens for segment in column):
            name, paint = column[0].name, column[0].paint
            entries.append(
                entry(
                    swatch(paint.fill, "m-hatched" * bool(paint.pattern)),
                    words(f"layer.{name}"),
                    tokens,
                    words(f"meaning.{name}"),
                )
            )
    if answered := records[0].answer_tokens:
        entries.append(entry(swatch(ANSWER_PAINT.fill), words("chart.answer"), answered))
    if cache:
        entries.append(
            entry(
                swatch(CACHED_PAINT.fill),
                words("chart.cached"),
                scene.comparison.charges(products[0])[scene.turn - 1].cached,
            )
        )
    entries.append(tag("span", [swatch(ALARM, "m-edge"), escape(words("chart.window", n=scene.settings.window))]))
    return tag("div", [*entries, *extra], "m-legend")


def counter_bar(key: str, scene: Scene, product: str, height: int, *, cache: bool = False, size: int = 13) -> None:
    data, layout = bars(scene, [product], cache=cache)
    layout |= {"font": {"size": size}, "uniformtext": {"mode": "hide", "minsize": size - 2}}
    plot(key, data, layout, height, f"{scene.name(product)}: {counter.counter_finding(scene, product)}")


def whole(key: str, scene: Scene, chart: Chart, *, height: int, size: int = 14, verdicts: bool = True) -> None:
    """Any chart, without its sentence, in about this height and in type of this size."""
    if not chart.products:
        crowded = chart.height > 400  # Many rows need smaller type, and more room than a page's step gives.
        layout = enlarged(chart, max(size * 3 // 4, 13) if crowded else size)
        plot(key, chart.data, layout, max(height, chart.height), chart.title)
        return
    with st.container(gap=None):
        for place, product in enumerate(chart.products):
            if len(chart.products) > 1:
                st.html(heading(scene, product))
            elif verdicts:
                st.html(tag("div", verdict(scene, product), "m-row"))
            room = height // len(chart.products) - int(size * 3.9)
            counter_bar(f"{key}-{place}", scene, product, max(min(room, size * 14), 40), cache=chart.cache, size=size)
        st.html(legend(scene, chart.products, cache=chart.cache))


def zoom_switch(scene: Scene) -> None:
    """Offered when the bars are slivers of the window."""
    used = max(scene.record(product).total for product in scene.products)
    if scene.view.zoom or used < scene.settings.window / 4:
        widgets.viewing(st.toggle, "zoom", scene.words("counter.zoom"))


def shrink_offer(scene: Scene) -> None:
    if counter.everything_fits(scene) and (window := counter.window_that_differs(scene)):
        widgets.button(
            scene.words("counter.shrink", n=window),
            "shrink",
            lambda: get_desk().tune(window=window),
            icon=":material/compress:",
        )
