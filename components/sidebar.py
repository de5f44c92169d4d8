"""The settings that all pages share. The engineer's are under More."""

from functools import partial

import streamlit as st

from components import text, widgets
from components.desk import Desk, get_desk
from mostrador import examples, limits, tokenizers
from mostrador.billing import models
from mostrador.i18n import LANGUAGES, Language
from mostrador.products import strategy_name
from mostrador.scenario import Settings
from mostrador.sharing.snapshot import Snapshot
from mostrador.strategies import STRATEGIES

_tokens_input = partial(st.number_input, min_value=0, max_value=limits.MAX_WINDOW)


def show() -> None:
    desk = get_desk()
    words, settings = desk.words, desk.scenario.settings
    with st.sidebar:
        st.html(text.tag("strong", "Mostrador", style="font-size:1.35rem"))
        if desk.page != "tour":  # Its steps have scenarios of their own.
            _example(desk)
            widgets.setting(
                st.selectbox,
                "tokenizer",
                words("setting.tokenizer"),
                options=tokenizers.available(),
                help=words("help.tokenizer"),
            )
            names = [name for name, each in STRATEGIES.items() if not each.framework or name == settings.strategy]
            widgets.setting(
                st.selectbox,
                "strategy",
                words("setting.strategy"),
                options=names,
                format_func=partial(strategy_name, words=words),
                help=words("help.strategy"),
            )
            widgets.setting(st.toggle, "memory", words("setting.memory"), help=words("help.memory"))
            widgets.setting(st.toggle, "retrieval", words("setting.retrieval"), help=words("help.retrieval"))
            widgets.setting(
                st.number_input,
                "window",
                words("setting.window"),
                min_value=limits.MIN_WINDOW,
                max_value=limits.MAX_WINDOW,
                step=256,
                help=words("help.window"),
            )
            widgets.setting(_tokens_input, "reply", words("setting.reply"), step=64, help=words("help.reply"))
            more = st.expander(words("setting.more"), key=widgets.key_for("more"), on_change="rerun")
            if more.open:
                with more:
                    _more(desk)
        widgets.bound(
            st.segmented_control,
            words("setting.language"),
            "language",
            desk.language,
            partial(_speak, desk),
            options=LANGUAGES,
            format_func={"en": "English", "es": "Español"}.get,
            required=True,
            label_visibility="collapsed",
        )


def _example(desk: Desk) -> None:
    origin, words = desk.snapshot.origin, desk.words
    untouched = origin and desk.snapshot.same_text_as(Snapshot.of_example(*origin))
    widgets.bound(
        st.selectbox,
        words("setting.example"),
        "example",
        origin[0] if origin and untouched else None,
        partial(_open_example, desk),
        options=examples.NAMES,
        format_func=lambda name: examples.example(name, desk.language).title,
        index=0 if untouched else None,
        placeholder=words("setting.edited_example" if origin else "setting.own_text"),
    )
    if origin and (presets := examples.example(origin[0], desk.language).presets):
        current = dict(desk.scenario.settings)
        chosen = next(
            (label for label, preset in presets.items() if all(current[k] == v for k, v in preset.items())),
            None,
        )
        widgets.bound(
            st.radio,
            words("setting.preset"),
            "preset",
            chosen,
            lambda label: desk.tune(**presets[label]),
            options=list(presets),
            index=None,
            label_visibility="collapsed",
        )


def _open_example(desk: Desk, name: str | None) -> None:
    if name:
        desk.open(Snapshot.of_example(name, desk.language), {"example": name})


def _speak(desk: Desk, language: Language) -> None:
    """An example that has not been edited changes language with the interface."""
    origin = desk.snapshot.origin
    if origin and desk.scenario.but(settings=Settings()) == Snapshot.of_example(*origin).scenario.but(
        settings=Settings()
    ):
        other = Snapshot.of_example(origin[0], language)
        same_settings = other._replace(
            scenario=other.scenario.but(settings=desk.scenario.settings), view=desk.view.but(lang=language)
        )
        desk.open(same_settings, {"example": origin[0]}, other)
        desk.undo = None
    else:
        desk.look(lang=language)


def _more(desk: Desk) -> None:
    words, settings = desk.words, desk.scenario.settings

    def pick_model(name: str | None) -> None:
        desk.change(desk.scenario.but(settings=models.with_model(settings, name) if name else settings.but(model="")))

    widgets.bound(
        st.selectbox,
        words("setting.model"),
        "model",
        settings.model or None,
        pick_model,
        index=None,
        help=words("help.model"),
        options=list(dict.fromkeys(filter(None, (*models.model_names(), settings.model)))),
        placeholder=words("setting.search"),
    )
    frameworks = {name: each.framework for name, each in STRATEGIES.items() if each.framework}
    widgets.bound(
        st.selectbox,
        words("setting.framework"),
        "framework",
        settings.strategy if settings.strategy in frameworks else None,
        lambda name: desk.tune(strategy=name or Settings().strategy),
        options=list(frameworks),
        index=None,
        placeholder=words("setting.none"),
    )
    in_use = [frameworks[name] for name in (settings.strategy, *settings.columns) if name in frameworks]
    for name, default in {name: default for each in in_use for name, default in each.options.items()}.items():
        switch, value = isinstance(default, bool), settings.options.get(name, default or 0)
        widgets.bound(
            st.toggle if switch else _tokens_input,
            words(f"option.{name}"),
            f"option-{name}",
            bool(value) if switch else value,
            partial(_set_option, desk, name),
        )
    for name in ("memory_share", "retrieval_share", "summary_share"):
        widgets.setting(st.slider, name, words(f"setting.{name}"), min_value=0, max_value=100, format="%d%%")
    widgets.setting(_tokens_input, "reasoning", words("setting.reasoning"), step=256)
    widgets.setting(st.toggle, "carry_reasoning", words("setting.carry_reasoning"), help=words("help.carry_reasoning"))


def _set_option(desk: Desk, name: str, value: int) -> None:
    desk.tune(options={**desk.scenario.settings.options, name: int(value)})
