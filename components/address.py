"""Opens what the address points to, and keeps the address and the tab's storage in step with the desk."""

import secrets
from collections.abc import Mapping
from typing import Any

import streamlit as st

from components import browser
from components.desk import Desk, get_desk
from mostrador import limits
from mostrador.comparison import Comparison
from mostrador.errors import InputError
from mostrador.examples import OPENING
from mostrador.i18n import Language
from mostrador.scenario import Scenario, Settings
from mostrador.sharing import address, link
from mostrador.sharing.snapshot import PRIVATE_VIEW, Snapshot, View

IN_TAB = {"tab": "1"}
_TAB_BYTES = 3 * limits.TEXT_BYTES  # The text, and the JSON around it.


def _browser_language() -> Language:
    return "es" if (st.context.locale or "").lower().startswith("es") else "en"


def _text_only(snapshot: Snapshot) -> Snapshot:
    """What the tab stores. The settings and the view are in the address."""
    view = View.checked({name: getattr(snapshot.view, name) for name in PRIVATE_VIEW})
    return Snapshot(snapshot.scenario.but(settings=Settings()), view, snapshot.origin)


def resolve(query: Mapping[str, str], language: Language, token: str | None = None) -> Desk:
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
    return Desk(snapshot, Comparison(snapshot.scenario), anchor, baseline, opened, notices={"top": problems})


def first_desk() -> Desk | None:
    """None while the tab is being asked for its text."""
    query, token = st.query_params.to_dict(), None
    language: Language = "es" if query.get("lang", _browser_language()) == "es" else "en"
    if "tab" in query and not query.keys() & {*address.SOURCES}:
        if "tab_text" not in st.session_state:
            ask = st.session_state.setdefault("tab_request", secrets.token_hex(4))
            browser.tab_storage(
                lambda report: st.session_state.update(tab_text=str(report.get("token", ""))),
                ask=ask,
                language=language,
            )
            return None
        token = st.session_state.pop("tab_text")
    try:
        return resolve(query, _browser_language(), token)
    except InputError as error:
        desk = resolve({"example": OPENING}, language)
        desk.notices["top"] = [error, InputError("link.opening")]
        return desk


def _has_own_text(desk: Desk) -> bool:
    return desk.anchor == IN_TAB or not desk.snapshot.same_text_as(desk.baseline)


def write_address() -> None:
    desk = get_desk()
    anchor, baseline = (IN_TAB, Snapshot(Scenario())) if _has_own_text(desk) else (desk.anchor, desk.baseline)
    wanted = {**anchor, **address.parameters(desk.snapshot, baseline), "lang": desk.language}
    if st.query_params.to_dict() != wanted:
        st.query_params.from_dict(wanted)


def save_in_tab() -> None:
    desk, token = get_desk(), None

    def heard(report: Mapping[str, Any]) -> None:
        if report.get("full"):
            desk.notices["top"] = [InputError("link.tab_full")]

    if _has_own_text(desk):
        text = _text_only(desk.snapshot)
        token = desk.remember("tab", text, lambda: link.encode(text, most_bytes=_TAB_BYTES))
    browser.tab_storage(heard, save=token, language=desk.language)
