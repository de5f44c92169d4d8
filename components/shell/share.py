"""The Share panel: the link, its QR code, a short link on request, and the presenter view."""

import base64
from functools import partial

import streamlit as st

from components.kit import browser, text, widgets
from components.shell import export
from components.state import visitor
from components.state.session import SessionState, get_session
from mostrador.base import limits
from mostrador.base.errors import InputError
from mostrador.sharing import address, link, room, short_links
from mostrador.sharing.snapshot import Snapshot

AREA = "share"


def menu() -> None:
    session = get_session()
    panel = st.popover(session.tr("share.button"), icon=":material/link:", key="share", on_change="rerun")
    if panel.open:
        with panel, st.container(width=430):
            panels = {"share.link": _link, "share.qr": _qr, "share.present": _present}
            for tab in widgets.tabs("share-tabs", list(panels)):
                panels[tab](session)
            text.notices(AREA)


def _base(session: SessionState) -> str:
    base = export.base_address()
    if not room.is_local(base):
        return base
    text.note(session.tr("share.local"))
    listening = st.get_option("server.address") or "0.0.0.0"
    network = room.network_address(base) if listening in ("0.0.0.0", "::") else None
    if not network:
        st.markdown(session.tr("share.needs_lan"))
    elif st.toggle(
        text.literal(session.tr("share.use_network", address=network)), key="network", persist_state="session"
    ):
        return network
    return base


def _saved(session: SessionState) -> short_links.Saved | None:
    """The short link made for exactly what is open now."""
    saved: list[tuple[object, short_links.Saved]] = st.session_state.setdefault("short_links", [])
    return next((each for moment, each in saved if moment == (session.page, session.stored)), None)


def _url(session: SessionState, base: str) -> str | None:
    if saved := _saved(session):
        return link.page_url(base, session.page, {"id": saved.id})
    try:
        return link.share_link(session.stored, base, session.page)
    except InputError as error:
        text.problem(error)
        export.whole_file("json", session.tr("export.scenario"), key="share-file")
        return None


def _link(session: SessionState) -> None:
    tr, origin = session.tr, session.snapshot.origin
    field = st.container()
    base = _base(session)
    with field:
        if url := _url(session, base):
            browser.copy_button("copy-link", url, tr("share.copy"), tr("share.copied"))
            untouched = origin and session.snapshot.same_text_as(Snapshot.of_example(*origin))
            if not _saved(session):
                text.note(tr("share.holds_settings" if untouched else "share.holds_text"))
            if len(url) > limits.LINK_WARNING_CHARS:
                text.note(tr("link.long", length=len(url), limit=limits.LINK_WARNING_CHARS))
    _short(session)


def _qr(session: SessionState) -> None:
    tr = session.tr
    url = _url(session, _base(session))
    if url and len(url) <= room.SCANS_AT_ALL_CHARS:
        image = base64.b64encode(room.qr_code(url)).decode()
        browser.qr_image(f"data:image/png;base64,{image}", tr("share.qr_alt"), tr("share.full_screen"))
    if not url or len(url) > room.SCANS_FROM_AFAR_CHARS:
        text.note(tr("share.dense" if url and len(url) <= room.SCANS_AT_ALL_CHARS else "share.no_qr"))
        _short(session)


def _short(session: SessionState) -> None:
    if not short_links.enabled():
        return
    tr = session.tr
    if saved := _saved(session):
        text.note(tr("short.saved"), tr("short.code"))
        st.code(saved.code, language=None)
        widgets.button(tr("short.delete"), "delete-short", partial(_delete, session, saved.code), area=AREA)
        return
    with st.expander(tr("share.short"), type="compact"):
        text.note(tr("short.what"))
        if made := [each.code for _, each in st.session_state["short_links"]]:
            text.note(tr("short.made"))
            st.code("\n".join(made), language=None)
        widgets.button(tr("short.make"), "make-short", partial(_save, session), area=AREA)
        widgets.bound(
            st.text_input,
            tr("short.older"),
            "deletion-code",
            "",
            partial(_delete, session),
            area=AREA,
            placeholder=tr("short.paste_code"),
        )


def _save(session: SessionState) -> None:
    visitor.spend_short_link()
    st.session_state["short_links"].append(
        ((session.page, session.stored), short_links.save(link.encode(session.stored)))
    )


def _delete(session: SessionState, code: str) -> None:
    short_links.delete(code)
    st.session_state["short_links"] = [each for each in st.session_state["short_links"] if each[1].code != code.strip()]
    st.toast(session.tr("short.deleted"), icon=":material/check:")


def _present(session: SessionState) -> None:
    tr = session.tr

    def set_deck(lines: str) -> None:
        session.look(deck=lines.split(), slide=0)
        for line, url in enumerate(session.view.deck, 1):
            try:
                address.source(address.split(url)[1], session.language)
            except InputError as error:
                raise InputError("present.bad_link", line=line, why=error.explain(tr)) from None

    widgets.viewing(st.toggle, "present", tr("present.switch"))
    text.note(tr("present.keys"))
    widgets.bound(
        st.text_area,
        tr("present.deck"),
        "deck",
        "\n".join(session.view.deck),
        set_deck,
        area=AREA,
        help=tr("present.deck_help"),
    )
    st.button(tr("present.use_list"), key="use-list")  # Leaving the box is what sends its text.
    try:
        presented = session.stored._replace(view=session.view.but(present=True))
        url = link.share_link(presented, export.base_address(), session.page)
    except InputError as error:
        text.problem(error)
    else:
        browser.copy_button(
            "copy-presenter",
            url,
            tr("present.copy_list" if session.view.deck else "present.copy", n=len(session.view.deck)),
            tr("share.copied"),
        )
