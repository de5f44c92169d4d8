"""The presenter view: one chart and its sentence, filling the screen, moved by keys or a clicker."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import streamlit as st

from components.kit import browser, charts, text, widgets
from components.panels import tour
from components.state import address
from components.state.session import SessionState, get_session
from mostrador.base.errors import InputError
from mostrador.sharing.address import split
from mostrador.views.charts import CHARTS, PAGE_CHARTS
from mostrador.views.tour import steps


def _shown(session: SessionState) -> SessionState:
    """The speaker's own session or, with a list of links, one opened from the current link."""
    if not session.view.deck:
        return session
    url = session.view.deck[min(session.view.slide, len(session.view.deck) - 1)]

    def open_link() -> SessionState:
        page, query = split(url)
        opened = address.resolve(query, session.language)
        opened.page = page
        return opened

    return session.cached("slide", (url, session.view.slide), open_link)


def _heard(session: SessionState, event: Mapping[str, Any]) -> None:
    along, within = int(event.get("along", 0)), int(event.get("within", 0))
    with session.trying():
        if "width" in event:
            st.session_state["screen_width"] = int(event["width"])
        elif event.get("leave"):
            session.look(present=False)
        elif along and session.view.deck:
            session.look(slide=min(max(session.view.slide + along, 0), len(session.view.deck) - 1))
        elif (shown := _shown(session)).page == "tour":
            shown.look(**tour.moved(shown.view, along=along, within=within))
        else:
            shown.go_to_turn(shown.report.turn + along + within)


def show() -> None:
    session = get_session()
    browser.style("presenter")
    browser.keys(partial(_heard, session), measure=True)
    with st.container(key="remote", horizontal=True, gap="small"):
        for name, event in (("previous", {"along": -1}), ("next", {"along": 1}), ("leave", {"leave": 1})):
            widgets.button(session.tr(f"present.{name}"), name, partial(_heard, session, event), type="tertiary")
    text.notices("top")
    try:
        _slide(session, _shown(session))
    except InputError as error:
        text.problem(error)


def _count(number: int, last: int) -> str:
    return get_session().tr("word.of", n=min(number, last), last=last) if last else ""


def _slide(session: SessionState, shown: SessionState) -> None:
    """Sizes are shares of the screen's width, which fill a 16:9 screen."""
    width = min(max(st.session_state.get("screen_width", 1920), 900), 2600)
    size, progress = width // 66, _count(session.view.slide + 1, len(session.view.deck))
    if shown.page == "tour":
        step = tour.current(shown.view)
        tour.story(step)
        tour.picture(step, height=int(width * 0.34), size=size)
        choice = step.choices[min(shown.view.choice, len(step.choices) - 1)]
        text.note(f"{progress or _count(shown.view.step, len(steps()))} · ↑↓ {step.invitation}: {choice}")
        return
    report = shown.report.seen(present=True)
    if shown.page != "tokens":
        report.record()  # Refuses a scenario without turns.
    chart = CHARTS[PAGE_CHARTS[shown.page][0]](report)
    text.finding(chart.title)
    charts.whole("slide", report, chart, height=int(width * 0.39), size=size)
    text.note(" · ".join(filter(None, (progress, chart.note))))
