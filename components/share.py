"""The Share panel: the link, its QR code, a short link on request, and the presenter view."""

import base64
from functools import partial

import streamlit as st

from components import browser, export, text, visitor, widgets
from components.desk import Desk, get_desk
from mostrador import limits
from mostrador.allowance import Allowance
from mostrador.errors import InputError
from mostrador.sharing import address, link, room, short_links
from mostrador.sharing.snapshot import Snapshot

PLACE = "share"
_SAVES = Allowance()
_SAVES_AN_HOUR = 30


def menu() -> None:
    desk = get_desk()
    panel = st.popover(desk.words("share.button"), icon=":material/link:", key="share", on_change="rerun")
    if panel.open:
        with panel, st.container(width=430):
            panels = {"share.link": _link, "share.qr": _qr, "share.present": _present}
            for tab in widgets.tabs("share-tabs", list(panels)):
                panels[tab](desk)
            text.notices(PLACE)


def _base(desk: Desk) -> str:
    base = export.base_address()
    if not room.is_local(base):
        return base
    text.note(desk.words("share.local"))
    listening = st.get_option("server.address") or "0.0.0.0"
    network = room.network_address(base) if listening in ("0.0.0.0", "::") else None
    if not network:
        st.markdown(desk.words("share.needs_lan"))
    elif st.toggle(
        text.literal(desk.words("share.use_network", address=network)), key="network", persist_state="session"
    ):
        return network
    return base


def _saved(desk: Desk) -> short_links.Saved | None:
    """The short link made for exactly what is open now."""
    saved: list[tuple[object, short_links.Saved]] = st.session_state.setdefault("short_links", [])
    return next((each for moment, each in saved if moment == (desk.page, desk.stored)), None)


def _url(desk: Desk, base: str) -> str | None:
    if saved := _saved(desk):
        return link.page_url(base, desk.page, {"id": saved.id})
    try:
        return link.share_link(desk.stored, base, desk.page)
    except InputError as error:
        text.problem(error)
        export.whole_file("json", desk.words("export.scenario"), key="share-file")
        return None


def _link(desk: Desk) -> None:
    words, origin = desk.words, desk.snapshot.origin
    field = st.container()
    base = _base(desk)
    with field:
        if url := _url(desk, base):
            browser.copy_button("copy-link", url, words("share.copy"), words("share.copied"))
            untouched = origin and desk.snapshot.same_text_as(Snapshot.of_example(*origin))
            if not _saved(desk):
                text.note(words("share.holds_settings" if untouched else "share.holds_text"))
            if len(url) > limits.LINK_WARNING_CHARS:
                text.note(words("link.long", length=len(url), limit=limits.LINK_WARNING_CHARS))
    _short(desk)


def _qr(desk: Desk) -> None:
    words = desk.words
    url = _url(desk, _base(desk))
    if url and len(url) <= room.SCANS_AT_ALL_CHARS:
        image = base64.b64encode(room.qr_code(url)).decode()
        browser.qr_image(f"data:image/png;base64,{image}", words("share.qr_alt"), words("share.full_screen"))
    if not url or len(url) > room.SCANS_FROM_AFAR_CHARS:
        text.note(words("share.dense" if url and len(url) <= room.SCANS_AT_ALL_CHARS else "share.no_qr"))
        _short(desk)


def _short(desk: Desk) -> None:
    if not short_links.enabled():
        return
    words = desk.words
    if saved := _saved(desk):
        text.note(words("short.saved"), words("short.code"))
        st.code(saved.code, language=None)
        widgets.button(words("short.delete"), "delete-short", partial(_delete, desk, saved.code), place=PLACE)
        return
    with st.expander(words("share.short"), type="compact"):
        text.note(words("short.what"))
        if made := [each.code for _, each in st.session_state["short_links"]]:
            text.note(words("short.made"))
            st.code("\n".join(made), language=None)
        widgets.button(words("short.make"), "make-short", partial(_save, desk), place=PLACE)
        widgets.bound(
            st.text_input,
            words("short.older"),
            "deletion-code",
            "",
            partial(_delete, desk),
            place=PLACE,
            placeholder=words("short.paste_code"),
        )


def _save(desk: Desk) -> None:
    visitor.spend(_SAVES, 1, each=_SAVES_AN_HOUR, in_all=100 * _SAVES_AN_HOUR)
    st.session_state["short_links"].append(((desk.page, desk.stored), short_links.save(link.encode(desk.stored))))


def _delete(desk: Desk, code: str) -> None:
    short_links.delete(code)
    st.session_state["short_links"] = [each for each in st.session_state["short_links"] if each[1].code != code.strip()]
    st.toast(desk.words("short.deleted"), icon=":material/check:")


def _present(desk: Desk) -> None:
    words = desk.words

    def set_deck(lines: str) -> None:
        desk.look(deck=lines.split(), slide=0)
        for line, url in enumerate(desk.view.deck, 1):
            try:
                address.source(address.split(url)[1], desk.language)
            except InputError as error:
                raise InputError("present.bad_link", line=line, why=error.explain(words)) from None

    widgets.viewing(st.toggle, "present", words("present.switch"))
    text.note(words("present.keys"))
    widgets.bound(
        st.text_area,
        words("present.deck"),
        "deck",
        "\n".join(desk.view.deck),
        set_deck,
        place=PLACE,
        help=words("present.deck_help"),
    )
    st.button(words("present.use_list"), key="use-list")  # Leaving the box is what sends its text.
    try:
        presented = desk.stored._replace(view=desk.view.but(present=True))
        url = link.share_link(presented, export.base_address(), desk.page)
    except InputError as error:
        text.problem(error)
    else:
        browser.copy_button(
            "copy-presenter",
            url,
            words("present.copy_list" if desk.view.deck else "present.copy", n=len(desk.view.deck)),
            words("share.copied"),
        )
