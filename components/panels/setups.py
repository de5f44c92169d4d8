"""A column that is the user's own: its name, model, window, strategy, memory and retrieval."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from components.kit import widgets
from components.panels import model_picker, window_picker
from components.state.session import SessionState, get_session
from mostrador.analysis.billing import models
from mostrador.engine.products import product_settings
from mostrador.scenario import Setup
from mostrador.strategies import STRATEGIES
from mostrador.views.names import strategy_title

NEW = "new-setup"


def put_in_column(session: SessionState, index: int, product: str) -> None:
    """`NEW` makes a setup that starts as the column was. A setup that no column shows any longer is dropped."""
    settings = session.scenario.settings
    columns, setups = list(settings.columns), dict(settings.setups)
    if product == NEW:
        was = product_settings(columns[index], settings)
        product = next(key for n in range(index + 1, 99) if (key := f"setup-{n}") not in setups)
        fields = {name: getattr(was, name) for name in Setup.model_fields if name != "name"}
        setups[product] = Setup(name=session.tr("setup.default_name", n=index + 1), **fields)
    columns[index] = product
    session.change(columns=columns, setups={key: setup for key, setup in setups.items() if key in columns})


def editor(product: str, place: str) -> None:
    session = get_session()
    tr, setup = session.tr, session.scenario.settings.setups[product]

    def change(field: str, value: object) -> None:
        now = session.scenario.settings.setups
        if field != "model":
            changed = now[product].but(**{field: value})
        elif value:
            changed = models.setup_with_model(now[product], str(value))
        else:
            changed = now[product].but(model="")
        session.change(setups={**now, product: changed})

    def field(widget: Callable[..., Any], name: str, label: str, **options: Any) -> None:
        widget(tr(label), f"setup-{place}-{name}", getattr(setup, name), change=partial(change, name), **options)

    with widgets.expander(tr("setup.edit"), expanded=True):
        field(widgets.line, "name", "setup.name", max_chars=60)
        model_picker.pick(f"setup-{place}-model", setup.model, partial(change, "model"))
        window_picker.pick(session, f"setup-{place}-window", setup.window, setup.model, partial(change, "window"))
        titles = {name: strategy_title(name, tr) for name in STRATEGIES}
        field(widgets.choice, "strategy", "setting.strategy", labels=titles)
        with st.container(horizontal=True):
            for name in ("memory", "retrieval"):
                field(widgets.toggle, name, f"setting.{name}")
