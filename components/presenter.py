"""The presenter view: one chart and its sentence, filling the screen, moved by keys or a clicker."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import streamlit as st

from components import address, browser, charts, text, tour, widgets
from components.desk import Desk, get_desk
from mostrador.charts import CHARTS, PAGE_CHARTS
from mostrador.errors import InputError
from mostrador.sharing.address import split
from mostrador.tour import steps


def _shown(desk: Desk) -> Desk:
    """The speaker's own desk or, with a list of links, one opened from the current link."""
    if not desk.view.deck:
        return desk
    url = desk.view.deck[min(desk.view.slide, len(desk.view.deck) - 1)]

    def open_link() -> Desk:
        page, query = split(url)
        opened = address.resolve(query, desk.language)
        opened.page = page
        return opened

    return desk.remember("slide", (url, desk.view.slide), open_link)


def _heard(desk: Desk, report: Mapping[str, Any]) -> None:
    along, within = int(report.get("along", 0)), int(report.get("within", 0))
    with desk.trying():
        if "width" in report:
            st.session_state["screen_width"] = int(report["width"])
        elif report.get("leave"):
            desk.look(present=False)
        elif along and desk.view.deck:
            desk.look(slide=min(max(desk.view.slide + along, 0), len(desk.view.deck) - 1))
        elif (shown := _shown(desk)).page == "tour":
            shown.look(**tour.moved(shown.view, along=along, within=within))
        else:
            shown.go_to_turn(shown.scene.turn + along + within)


def show() -> None:
    desk = get_desk()
    browser.style("presenter")
    browser.keys(partial(_heard, desk), measure=True)
    with st.container(key="remote", horizontal=True, gap="small"):
        for name, report in (("previous", {"along": -1}), ("next", {"along": 1}), ("leave", {"leave": 1})):
            widgets.button(desk.words(f"present.{name}"), name, partial(_heard, desk, report), type="tertiary")
    text.notices("top")
    try:
        _slide(desk, _shown(desk))
    except InputError as error:
        text.problem(error)


def _count(number: int, last: int) -> str:
    return get_desk().words("word.of", n=min(number, last), last=last) if last else ""


def _slide(desk: Desk, shown: Desk) -> None:
    """Sizes are shares of the screen's width, which fill a 16:9 screen."""
    width = min(max(st.session_state.get("screen_width", 1920), 900), 2600)
    size, place = width // 66, _count(desk.view.slide + 1, len(desk.view.deck))
    if shown.page == "tour":
        step = tour.current(shown.view)
        tour.story(step)
        tour.picture(step, height=int(width * 0.34), size=size)
        choice = step.choices[min(shown.view.choice, len(step.choices) - 1)]
        text.note(f"{place or _count(shown.view.step, len(steps()))} · ↑↓ {step.invitation}: {choice}")
        return
    scene = shown.scene.seen(present=True)
    if shown.page != "tokens":
        scene.record()  # Refuses a scenario without turns.
    chart = CHARTS[PAGE_CHARTS[shown.page][0]](scene)
    text.finding(chart.title)
    charts.whole("slide", scene, chart, height=int(width * 0.39), size=size)
    text.note(" · ".join(filter(None, (place, chart.note))))
