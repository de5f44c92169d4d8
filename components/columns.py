"""A product's column on the Three products page, and the table that ranks them all."""

import json
from html import escape

import streamlit as st

from components import charts, frameworks, live, pieces, store, text, widgets
from components.desk import get_desk
from components.text import tag
from mostrador.charts.chart import ALARM
from mostrador.charts.timeline import timeline_chart
from mostrador.findings import cost, counter
from mostrador.products import THREE
from mostrador.scenario import Settings
from mostrador.scene import Scene
from mostrador.strategies import STRATEGIES

_MOST_SHOWN_CHARS = 100_000


def overview(scene: Scene, place: int) -> None:
    desk, product, words = get_desk(), scene.columns[place], scene.words
    bare = [name for name in STRATEGIES if name not in ("truncate", "summarize")]  # Those two are the first products.
    widgets.bound(
        st.selectbox,
        words("products.column", n=place + 1),
        f"column-{place}",
        product,
        lambda new: desk.tune(columns=[*scene.columns[:place], new, *scene.columns[place + 1 :]]),
        options=list(dict.fromkeys([*THREE, *bare, product])),
        format_func=scene.name,
        label_visibility="collapsed",
    )
    timeline = timeline_chart(scene, product)
    with st.container(gap=None):
        habit = tag("span", escape(counter.product_habit(scene, product)), "m-habit")
        st.html(tag("div", [habit, charts.verdict(scene, product)], "m-row m-column"))
        charts.counter_bar(f"bar-{place}", scene, product, 44)
        st.html(tag("p", escape(timeline.title), "m-row"))
        charts.plot(f"turns-{place}", timeline.data, timeline.layout, timeline.height, timeline.title)
    frameworks.details(scene, product)


def legend(scene: Scene) -> str:
    marks = {"cut": "▼", "fold": "◆", "refused": "✖", "new_chat": "┆"}
    if all(record.fits for product in scene.columns for record in scene.comparison.replay(product).records):
        del marks["refused"]
    extra = [
        tag(
            "span",
            [
                tag("span", f"{mark} ", style=f"color:{ALARM}" * (name != "new_chat"), aria_hidden="true"),
                escape(scene.words(f"chart.{name}")),
            ],
        )
        for name, mark in marks.items()
    ]
    return charts.legend(scene, scene.columns, extra=extra)


def reset(scene: Scene) -> None:
    if scene.columns != Settings().columns:
        widgets.button(
            scene.words("word.reset"),
            "reset",
            lambda: get_desk().tune(columns=Settings().columns),
            icon=":material/restart_alt:",
        )


def request(scene: Scene, place: int) -> None:
    words, product = scene.words, scene.columns[place]
    label = words("products.exact", product=scene.name(product), n=scene.record(product).prompt_tokens)
    panel = st.popover(label, icon=":material/data_object:", key=f"json-{place}", on_change="rerun", width="stretch")
    if panel.open:
        body = json.dumps(scene.comparison.replay(product).request(scene.turn), ensure_ascii=False, indent=2)
        if len(body) <= _MOST_SHOWN_CHARS:
            panel.code(body, language="json", wrap_lines=True, height=380)
        panel.download_button(
            words("products.download"), body, "request.json", key=f"request-{place}", on_click="ignore"
        )
    pieces.request(scene, product)


def kept(scene: Scene, place: int) -> None:
    product = scene.columns[place]
    replay = scene.comparison.replay(product)
    st.html(tag("strong", escape(scene.name(product))))
    if replay.strategy.rule == "folded":
        live.summary(scene, product, place)
    if replay.settings.memory:
        store.cards(scene, product)
    elif replay.strategy.rule != "folded":
        text.note(scene.words("products.keeps_nothing"))


def ranking(scene: Scene) -> None:
    words = scene.words
    with st.spinner(words("products.replaying")):
        standings = cost.ranking(scene)
    text.finding(words("products.best", product=scene.name(standings[0].product), turn=scene.turn))
    rows = [
        {
            words("setting.strategy"): scene.name(row.product),
            words("products.facts_kept"): row.kept,
            words("products.facts_vague"): row.vague,
            words("products.refused"): row.refused,
            words("products.tokens_sent"): row.sent,
            words("products.cost"): cost.money(row.cost, words),
            words("products.faults"): " ".join(
                words(f"fault.{f}") for f in scene.comparison.replay(row.product).faults(scene.record(row.product))
            ),
        }
        for row in standings
    ]
    st.dataframe(rows, hide_index=True, height="content", alt=words("products.ranking"))
    text.note(f"{cost.price_note(scene)}.", words("products.refused_note"))
