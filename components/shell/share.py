"""The Share panel: who it is for, and then this page's link, its QR code and the presenter view, or the talk's file."""

import streamlit as st

from components.kit import browser, text, widgets
from components.shell import audience, share_link, share_talk, talks
from components.shell.share_link import Offer
from components.state.session import SessionState, get_session
from mostrador.sharing import room
from mostrador.sharing.shown import own_texts, shown_on


def menu() -> None:
    session = get_session()
    panel = widgets.popover(session.tr("share.button"), "share", icon=":material/link:")
    if not panel.open:
        share_link.forget_refusals()
        return
    with panel, st.container(width=430):
        audience.picker(session)
        if audience.chosen() == "afterwards":
            talks.take_away(session, "share", offers_list=True)
            return
        panels = {"share.link": _link, "share.qr": _qr, "share.present": share_talk.show}
        for tab in widgets.tabs("share-tabs", list(panels), in_view=False):
            panels[tab](session)


def _offer(session: SessionState) -> Offer:
    shown = shown_on(session.page.name, session.stored)
    return Offer(session.page.name, shown, own_texts(shown))


def _link(session: SessionState) -> None:
    offer, base = _offer(session), audience.app_address()
    if url := share_link.url_for(offer, base):
        share_link.copy_field(offer, url, "copy-link", session.tr("share.copy"))
    share_link.other_ways(offer, base, needed=not url, too_long=not url)


def _qr(session: SessionState) -> None:
    tr, offer, base = session.tr, _offer(session), audience.app_address()
    url = share_link.url_for(offer, base)
    scans = url and len(url) <= room.SCANS_AT_ALL_CHARS
    if url and scans:
        text.note(*offer.warnings("qr"))
        browser.qr_image(room.qr_source(url), tr("share.qr_alt"), tr("share.full_screen"))
    dense = not url or len(url) > room.SCANS_FROM_AFAR_CHARS
    if url and dense:
        text.note(
            tr("share.dense" if scans else "share.no_qr"), tr("share.shorten") if share_link.can_shorten(base) else ""
        )
    share_link.other_ways(offer, base, needed=dense, too_long=not url)
