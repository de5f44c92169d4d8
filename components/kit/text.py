"""Text on the page. Whatever is passed in is shown as typed: only `tag` makes HTML, and nothing makes Markdown."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import streamlit as st
from markupsafe import Markup

from components.state.session import get_session
from mostrador.base.errors import InputError
from mostrador.base.notes import Note
from mostrador.views.markdown import escaped

# Streamlit makes links, icons and arrows of these even when they are escaped, but not with a word joiner inside.
_STILL_ACTIVE = re.compile(r"(?<=:)(?=\S)|(?<=www)(?=\.)|(?=@)|(?<=[-<>~])(?=\\?[-=>])", re.IGNORECASE)


def joined(parts: str | Iterable[str]) -> Markup:
    """As HTML. A part is escaped unless it is HTML already."""
    return Markup().join([parts] if isinstance(parts, str) else parts)


def tag(name: str, content: str | Iterable[str], css: str = "", **attributes: object) -> Markup:
    """An HTML element.

    >>> tag("p", ["1 < 2", tag("b", "!")], title='"')
    Markup('<p title="&#34;">1 &lt; 2<b>!</b></p>')
    """
    pairs = ({"class": css} if css else {}) | {key.replace("_", "-"): value for key, value in attributes.items()}
    written = "".join(f' {key}="{Markup.escape(value)}"' for key, value in pairs.items())
    return Markup(f"<{name}{written}>{joined(content)}</{name}>")


def literal(text: str) -> str:
    """Markdown that shows this text as typed. Streamlit reads every label as Markdown."""
    return _STILL_ACTIVE.sub("\u2060", escaped(text))


def show(*parts: str) -> None:
    if written := joined(parts):
        st.html(str(written))


def headline(text: str) -> Markup:
    return tag("h2", text, "m-finding")


def small(*texts: str) -> Markup:
    together = " ".join(filter(None, texts))
    return tag("p", together, "m-note") if together else Markup()


def title(text: str) -> None:
    st.title(literal(text), anchor=False)


def finding(text: str) -> None:
    show(headline(text))


def say(text: str) -> None:
    show(tag("p", text, "m-text"))


def note(*texts: str | Note) -> None:
    show(small(*(each if isinstance(each, str) else each.explain(get_session().tr) for each in texts)))


def how_to(*lines: str) -> None:
    """Instructions, in which backticks mark what is to be typed."""
    for line in lines:
        parts = (tag("code", part) if index % 2 else part for index, part in enumerate(line.split("`")))
        show(tag("p", parts, "m-how"))


def code(content: str, language: str | None = None, *, height: int | None = None) -> None:
    st.code(content, language=language, wrap_lines=True, height=height or "content")


def info(text: str, icon: str = "info") -> None:
    st.info(literal(text), icon=f":material/{icon}:")


def warning(text: str, icon: str = "info") -> None:
    st.warning(literal(text), icon=f":material/{icon}:")


def error(text: str) -> None:
    st.error(literal(text))


def done(text: str) -> None:
    st.toast(literal(text), icon=":material/check:")


@contextmanager
def waiting(text: str) -> Iterator[None]:
    with st.spinner(literal(text)):
        yield


@contextmanager
def progress() -> Iterator[Callable[[float, str], None]]:
    """A bar that is told the share done and what is being done, and that goes when the block ends."""
    bar = st.empty()

    def show_progress(share: float, text: str) -> None:
        bar.progress(min(share, 1.0), literal(text))

    try:
        yield show_progress
    finally:
        bar.empty()


def problem(refusal: InputError) -> None:
    warning(refusal.explain(get_session().tr))


def notices(area: str) -> None:
    for notice in get_session().screen.notices.get(area, ()):
        warning(notice.explain(get_session().tr))
