"""The Export menu: this page's charts as images and CSV, and the whole comparison as files."""

from functools import partial

import streamlit as st

from components import browser, text, tour, widgets
from components.desk import get_desk
from mostrador import exports
from mostrador.charts import CHARTS, PAGE_CHARTS
from mostrador.charts.chart import LOOKS, slide
from mostrador.errors import InputError
from mostrador.exports.table import to_csv
from mostrador.scene import Scene
from mostrador.sharing import room
from mostrador.sharing.snapshot import Snapshot


def base_address() -> str:
    return room.base_address(st.context.url or "http://localhost:8501")


def _subject() -> tuple[Scene, Snapshot, tuple[str, ...]]:
    """What the page shows, and its charts."""
    desk = get_desk()
    if desk.page == "tour":
        step = tour.current(desk.view)
        return step.scene, step.snapshot, (step.chart,)
    return desk.scene, desk.stored, PAGE_CHARTS[desk.page]


def whole_file(ending: str, label: str, *, key: str) -> None:
    scene, snapshot, _ = _subject()
    write = partial(exports.export, scene, ending, base=base_address(), snapshot=snapshot)
    disabled = ending != "json" and not scene.comparison.turn_count
    st.download_button(
        label, write, f"mostrador.{ending}", key=key, on_click="ignore", width="stretch", disabled=disabled
    )


def menu() -> None:
    words = get_desk().words
    panel = st.popover(words("export.button"), icon=":material/download:", key="export", on_change="rerun")
    if not panel.open:
        return
    with panel, st.container(width=340):
        scene, _, names = _subject()
        name = st.selectbox(
            words("export.chart"),
            names,
            format_func=lambda name: words(f"chart_name.{name}"),
            key=widgets.key_for(f"chart-{names[0]}"),
        )
        look = st.segmented_control(
            words("export.look"),
            LOOKS,
            default=LOOKS[0],
            required=True,
            format_func=lambda look: words(f"export.{look}"),
            key=widgets.key_for("look"),
        )
        try:
            if name not in PAGE_CHARTS["tokens"]:
                scene.record()  # Refuses a scenario without turns.
            chart = CHARTS[name](scene)
        except InputError as error:
            text.problem(error)
        else:
            images, table = st.columns([2, 1], gap="xsmall", wrap=False)
            with images:
                browser.image_buttons(slide(chart, look), f"mostrador-{name}", words("export.failed"))
            table.download_button(
                "CSV",
                partial(to_csv, chart.table),
                f"mostrador-{name}.csv",
                on_click="ignore",
                width="stretch",
            )
        text.note(words("export.whole"))
        with st.container(gap="xsmall"):
            for ending, label in (("pptx", "pptx"), ("html", "html"), ("csv", "turns"), ("json", "scenario")):
                whole_file(ending, words(f"export.{label}"), key=f"export-{ending}")
