"""Opens what the address points to, and keeps the address and the tab's storage in step with the desk."""

import secrets
from collections.abc import Mapping
from typing import Any

import streamlit as st

from components.kit import browser
from components.state.session import SessionState, get_session
from mostrador.analysis.comparison import Comparison
from mostrador.base import limits
from mostrador.base.errors import InputError
from mostrador.base.translation import Language
from mostrador.scenario import Scenario, Settings, View
from mostrador.scenario.examples import OPENING
from mostrador.sharing import address, link
from mostrador.sharing.snapshot import PRIVATE_VIEW, Snapshot

IN_TAB = {"tab": "1"}
_TAB_BYTES = 3 * limits.TEXT_BYTES  # The text, and the JSON around it.


def _browser_language() -> Language:
    return "es" if (st.context.locale or "").lower().startswith("es") else "en"


def _text_only(snapshot: Snapshot) -> Snapshot:
    """What the tab stores. The settings and the view are in the address."""
    view = View.checked({name: getattr(snapshot.view, name) for name in PRIVATE_VIEW})
    return Snapshot(snapshot.scenario.but(settings=Settings()), view, snapshot.origin)


def resolve(query: Mapping[str, str], language: Language, token: str | None = None) -> SessionState:
    """A desk with what the parameters open. `token` is the tab's stored text, if they ask for it."""
    if token is None:
        anchor, baseline = address.source(query, language)
        snapshot = baseline
    elif token:
        anchor, baseline, snapshot = IN_TAB, Snapshot(Scenario()), link.decode(token, most_bytes=_TAB_BYTES)
    else:
        raise InputError("link.other_tab")
    snapshot, problems = address.adjusted(snapshot, query)
    snapshot = snapshot._replace(view=snapshot.view.but(lang=snapshot.view.lang or language))
    opened = Snapshot.of_example(*snapshot.origin).scenario if snapshot.origin else snapshot.scenario
    return SessionState(snapshot, Comparison(snapshot.scenario), anchor, baseline, opened, notices={"top": problems})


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


def _has_own_text(session: SessionState) -> bool:
    return session.anchor == IN_TAB or not session.snapshot.same_text_as(session.baseline)


def write_address() -> None:
    session = get_session()
    anchor, baseline = (IN_TAB, Snapshot(Scenario())) if _has_own_text(session) else (session.anchor, session.baseline)
    wanted = {**anchor, **address.parameters(session.snapshot, baseline), "lang": session.language}
    if st.query_params.to_dict() != wanted:
        st.query_params.from_dict(wanted)


def save_in_tab() -> None:
    session, token = get_session(), None

    def heard(event: Mapping[str, Any]) -> None:
        if event.get("full"):
            session.notices["top"] = [InputError("link.tab_full")]

    if _has_own_text(session):
        text = _text_only(session.snapshot)
        token = session.remember("tab", text, lambda: link.encode(text, most_bytes=_TAB_BYTES))
    browser.tab_storage(heard, save=token, language=session.language)
