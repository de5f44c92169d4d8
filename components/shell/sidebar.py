"""The settings that all pages share. The engineer's are under More."""

from functools import partial
from typing import Any

import streamlit as st

from components.kit import text, widgets
from components.panels import model_picker, size_controls, window_picker
from components.state.session import SessionState, get_session
from mostrador.counting import tokenizers
from mostrador.recall.retrieval import CHARS_PER_TOKEN, PASSAGE_CHARS
from mostrador.scenario import OBSERVED, Settings, examples
from mostrador.sharing.snapshot import Snapshot
from mostrador.strategies import STRATEGIES
from mostrador.views.names import strategy_title, tokenizer_name


def show() -> None:
    session = get_session()
    tr = session.tr
    with st.sidebar:
        text.show(text.tag("strong", "Mostrador", style="font-size:1.35rem"))
        if session.page.settings == "sizes":
            size_controls.show(session)
        elif session.page.settings != "none":
            _example(session)
            names = {name: tokenizer_name(name, tr) for name in tokenizers.available()}
            widgets.setting(
                widgets.choice, "tokenizer", tr("setting.tokenizer"), labels=names, help=tr("help.tokenizer")
            )
            has_own = session.page.settings == "all" or bool(session.scenario.observed)
            if has_own:
                _strategy(session)
            window_picker.show(session)
            if has_own and session.scenario.settings.strategy != OBSERVED:
                widgets.setting(widgets.toggle, "memory", tr("setting.memory"), help=tr("help.memory"))
                widgets.setting(widgets.toggle, "retrieval", tr("setting.retrieval"), help=tr("help.retrieval"))
            more = widgets.expander(tr("setting.more"), "more", type="default")
            if more.open:
                with more:
                    _more(session)
        languages = {"en": "English", "es": "Español"}
        pick = partial(widgets.choice, look="segments", label_visibility="collapsed")
        pick(tr("setting.language"), "language", session.language, languages, session.translate)


def _strategy(session: SessionState) -> None:
    tr, scenario = session.tr, session.scenario
    names = [name for name, each in STRATEGIES.items() if not each.framework or name == scenario.settings.strategy]
    titles = {name: strategy_title(name, tr) for name in ([OBSERVED, *names] if scenario.observed else names)}
    widgets.setting(widgets.choice, "strategy", tr("setting.strategy"), labels=titles, help=tr("help.strategy"))


def _example(session: SessionState) -> None:
    origin, tr = session.snapshot.origin, session.tr
    widgets.choice(
        tr("setting.example"),
        "example",
        origin[0] if origin and session.is_example else None,
        {name: examples.example(name, session.language).title for name in examples.NAMES},
        partial(_open_example, session),
        placeholder=tr("setting.edited_example" if origin else "setting.own_text"),
        help=examples.example(origin[0], session.language).lesson if origin else None,
    )
    if origin and (presets := examples.example(origin[0], session.language).presets):
        current = dict(session.scenario.settings)
        chosen = next(
            (label for label, preset in presets.items() if all(current[k] == v for k, v in preset.items())),
            None,
        )
        widgets.choice(
            tr("setting.preset"),
            "preset",
            chosen,
            {label: label for label in presets},
            lambda label: session.change(**presets[label]),
            look="radio",
            label_visibility="collapsed",
        )


def _open_example(session: SessionState, name: str | None) -> None:
    if name:
        session.open(Snapshot.of_example(name, session.language))


def _more(session: SessionState) -> None:
    tr, settings = session.tr, session.scenario.settings

    widgets.setting(widgets.tokens, "reply", tr("setting.reply"), step=64, help=tr("help.reply"))
    model_picker.show(session)
    frameworks = {name: strategy_title(name, tr) for name, each in STRATEGIES.items() if each.framework}
    widgets.choice(
        tr("setting.framework"),
        "framework",
        settings.strategy if settings.strategy in frameworks else "",
        {"": tr("setting.none"), **frameworks},
        lambda name: session.change(strategy=name or Settings().strategy),
    )
    _cap(session, "passages", max_value=1000)
    size = settings.passage_tokens or PASSAGE_CHARS // CHARS_PER_TOKEN
    resize = partial(_set_cap, session, "passage_tokens")
    widgets.number(
        tr("setting.passage_tokens"),
        "passage_tokens",
        size,
        resize,
        min_value=20,
        max_value=100_000,
        step=50,
    )
    for name in ("memory_tokens", "summary_tokens"):
        _cap(session, name, step=500)
    for name in ("memory_share", "retrieval_share", "summary_share"):
        widgets.setting(widgets.slider, name, tr(f"setting.{name}"), min_value=0, max_value=100, format="%d%%")
    widgets.setting(widgets.tokens, "reasoning", tr("setting.reasoning"), step=256)
    widgets.setting(widgets.toggle, "carry_reasoning", tr("setting.carry_reasoning"), help=tr("help.carry_reasoning"))


def _cap(session: SessionState, name: str, **options: Any) -> None:
    value = getattr(session.scenario.settings, name) or 0
    widgets.tokens(session.tr(f"setting.{name}"), name, value, partial(_set_cap, session, name), **options)


def _set_cap(session: SessionState, name: str, value: int) -> None:
    session.change(**{name: value or None})
