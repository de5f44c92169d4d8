"""Compare on all: the three columns over every conversation of the opened file."""

import secrets
from functools import partial

import streamlit as st

from components.kit import browser, table, text, widgets
from components.panels import setups
from components.state import chat_input, tallies
from components.state.session import SessionState, get_session
from mostrador.analysis.billing.models import REAL_WINDOW
from mostrador.analysis.many import Tally
from mostrador.analysis.totals import add_up
from mostrador.base.errors import InputError
from mostrador.readers import Source
from mostrador.scenario import Settings
from mostrador.views.findings import many, notes
from mostrador.views.report import Report

TAB = "compare.tab"
_SCROLL = "compare-scroll"
_MOST_NAMED = 50


def is_offered() -> bool:
    read = get_session().work.intake
    return bool(read and read.listed > 1)


def offer() -> None:
    """The button that leads to the tab from another page."""
    session = get_session()

    def go() -> None:
        session.screen.next_page, session.screen.next_panel = "products", TAB
        _scroll_to(".st-key-compare-table :is(.m-finding, [role=progressbar])")

    widgets.button(session.tr(TAB), "compare-all", go, icon=":material/table_rows:")


def _scroll_to(selector: str) -> None:
    st.session_state[_SCROLL] = selector, secrets.token_hex(4)


def show(report: Report) -> None:
    session = get_session()
    browser.scroll_to(*st.session_state.pop(_SCROLL, ("", "")))
    with st.container(key="compare-table"):
        try:
            _compare(session, report)
        except InputError as error:
            text.problem(error)
    if any(product in report.settings.setups for product in report.columns):
        for index, column in enumerate(st.columns(len(report.columns), gap="medium")):
            if report.columns[index] in report.settings.setups:
                with column:
                    setups.editor(report.columns[index], str(index))


def _compare(session: SessionState, report: Report) -> None:
    tr, source = report.tr, chat_input.source_of(session)
    if not source:
        raise InputError("compare.file_gone", n=session.work.intake.listed if session.work.intake else 0)
    tally = tallies.for_columns(session)
    _finish(tally, source, session)
    totals = session.screen.cached("totals", tally, partial(add_up, tally))
    names = [report.name(product) for product in report.columns]
    explained = many.explained(tally, totals, names, tr)
    text.finding(explained.finding)
    _teaching_window(session, tally)
    table.show(tr(TAB), explained.rows)
    text.note(many.on_repeats(tally, tr), *many.on_the_cost(totals, names, tr))
    with st.container(horizontal=True, vertical_alignment="center"):
        label = tr(
            f"compare.open_{'worst' if totals.has_losses else 'longest'}", name=many.place_name(totals.worst, tr)
        )
        widgets.button(label, "open-worst", partial(_open, session, totals.worst.number), type="primary")
        table.copy_button("copy-comparison", explained)
    _left_out(session, tally)
    remarks = [each.explain(tr) for each in notes.on_reading(tally.guesses, (), tally.problems)]
    table.assumptions(explained, *remarks[:_MOST_NAMED])


def _finish(tally: Tally, source: Source, session: SessionState) -> None:
    """Replay the conversations that are left. Any click stops this, and the next run goes on from there."""
    count, shown = len(source.listing), None
    with st.container():  # Always there, so that what follows keeps its place.
        if tally.seen == count:
            return
        with text.progress() as show_progress:
            for listed in source.listing[tally.seen :]:
                if (percent := 100 * tally.seen // count) != shown:  # Each update is a message to the browser.
                    show_progress((shown := percent) / 100, session.tr("compare.progress", done=listed.number, n=count))
                tally.add(source, listed)


def _teaching_window(session: SessionState, tally: Tally) -> None:
    tr, settings = session.tr, session.scenario.settings
    if warning := "".join(each.explain(tr) for each in notes.on_the_window(setup.settings for setup in tally.setups)):
        with st.container(horizontal=True, vertical_alignment="center"):
            text.info(warning)
            if settings.window == Settings().window and not set(settings.columns) <= settings.setups.keys():
                use_real = partial(session.change, window=REAL_WINDOW)
                widgets.button(tr("compare.use_real", window=REAL_WINDOW), "use-real-window", use_real)


def _open(session: SessionState, number: int | None) -> None:
    chat_input.open_compared(session, number or 1)
    session.change(panel=TAB)
    _scroll_to(":--main h1")


def _left_out(session: SessionState, tally: Tally) -> None:
    tr, skipped = session.tr, tally.skipped
    if skipped:
        with widgets.expander(tr("compare.left_out", n=len(skipped))):
            for place, problem in skipped[:_MOST_NAMED]:
                text.note(f"{many.place_name(place, tr)}: {problem.explain(tr)}")
            text.note(tr("compare.more_left_out", n=len(skipped) - _MOST_NAMED) if len(skipped) > _MOST_NAMED else "")
