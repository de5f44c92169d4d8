"""The turn slider with Play, and the part of a page that is drawn again when the turn moves."""

import time
from collections.abc import Callable

import streamlit as st

from components.kit import text, widgets
from components.state import address
from components.state.session import SessionState, get_session
from mostrador.base.errors import InputError
from mostrador.views.report import Report

_PLAY_SECONDS = 12  # With the last redraw, under fifteen.
_SLOWEST_PACE, _QUICKEST_REDRAW = 0.65, 0.5


def _pace(session: SessionState) -> float:
    return min(_SLOWEST_PACE, _PLAY_SECONDS / max(session.report.turn_count, 1))


def follow(draw: Callable[[Report], None]) -> None:
    """Draw what depends on the turn. Moving the slider runs only this again, not the whole page."""
    session = get_session()

    @st.fragment(run_every=max(_pace(session), _QUICKEST_REDRAW) if session.playing else None)
    def turn_fragment() -> None:
        _advance(session)
        if session.outdated_frame:
            st.rerun()
        try:
            session.report.record()  # Refuses a scenario without turns.
            draw(session.report)
        except InputError as error:
            text.problem(error)
        address.write_address()

    turn_fragment()


def _advance(session: SessionState) -> None:
    """The turn follows the clock, so that a long conversation skips turns and still ends in time."""
    if not session.playing:
        return
    (began, first), report, last = session.playing, session.report, session.report.turn_count
    losses = [loss for product in report.products if (loss := session.report.replay(product).first_loss)]
    loss = min(losses, default=0)
    stop = loss if loss > first else last
    turn = min(first + int((time.monotonic() - began) / _pace(session)), stop)
    session.go_to_turn(turn)
    if turn == stop:
        session.playing, session.paused_at_loss, session.outdated_frame = None, turn == loss, True


def _toggle(session: SessionState) -> None:
    turn = session.report.turn
    session.playing = None if session.playing else (time.monotonic(), turn if turn < session.report.turn_count else 1)
    session.outdated_frame = True


def move(turn: int) -> None:
    session = get_session()
    if not session.playing:  # While it plays, the browser can report a turn that the clock has already passed.
        session.go_to_turn(turn)


def slider() -> None:
    session = get_session()
    tr, last = session.tr, session.report.turn_count
    if last < 2:
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="medium", wrap=False):
        st.markdown(f"**{tr('word.turn')}**", width="content")
        widgets.bound(
            st.slider,
            tr("word.turn"),
            f"turn-of-{last}-{bool(session.playing)}",
            session.report.turn,
            move,
            min_value=1,
            max_value=last,
            format=f"%d / {last}",
            label_visibility="collapsed",
            disabled=bool(session.playing),
        )
        action = "pause" if session.playing else "play"
        widgets.button(
            tr(f"word.{action}"),
            "play",
            lambda: _toggle(session),
            icon=":material/pause:" if session.playing else ":material/play_arrow:",
        )
    if session.paused_at_loss:
        text.note(tr("counter.paused", turn=session.report.turn))
