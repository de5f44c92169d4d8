"""A one-line field that hands over what is entered, such as a link or a deletion code."""

from collections.abc import Callable

import streamlit as st

from components.kit import text, widgets
from mostrador.base.errors import InputError


def show(label: str, name: str, use: Callable[[str], object], *, placeholder: str) -> None:
    """It empties when `use` takes the text. Refused text stays, with the reason beneath it, until it is changed."""

    def entered(typed: str) -> None:
        reset(name)
        try:
            if typed.strip():
                use(typed.strip())
        except InputError as error:
            st.session_state[f"refused-{name}"] = typed, error

    typed, error = st.session_state.get(f"refused-{name}", ("", None))
    widgets.line(label, name, typed, entered, placeholder=placeholder)
    if error:
        text.problem(error)


def reset(name: str) -> None:
    st.session_state.pop(f"refused-{name}", None)
