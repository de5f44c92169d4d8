"""The presenter view: one picture and its sentence, filling the screen, moved by keys or a clicker."""

from collections.abc import Mapping
from functools import partial
from itertools import groupby
from typing import Any

import streamlit as st

from components.kit import browser, charts, picture, text, widgets
from components.kit.text import tag
from components.panels import tour
from components.state import address
from components.state.session import SessionState, get_session
from mostrador.base.errors import InputError
from mostrador.engine.products import OWN
from mostrador.language.text import shorten
from mostrador.sharing import presenter_list
from mostrador.views.charts import CHARTS, PAGE_CHARTS, survival
from mostrador.views.charts.chart import STATE_PAINT
from mostrador.views.findings.counter import MARKS
from mostrador.views.report import Report

_MOST_RUNS = 1000  # In a row of the map, which is about as many pixels wide.
_WITHIN = {"ArrowDown": 1, "ArrowUp": -1}
_ALONG = {"ArrowRight": 1, "PageDown": 1, "ArrowLeft": -1, "PageUp": -1}


def present_page() -> None:
    session = get_session()
    session.look(present=True, page_only=bool(session.view.deck))


def present_list() -> None:
    get_session().look(present=True, page_only=False, slide=0)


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
        opened.page = page
        return opened

    return session.cached("slide", (url, session.view.slide), open_link)


def _heard(session: SessionState, event: Mapping[str, Any]) -> None:
    along, within = int(event.get("along", 0)), int(event.get("within", 0))
    with session.trying():
        if "width" in event:
            st.session_state["screen_width"] = int(event["width"])
        elif event.get("leave"):
            session.look(present=False, page_only=False)
        elif along and _deck(session):
            session.look(slide=min(max(session.view.slide + along, 0), len(session.view.deck) - 1))
        elif (shown := _shown(session)).page == "tour":
            shown.look(**tour.moved(shown.view, along=along, within=within))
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
        if shown.page in ("counter", "products", "whatif"):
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
    if shown.page == "tour":
        step = tour.current(shown.view)
        tour.story(step)
        tour.show(step, height=int(width * 0.33), size=size, large=True)
        choice = step.choices[min(shown.view.choice, len(step.choices) - 1)]
        _footer(progress or step.progress, f"↑↓ {step.invitation}: {choice}")
        return
    report = shown.in_view.but(present=True)
    if shown.page != "tokens":
        report.record()  # Refuses a scenario without turns.
    if turn_keys:
        alone = shown.page == "counter"
        picture.show(
            report,
            lead=OWN if alone else None,
            rows=() if alone else report.columns,
            chat=alone,
            headline=True,
            large=True,
            keys=turn_keys,
            fixed_turn=shown is not session,
            key=f"slide-{session.view.slide}-{shown.page}",
        )
        _footer(progress, report.assumptions)
        return
    chart = CHARTS[PAGE_CHARTS[shown.page][0]](report)
    text.finding(chart.title)
    if shown.page == "why" and (rows := survival.rows(report, own=False)):
        text.show(_survival_map(report, rows))
    else:
        charts.whole("slide", report, chart, height=int(width * 0.39), size=size)
    _footer(progress, chart.note)


def _survival_map(report: Report, rows: list[survival.Row]) -> str:
    """Each fact stands beside its rows. The page's chart puts it above them, which leaves no height for large type."""
    tr, last = report.tr, report.results.turn_count
    states = [state for state in STATE_PAINT if any(state in row.states for row in rows)]
    key = [tag("span", [charts.mark(state), tr(f"status.{state}")]) for state in states]
    cells = [tag("div", key, "m-map-key")]
    for fact, group in groupby(rows, lambda row: row.fact):
        name = tag("strong", shorten(report.facts.label(fact), 60))
        cells.append(tag("div", [name, *(_survival_row(report, row) for row in group)], "m-map-fact"))
    ticks = [
        tag("span", tr.number(turn), style=f"left:{(turn - 0.5) / last:.2%}")
        for turn in sorted({1, *(round(last * quarter / 4) or 1 for quarter in range(1, 5))})
    ]
    cells.append(tag("div", [tag("span", tr("word.turn")), tag("div", ticks)], "m-map-turns"))
    return tag("div", cells, "m-map", style=f"--turn:{(report.turn - 0.5) / last:.2%};--rows:{len(rows)}")


def _survival_row(report: Report, row: survival.Row) -> str:
    last, runs = report.results.turn_count, []
    for state, first, length in row.runs(-(-last // _MOST_RUNS)):
        if state:
            paint, share = STATE_PAINT[state], length / last
            name = report.tr(f"status.{state}")
            words = f"{MARKS[state]} {name}" if share > 0.22 else MARKS[state] if share > 0.03 else ""
            style = f"left:{(first - 1) / last:.2%};width:{share:.2%};background:{paint.fill};color:{paint.text}"
            runs.append(tag("span", words, style=style, title=name))
    return tag("span", report.name(row.product)) + tag("div", runs, "m-map-runs")


def _footer(*parts: str) -> None:
    with st.container(key="footer"):
        text.note(" · ".join(filter(None, parts)))
