"""The turn slider with Play, and the part of a page that is drawn again when the turn moves."""

import time
from collections.abc import Callable

import streamlit as st

from components import address, text, widgets
from components.desk import Desk, get_desk
from mostrador.errors import InputError
from mostrador.scene import Scene

_PLAY_SECONDS = 12  # With the last redraw, under fifteen.
_SLOWEST_PACE, _QUICKEST_REDRAW = 0.65, 0.5


def _pace(desk: Desk) -> float:
    return min(_SLOWEST_PACE, _PLAY_SECONDS / max(desk.comparison.turn_count, 1))


def follow(draw: Callable[[Scene], None]) -> None:
    """Draw what depends on the turn. Moving the slider runs only this again, not the whole page."""
    desk = get_desk()

    @st.fragment(run_every=max(_pace(desk), _QUICKEST_REDRAW) if desk.playing else None)
    def turn_fragment() -> None:
        _advance(desk)
        if desk.outdated_frame:
            st.rerun()
        try:
            desk.scene.record()  # Refuses a scenario without turns.
            draw(desk.scene)
        except InputError as error:
            text.problem(error)
        address.write_address()

    turn_fragment()


def _advance(desk: Desk) -> None:
    """The turn follows the clock, so that a long conversation skips turns and still ends in time."""
    if not desk.playing:
        return
    (began, first), scene, last = desk.playing, desk.scene, desk.comparison.turn_count
    losses = [loss for product in scene.products if (loss := desk.comparison.replay(product).first_loss)]
    loss = min(losses, default=0)
    stop = loss if loss > first else last
    turn = min(first + int((time.monotonic() - began) / _pace(desk)), stop)
    desk.go_to_turn(turn)
    if turn == stop:
        desk.playing, desk.paused_at_loss, desk.outdated_frame = None, turn == loss, True


def _toggle(desk: Desk) -> None:
    turn = desk.scene.turn
    desk.playing = None if desk.playing else (time.monotonic(), turn if turn < desk.comparison.turn_count else 1)
    desk.outdated_frame = True


def move(turn: int) -> None:
    desk = get_desk()
    if not desk.playing:  # While it plays, the browser can report a turn that the clock has already passed.
        desk.go_to_turn(turn)


def slider() -> None:
    desk = get_desk()
    words, last = desk.words, desk.comparison.turn_count
    if last < 2:
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="medium", wrap=False):
        st.markdown(f"**{words('word.turn')}**", width="content")
        widgets.bound(
            st.slider,
            words("word.turn"),
            f"turn-of-{last}-{bool(desk.playing)}",
            desk.scene.turn,
            move,
            min_value=1,
            max_value=last,
            format=f"%d / {last}",
            label_visibility="collapsed",
            disabled=bool(desk.playing),
        )
        action = "pause" if desk.playing else "play"
        widgets.button(
            words(f"word.{action}"),
            "play",
            lambda: _toggle(desk),
            icon=":material/pause:" if desk.playing else ":material/play_arrow:",
        )
    if desk.paused_at_loss:
        text.note(words("counter.paused", turn=desk.scene.turn))
