"""The presenter view: one picture and its sentence, filling the screen, moved by keys or a clicker."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import streamlit as st

from components.kit import browser, charts, picture, text, widgets
from components.panels import tour
from components.state import address
from components.state.session import SessionState, get_session
from mostrador.base.errors import InputError
from mostrador.engine.products import OWN
from mostrador.sharing import presenter_list
from mostrador.views.charts import PLOTS, with_content
from mostrador.views.stills import answers

_WITHIN = {"ArrowDown": 1, "ArrowUp": -1}
_ALONG = {"ArrowRight": 1, "PageDown": 1, "ArrowLeft": -1, "PageUp": -1}


def present_page() -> None:
    session = get_session()
    session.change(present=True, page_only=bool(session.view.deck))


def present_list() -> None:
    get_session().change(present=True, page_only=False, slide=0)


def _deck(session: SessionState) -> tuple[str, ...]:
    """The list of links that is being presented, if any."""
    return () if session.view.page_only else session.view.deck


def _shown(session: SessionState) -> SessionState:
    """The speaker's own session or, with a list of links, one opened from the current link."""
    if not (deck := _deck(session)):
        return session
    url = deck[min(session.view.slide, len(deck) - 1)]

    def open_link() -> SessionState:
        page, query = presenter_list.parts(url)
        opened = address.resolve(query, session.language)
        opened.screen.page = page
        return opened

    return session.screen.cached("slide", (url, session.view.slide), open_link)


def _heard(session: SessionState, event: Mapping[str, Any]) -> None:
    along, within = int(event.get("along", 0)), int(event.get("within", 0))
    with session.screen.trying():
        if "width" in event:
            st.session_state["screen_width"] = int(event["width"])
        elif event.get("leave"):
            session.change(present=False, page_only=False)
        elif along and _deck(session):
            session.change(slide=min(max(session.view.slide + along, 0), len(session.view.deck) - 1))
        elif (shown := _shown(session)).page.subject == "tour":
            shown.change(**tour.moved(shown.view, along=along, within=within))
        else:
            shown.go_to(shown.in_view.step + along + within)


def show() -> None:
    session = get_session()
    browser.style("presenter")
    browser.style("tour")
    listener = st.container(key="listener")
    with st.container(key="remote", horizontal=True, gap="small"):
        for name, event in (("previous", {"along": -1}), ("next", {"along": 1}), ("leave", {"leave": 1})):
            widgets.button(session.tr(f"present.{name}"), name, partial(_heard, session, event), type="tertiary")
    text.notices("top")
    turn_keys: dict[str, int] = {}
    try:
        shown = _shown(session)
        if {"counter", "products"} & {*shown.page.charts}:
            turn_keys = _WITHIN if _deck(session) else _WITHIN | _ALONG
        _slide(session, shown, turn_keys)
    except InputError as error:
        text.problem(error)
    with listener:
        browser.keys(partial(_heard, session), measure=True, skip=list(turn_keys))


def _count(number: int, last: int) -> str:
    return get_session().tr("word.of", n=min(number, last), last=last) if last else ""


def _slide(session: SessionState, shown: SessionState, turn_keys: Mapping[str, int]) -> None:
    """Sizes are shares of the screen's width, which fill a 16:9 screen. The picture itself hears `turn_keys`."""
    width = min(max(st.session_state.get("screen_width", 1920), 900), 2600)
    size, progress = width // 66, _count(session.view.slide + 1, len(_deck(session)))
    if shown.page.subject == "tour":
        step = tour.current(shown.view)
        tour.story(step)
        tour.show(step, height=int(width * 0.33), size=size, large=True)
        choice = step.choices[min(shown.view.choice, len(step.choices) - 1)]
        _footer(progress or step.progress, f"↑↓ {step.invitation}: {choice}")
        return
    report = shown.in_view.but(present=True)
    if shown.page.subject != "text":
        report.record()  # Refuses a scenario without turns.
    if turn_keys:
        alone = shown.page.charts[0] == "counter"
        picture.show(
            report,
            lead=OWN if alone else None,
            rows=() if alone else report.columns,
            chat=alone,
            headline=True,
            large=True,
            keys=turn_keys,
            fixed_turn=shown is not session,
            key=f"slide-{session.view.slide}-{shown.page.name}",
        )
        _footer(progress, report.assumptions)
        return
    name = with_content(shown.page.charts, report)[0]
    if name == "answers":
        text.finding(answers.finding(report))
        charts.answer_strip(report, large=True)
        _footer(progress, report.tr("rule.strip_note"))
        return
    if name == "survival":
        charts.survival_map(report, large=True)
        _footer(progress, report.assumptions)
        return
    chart = PLOTS[name](report)
    text.finding(chart.title)
    charts.whole("slide", chart, height=int(width * 0.39), size=size)
    _footer(progress, chart.note)


def _footer(*parts: str) -> None:
    with st.container(key="footer"):
        text.note(" · ".join(filter(None, parts)))
