"""The user's text in the browser tab's own storage, so that a reload loses nothing."""

import secrets
from collections.abc import Mapping
from typing import Any

import streamlit as st

from components.kit import browser
from components.state.address import TAB_BYTES, has_own_text, resolve
from components.state.session import SessionState, get_session
from mostrador.base.errors import InputError
from mostrador.base.translation import Language
from mostrador.scenario import Settings, View
from mostrador.scenario.examples import OPENING
from mostrador.sharing import address, link
from mostrador.sharing.snapshot import PRIVATE_VIEW, Snapshot


def _browser_language() -> Language:
    return "es" if (st.context.locale or "").lower().startswith("es") else "en"


def _text_only(snapshot: Snapshot) -> Snapshot:
    """What the tab stores. The settings and the view are in the address."""
    view = View.checked({name: getattr(snapshot.view, name) for name in PRIVATE_VIEW})
    return Snapshot(snapshot.scenario.but(settings=Settings()), view, snapshot.origin)


def first_session() -> SessionState | None:
    """None while the tab is being asked for its text."""
    query, token = st.query_params.to_dict(), None
    language: Language = "es" if query.get("lang", _browser_language()) == "es" else "en"
    if "tab" in query and not query.keys() & {*address.SOURCES}:
        if "tab_text" not in st.session_state:
            ask = st.session_state.setdefault("tab_request", secrets.token_hex(4))
            browser.tab_storage(
                lambda event: st.session_state.update(tab_text=str(event.get("token", ""))),
                ask=ask,
                language=language,
            )
            return None
        token = st.session_state.pop("tab_text")
    try:
        return resolve(query, _browser_language(), token)
    except InputError as error:
        session = resolve({"example": OPENING}, language)
        session.notices["top"] = [error, InputError("link.opening")]
        return session


def save_in_tab() -> None:
    session, token = get_session(), None

    def heard(event: Mapping[str, Any]) -> None:
        if event.get("full"):
            session.notices["top"] = [InputError("link.tab_full")]

    if has_own_text(session):
        text = _text_only(session.snapshot)
        token = session.cached("tab", text, lambda: link.encode(text, most_bytes=TAB_BYTES))
    browser.tab_storage(heard, save=token, language=session.language)
