"""The history, and any typing not yet sent, in the browser tab's own storage. A new session takes them up from there.

A session is new after a reload, a restart of the server, or about two minutes without a connection.
"""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from components.kit import browser, fields
from components.state import tab_copy
from components.state.address import IN_TAB, anchor, resolve
from components.state.history import Work
from components.state.session import SessionState, get_session
from mostrador.base.errors import InputError
from mostrador.base.notes import Note, note
from mostrador.base.translation import Language
from mostrador.scenario.examples import OPENING
from mostrador.scenario.values import whole_characters
from mostrador.sharing import address


def _browser_language() -> Language:
    return "es" if (st.context.locale or "").lower().startswith("es") else "en"


def _mount(*, answered: int = 0, save: str | None = None, ask: bool = False) -> None:
    data = {"session": fields.get_fields().session_id, "answered": answered, "ask": ask, "save": save}
    browser.mount("storage", "storage", data)


def _new_message(session: SessionState | None) -> Mapping[str, Any]:
    sent = browser.sent("storage") or {}
    is_ours = sent.get("session") == fields.get_fields().session_id
    return sent if is_ours and sent["number"] > (session.screen.tab_answered if session else 0) else {}


def _opened(query: Mapping[str, str], in_tab: Work | None, problems: list[Note]) -> SessionState:
    """An address that cannot be used still gives the tab's text, if it points to that, and otherwise an example."""
    language: Language = "es" if query.get("lang", _browser_language()) == "es" else "en"
    try:
        if _points_to_tab(query) and not in_tab:
            raise InputError("link.other_tab")
        return resolve(query, _browser_language(), in_tab)
    except InputError as error:
        problems[:] = [*(problems or [error.note]), *([] if in_tab else [note("notice", "link.opening")])]
        return resolve({"example": OPENING}, language, in_tab)


def _points_to_tab(query: Mapping[str, str]) -> bool:
    return "tab" in query and not query.keys() & {*address.SOURCES}


def open_session() -> SessionState | None:
    """None for the moment in which the tab is asked for the text that the address points to.

    Any other address opens at once, and the tab's history joins it when the tab has answered.
    """
    session: SessionState | None = st.session_state.get("session")
    query, from_tab = st.query_params.to_dict(), _new_message(session)
    if not session and _points_to_tab(query) and not from_tab:
        _mount(ask=True)
        return None
    earlier, problems = None, [note("notice", "link.tab_full")] if from_tab.get("full") else []
    try:
        if from_tab.get("history") and not (session and session.screen.tab_answered):
            earlier = tab_copy.unpack(from_tab["history"])
    except InputError as error:
        problems.append(error.note)
    if not session:
        session = _opened(query, earlier.present if earlier and _points_to_tab(query) else None, problems)
        st.session_state["session"] = session
    if earlier:
        session.resume(earlier)
    session.screen.tab_answered = from_tab.get("number", session.screen.tab_answered)
    session.screen.unsent |= {box: whole_characters(str(typed)) for box, typed in from_tab.get("typing", {}).items()}
    if problems:
        session.screen.notices["top"] = problems
    return session


def save_in_tab() -> None:
    session, packed = get_session(), None
    history = session.history
    if len(history.steps) > 1 or anchor(session)[0] == IN_TAB:
        copy = session.screen.cached("tab_copy", None, tab_copy.TabCopy)
        packed = session.screen.cached("tab", (history.at, *history.steps), lambda: copy.pack(history))
        if not packed:
            session.screen.notices["top"] = [note("notice", "link.tab_full")]
    _mount(answered=session.screen.tab_answered, save=packed)
