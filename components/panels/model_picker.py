"""The choice of a real model, and what it means for the window."""

import re
from collections.abc import Callable
from functools import partial

from components.kit import text, widgets
from components.state.session import SessionState, get_session
from mostrador.analysis.billing import models
from mostrador.scenario import Settings
from mostrador.views.findings import notes


def show(session: SessionState) -> None:
    """The scenario's own model."""
    settings = session.scenario.settings
    pick("model", settings.model, lambda name: session.change(settings=_with_model(session.scenario.settings, name)))
    text.note(*notes.on_the_model(settings))


def pick(name: str, model: str, change: Callable[[str], object], *, help: str = "help.model") -> None:
    """Any name can be typed. `change` is given an empty one for no model."""
    tr = get_session().tr
    labels = {"": tr("setting.none")} | {each: _label(each) for each in (*models.model_names(), model) if each}
    searched = partial(widgets.choice, help=tr(help), placeholder=tr("setting.search"), accept_new_options=True)
    searched(tr("setting.model"), name, model or None, labels, lambda typed: change((typed or "").strip()))


def _label(model: str) -> str:
    """The list is searched by its labels, and people type a name with spaces.

    >>> _label("claude-haiku-4-5")
    'claude-haiku-4-5 · claude haiku 4.5'
    """
    spaced = re.sub(r"(?<=\b\d)-(?=\d\b)", ".", model).replace("-", " ")
    return f"{model} · {spaced}" if spaced != model else model


def _with_model(settings: Settings, name: str) -> Settings:
    if not name:
        return models.with_listed_prices(settings).but(model="")
    # A model with no listed window keeps one that was set by hand, and a note says so.
    last = models.known_model(settings.model) if settings.model else None
    by_hand = settings.window not in (Settings().window, last and last.window)
    return models.with_model(settings, name, window=settings.window if by_hand else None)
