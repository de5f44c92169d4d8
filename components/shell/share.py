"""The Share panel: the link to what this page shows, its QR code, and the presenter view."""

import base64

import streamlit as st

from components.kit import browser, text, widgets
from components.shell import export, share_link, share_talk
from components.shell.share_link import Offer
from components.state.session import SessionState, get_session
from mostrador.sharing import room, short_links
from mostrador.sharing.shown import own_texts, shown_on


def menu() -> None:
    session = get_session()
    panel = widgets.popover(session.tr("share.button"), "share", icon=":material/link:")
    if not panel.open:
        share_link.forget_refusals()
        return
    with panel, st.container(width=430):
        panels = {"share.link": _link, "share.qr": _qr, "share.present": share_talk.show}
        for tab in widgets.tabs("share-tabs", list(panels), in_view=False):
            panels[tab](session)


def _base(session: SessionState) -> str:
    base = export.base_address()
    if not room.is_local(base):
        return base
    text.note(session.tr("share.local"))
    listening = st.get_option("server.address") or "0.0.0.0"
    network = room.network_address(base) if listening in ("0.0.0.0", "::") else None
    if not network:
        text.how_to(session.tr("share.needs_lan"))
        return base
    is_used, use = st.session_state.get("use_network", False), lambda on: st.session_state.update(use_network=on)
    return (
        network if widgets.toggle(session.tr("share.use_network", address=network), "network", is_used, use) else base
    )


def _offer(session: SessionState) -> Offer:
    shown = shown_on(session.page.name, session.stored)
    return Offer(session.page.name, shown, own_texts(shown))


def _link(session: SessionState) -> None:
    field = st.container()
    offer, base = _offer(session), _base(session)
    if url := share_link.url_for(offer, base):
        with field:
            share_link.copy_field(offer, url, "copy-link", session.tr("share.copy"))
    share_link.other_ways(offer, base, needed=not url, too_long=not url)


def _qr(session: SessionState) -> None:
    tr, offer, base = session.tr, _offer(session), _base(session)
    url = share_link.url_for(offer, base)
    scans = url and len(url) <= room.SCANS_AT_ALL_CHARS
    if url and scans:
        text.note(*offer.warnings("qr"))
        image = base64.b64encode(room.qr_code(url)).decode()
        browser.qr_image(f"data:image/png;base64,{image}", tr("share.qr_alt"), tr("share.full_screen"))
    dense = not url or len(url) > room.SCANS_FROM_AFAR_CHARS
    if url and dense:
        text.note(tr("share.dense" if scans else "share.no_qr"), tr("share.shorten") if short_links.enabled() else "")
    share_link.other_ways(offer, base, needed=dense, too_long=not url)
