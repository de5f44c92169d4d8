"""Text on the page. Streamlit reads most strings as Markdown, so users' text only goes through here."""

import re
from collections.abc import Iterable
from html import escape

import streamlit as st

from components.state.session import get_session
from mostrador.base.errors import InputError


def tag(name: str, content: str | Iterable[str], css: str = "", **attributes: object) -> str:
    """An HTML element. Its attributes are escaped here; its content must be HTML already."""
    pairs = ({"class": css} if css else {}) | {key.replace("_", "-"): value for key, value in attributes.items()}
    written = "".join(f' {key}="{escape(str(value))}"' for key, value in pairs.items())
    return f"<{name}{written}>{content if isinstance(content, str) else ''.join(content)}</{name}>"


def literal(text: str) -> str:
    """Markdown that shows this text as typed. A word joiner keeps `:name:` from becoming an icon or a link."""
    escaped = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(text.split()))
    return re.sub(r":(?=\S)", ":\u2060", escaped)


def headline(text: str) -> str:
    return tag("h2", escape(text), "m-finding")


def small(*texts: str) -> str:
    joined = " ".join(filter(None, texts))
    return tag("p", escape(joined), "m-note") if joined else ""


def finding(text: str) -> None:
    st.html(headline(text))


def say(text: str) -> None:
    st.html(tag("p", escape(text), "m-text"))


def note(*texts: str) -> None:
    if written := small(*texts):
        st.html(written)


def problem(error: InputError) -> None:
    st.warning(literal(error.explain(get_session().tr)), icon=":material/info:")


def notices(area: str) -> None:
    for error in get_session().notices.get(area, ()):
        problem(error)
