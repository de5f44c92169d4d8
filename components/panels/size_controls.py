"""The What if page's presets and sliders."""

from functools import partial

import streamlit as st

from components.kit import widgets
from components.panels import model_picker, window_picker
from components.state.session import SessionState
from mostrador.analysis.billing.models import with_model
from mostrador.analysis.whatif import sizes_of
from mostrador.scenario.sizes import PAGE, PRESETS, Sizes
from mostrador.views.findings.whatif import pages

# Sizes span several powers of ten, so a slider's steps grow with its value.
_STEPS = [int(step * 10**power) for power in range(1, 6) for step in (1, 1.5, 2, 2.5, 3, 4, 5, 6, 8)]


def _steps(first: int, last: int, *small: int) -> list[int]:
    return [*small, *(step for step in _STEPS if first <= step <= last)]


_CHOICES = {
    "turns": _steps(10, 2000, 1, 2, 5),
    "document": _steps(10, 2000, 0, 1, 2, 5),
    "question": _steps(10, 10_000),
    "answer": _steps(20, 10_000),
    "system": _steps(50, 50_000, 0),
    "tools": _steps(100, 100_000, 0),
    "results": _steps(100, 50_000, 0),
    "memories": _steps(50, 2000, 0),
}
_UNITS = {"turns": "editor.turns", "document": "whatif.pages", "memories": "whatif.notes"}  # The others are in tokens.


def show(session: SessionState) -> None:
    tr, sizes = session.tr, session.view.sizes
    with st.container(key="sizes", gap="xsmall"):
        window_picker.pick(session, "sizes-window", sizes.window, sizes.model, partial(_use_window, session))
        model_picker.pick("sizes-model", sizes.model, partial(_use_model, session), help="whatif.model_help")
        _sliders(session, "turns", "question", "answer", "document")
        if sizes.document:
            ways = {False: tr("whatif.whole"), True: tr("whatif.searched")}
            pick = partial(widgets.choice, look="segments", label_visibility="collapsed")
            pick(tr("whatif.how"), "size-searched", sizes.searched, ways, partial(_set, session, "searched"))
        _sliders(session, "system")
        with widgets.expander(tr("setting.more"), type="default"):
            _sliders(session, "tools", "results", "memories")


def starting_points(session: SessionState) -> None:
    tr, sizes = session.tr, session.view.sizes
    widgets.choice(
        tr("whatif.start"),
        "size-preset",
        next((name for name, preset in PRESETS.items() if sizes.with_preset(preset) == sizes), None),
        {name: tr(f"preset.{name}") for name in PRESETS},
        lambda name: _use(session, session.view.sizes.with_preset(PRESETS[name])) if name else None,
        look="pills",
        label_visibility="collapsed",
        wrap=True,
    )
    if session.report.results.turn_count:
        widgets.button(
            tr("whatif.mine"),
            "size-mine",
            lambda: _use(session, sizes_of(session.report.results, session.view.sizes)),
            help=tr("whatif.mine_help"),
            icon=":material/straighten:",
            type="tertiary",
        )


def _sliders(session: SessionState, *names: str) -> None:
    tr = session.tr
    for name in names:
        tokens = getattr(session.view.sizes, name)
        value, each = (pages(tokens), PAGE) if name == "document" else (tokens, 1)
        unit = _UNITS.get(name, "word.tokens")
        steps = {step * each: tr(unit, n=step) for step in sorted({*_CHOICES[name], value})}
        widgets.choice(
            tr(f"size.{name}"), f"size-{name}", value * each, steps, partial(_set, session, name), look="slider"
        )


def _use(session: SessionState, sizes: Sizes) -> None:
    session.change(sizes=sizes, turn=None)


def _set(session: SessionState, name: str, value: object) -> None:
    _use(session, session.view.sizes.but(**{name: value}))


def _use_window(session: SessionState, window: int) -> None:
    _use(session, session.view.sizes.but(window=window, own_window=True))


def _use_model(session: SessionState, name: str) -> None:
    sizes = session.view.sizes
    settings = with_model(sizes.settings, name, window=sizes.window) if name else sizes.settings.but(model="")
    _use(session, sizes.but(model=settings.model, window=sizes.window if sizes.own_window else settings.window))
