"""The window, from a short ladder of real sizes, the model's own, or any number."""

from collections.abc import Callable

import streamlit as st

from components.kit import widgets
from components.state.session import SessionState
from mostrador.analysis.billing.models import known_model
from mostrador.analysis.facts.real_windows import LADDER
from mostrador.base import limits

_OTHER = 0


def show(session: SessionState) -> None:
    """The scenario's own window."""
    settings = session.scenario.settings
    pick(session, "window", settings.window, settings.model, lambda window: session.change(window=window))


def pick(session: SessionState, name: str, window: int, model: str, change: Callable[[int], object]) -> None:
    tr, known = session.tr, known_model(model) if model else None
    labels = {size: tr.get(f"ladder.w{size}", tr.number(size)) for size in LADDER}
    if known and known.window:
        labels[known.window] = tr("ladder.models", n=known.window)
    typing = f"typing-{name}"

    def choose(size: int) -> None:
        st.session_state[typing] = size == _OTHER
        if size != _OTHER:
            change(size)

    is_other = window not in labels or st.session_state.get(typing, False)
    offered = dict(sorted(labels.items())) | {_OTHER: tr("ladder.other")}
    shown = _OTHER if is_other else window
    widgets.choice(tr("setting.window"), f"{name}-ladder", shown, offered, choose, help=tr("help.window"))
    if is_other:
        widgets.number(
            tr("ladder.in_tokens"),
            name,
            window,
            change,
            step=256,
            label_visibility="collapsed",
            min_value=limits.MIN_WINDOW,
            max_value=limits.MAX_WINDOW,
        )
