"""How a widget changes the session: only through the user's own event.

Streamlit cannot tell such an event from a widget that repeats an old value, as one in a closed popover does. So no
widget is ever told a new value. When its value or its options change underneath it, a new widget takes its place,
with a new key. Whatever a widget then reports, other than what it last reported, comes from the user.
"""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from components.state.session import get_session


def _widgets_value(drawn: "Field") -> Any:
    return st.session_state.get(drawn.key, drawn.reported)


@dataclass
class Field:
    """One widget, for as long as it stays on the page."""

    key: str
    options: object
    first: Any  # The value that it was made with.
    value: Any  # The value that it shows.
    reported: Any  # That value, as Streamlit gives it.
    change: Callable[[Any], object]
    area: str  # Where a refusal is shown.
    read: Callable[["Field"], Any]


@dataclass
class Fields:
    session_id: str = field(default_factory=lambda: secrets.token_hex(4))
    made: int = 0
    on_page: dict[str, Field] = field(default_factory=dict)  # By name.
    drawn: set[str] = field(default_factory=set)  # The names drawn in this run.


def get_fields() -> Fields:
    if "fields" not in st.session_state:
        st.session_state["fields"] = Fields()
    fields: Fields = st.session_state["fields"]
    return fields


def bind(
    name: str,
    value: object,
    change: Callable[[Any], object],
    *,
    options: object = None,
    area: str = "top",
    read: Callable[[Field], Any] = _widgets_value,
) -> Field:
    """The field that shows this value: the one already on the page if it does, or else a new one."""
    fields = get_fields()
    known = fields.on_page.get(name)
    if known and (known.value, known.options) == (value, options):
        known.change = change
    else:
        fields.made += 1
        key = f"{name}--{fields.session_id}-{fields.made}"
        known = fields.on_page[name] = Field(key, options, value, value, value, change, area, read)
    fields.drawn.add(name)
    return known


def take_events() -> None:
    """Act on what the user has changed. If a newer run interrupts this one, it finds the same events."""
    session, fields = get_session(), get_fields()
    fields.drawn.clear()
    for name, each in list(fields.on_page.items()):
        if (reported := each.read(each)) == each.reported:
            continue
        try:
            with session.screen.trying(each.area):
                each.change(reported)
        except Exception:
            del fields.on_page[name]  # Or the same event would break every later run.
            raise
        each.value = each.reported = reported


def forget_undrawn() -> None:
    """At the end of a run."""
    fields = get_fields()
    fields.on_page = {name: each for name, each in fields.on_page.items() if name in fields.drawn}
