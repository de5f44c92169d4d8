"""The frame around every page: the session, the sidebar, the title with Share and Export, and notices."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import streamlit as st

from components.adapter import sessions
from components.kit import browser, fields, text, widgets
from components.panels import model_jobs
from components.shell import export, presenter, share, sidebar, tab_storage
from components.state import address
from components.state.session import SessionState, get_session
from mostrador.base.errors import InputError
from mostrador.base.translation import Translator
from mostrador.sharing.pages import HOME

_ICON = (Path(__file__).parents[1] / "kit" / "web" / "icon.svg").read_text(encoding="utf-8")


def apologize(error: Exception) -> bool:
    """Shown in place of a traceback. The page may have stopped before its own Undo was drawn."""
    session = get_session() if "session" in st.session_state else None
    tr = session.tr if session else Translator()
    can_undo = bool(session and session.history.can_move(-1))
    unexpected = tr("error.unexpected" if can_undo else "error.unexpected_at_first")
    text.error(error.explain(tr) if isinstance(error, InputError) else unexpected)
    if session and can_undo:
        widgets.button(tr("history.undo"), "undo-error", session.undo, icon=":material/undo:")
    return True


def page_file(name: str) -> Path:
    return Path(__file__).parents[2] / "pages" / f"{name}.py"


def open_session() -> SessionState | None:
    """None for the moment in which a reloaded tab is asked for its text."""
    st.set_page_config(page_icon=_ICON, layout="wide", initial_sidebar_state=290)
    sessions.note_visit()
    working = st.container(key="working")  # Always there, so that a progress bar moves nothing that follows.
    if session := tab_storage.open_session():
        with working:
            fields.take_events()
    return session


def show(page: str, pages: Mapping[str, Any]) -> None:
    session = get_session()
    destination, session.screen.next_page = session.screen.next_page, ""
    if destination and destination != page:
        st.switch_page(pages[destination])
    is_first_run = not session.screen.page
    session.enter_page(page)
    st.set_page_config(page_title=f"{session.tr(f'page.{page}')} · Mostrador")
    for sheet in ("page", "pages", "spanish"):
        browser.style(sheet)
    with st.container(key="jobs"):
        model_jobs.keep_finished()
    _tell_browser(session, is_first_run=is_first_run)
    try:
        with sessions.while_wanted():
            if session.view.present:
                presenter.show()
            else:
                _header(session, pages)
                sidebar.show()
                pages[page].run()
    except InputError as error:
        text.problem(error)
    fields.forget_undrawn()


def _tell_browser(session: SessionState, *, is_first_run: bool) -> None:
    """Until our script has arrived, a change of address through Streamlit would add a step to Back."""
    query = address.query_of(session)
    data = {"language": session.language, "offline": session.tr("paste.offline")}
    browser.mount("page", "page", data | {"firstAddress": query if is_first_run else None})
    if not is_first_run and st.query_params.to_dict() != query:
        st.query_params.from_dict(query)
    tab_storage.save_in_tab()


def _header(session: SessionState, pages: Mapping[str, Any]) -> None:
    tr = session.tr
    with st.container(key="actions", horizontal=True, gap="xsmall", wrap=False):
        for name, move, by in (("undo", session.undo, -1), ("redo", session.redo, 1)):
            stuck = not session.history.can_move(by)
            widgets.button(tr(f"history.{name}"), name, move, icon=f":material/{name}:", disabled=stuck)
        share.menu()
        export.menu()
    with st.container(key="page-links", horizontal=True, gap=None):  # Shown on narrow screens only.
        for name, page in pages.items():
            widgets.page_link(tr.get(f"page.{name}_short", tr(f"page.{name}")), page)
    if session.page.subject == "chat" and session.page.name != HOME and not session.report.results.turn_count:
        text.title(tr(f"page.{session.page.name}"))  # With a chat, a page's finding is its title.
    with st.container(key="notices"):  # Always there, so that a notice does not make the charts start again.
        text.notices("top")
