"""The frame around every page: the desk, the sidebar, the title with Share and Export, and notices."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import streamlit as st

from components import address, browser, export, presenter, share, sidebar, text, widgets
from components.desk import Desk, get_desk
from mostrador.errors import InputError
from mostrador.i18n import Words

_ICON = (Path(__file__).parent / "web" / "icon.svg").read_text(encoding="utf-8")


def apologize(error: Exception) -> bool:
    st.error(Words(get_desk().language if "desk" in st.session_state else "en")("error.unexpected"))
    return True


def page_file(name: str) -> Path:
    return Path(__file__).parents[1] / "pages" / f"{name}.py"


def open_desk() -> Desk | None:
    """None for the moment in which a reloaded tab is asked for its text."""
    st.set_page_config(page_icon=_ICON, layout="wide", initial_sidebar_state=250)
    if "desk" not in st.session_state and (desk := address.first_desk()):
        st.session_state["desk"] = desk
    return get_desk() if "desk" in st.session_state else None


def show(page: str, pages: Mapping[str, Any]) -> None:
    desk = get_desk()
    destination, desk.go_to = desk.go_to, ""
    if destination and destination != page:
        st.switch_page(pages[destination])
    if page != desk.page:
        desk.playing = None
        st.session_state.pop("typed_fact", None)
    desk.page, desk.outdated_frame = page, False
    st.set_page_config(page_title=f"{desk.words(f'page.{page}')} · Mostrador")
    browser.style("page")
    address.write_address()
    address.save_in_tab()
    try:
        if desk.view.present:
            presenter.show()
        else:
            sidebar.show()
            _header(desk)
            pages[page].run()
    except InputError as error:
        text.problem(error)
    desk.drawn_page = page


def _header(desk: Desk) -> None:
    with st.container(key="header", horizontal=True, vertical_alignment="center"):
        st.title(desk.words(f"title.{desk.page}"), anchor=False)
        share.menu()
        export.menu()
    with st.container():  # Always there, so that a notice does not shift the charts into new places and redraw them.
        text.notices("top")
        if desk.undo and desk.undo[0] == "top":
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(desk.words("editor.set_aside"), width="content")
                widgets.button(desk.words("word.undo"), "undo", desk.take_back, icon=":material/undo:")
