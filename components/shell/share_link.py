"""A link to hand out: the full one or, on request, a short one that its maker can delete."""

from functools import partial
from typing import NamedTuple

import streamlit as st

from components.kit import browser, text, widgets
from components.shell import audience, entry_field, export
from components.state import visitor
from components.state.session import get_session
from mostrador.base import limits
from mostrador.base.errors import InputError
from mostrador.base.translation import catalog
from mostrador.sharing import link, short_links
from mostrador.sharing.pages import PAGES
from mostrador.sharing.shown import what_it_holds
from mostrador.sharing.snapshot import Snapshot
from mostrador.views.talk import tour

AREA = "short"
_CODE_FIELD = "deletion-code"


class Offer(NamedTuple):
    """What a link would open."""

    page: str
    snapshot: Snapshot  # With nothing in it that is not to be handed out.
    texts: set[str]  # Which of the user's texts that is.

    def warnings(self, holder: str) -> list[str]:
        """What it gives away. Cost shows little but figures, so there it must be said outright."""
        tr = get_session().tr
        is_hidden = not PAGES[self.page].shows_chat and bool(self.texts & {"chats", "question"})
        return [what_it_holds(holder, self.texts, tr), tr("holds.behind_cost") if is_hidden else ""]


class Made(NamedTuple):
    offer: Offer
    saved: short_links.Saved


def _made() -> list[Made]:
    made: list[Made] = st.session_state.setdefault("short_links", [])
    return made


def _saved(offer: Offer) -> short_links.Saved | None:
    return next((made.saved for made in _made() if made.offer == offer), None)


def can_shorten(base: str) -> bool:
    return short_links.enabled() and audience.is_this_server(base)


def url_for(offer: Offer, base: str) -> str | None:
    """The short link, if one was made for exactly this, or else the full one. None if that is too long."""
    if can_shorten(base) and (saved := _saved(offer)):
        return link.page_url(base, offer.page, {"id": saved.id})
    try:
        return link.whole_link(offer.snapshot, base, offer.page)
    except InputError:
        return None


def copy_field(offer: Offer, url: str, key: str, label: str) -> None:
    tr = get_session().tr
    browser.copy_button(key, url, label, tr("share.copied"))
    if (saved := _saved(offer)) and url.endswith(saved.id):
        text.note(*offer.warnings("short"))
    else:
        text.note(*offer.warnings("link"), tr("share.not_stored"))
    if len(url) > limits.LINK_WARNING_CHARS:
        text.note(tr("link.long", length=len(url), limit=limits.LINK_WARNING_CHARS))


def other_ways(offer: Offer, base: str, *, needed: bool, too_long: bool) -> None:
    """The short link, folded away unless it is needed, and then the file if the full link is too long."""
    tr, enabled = get_session().tr, can_shorten(base)
    if too_long:
        text.problem(InputError("share.too_long" if enabled else "share.only_file", limit=limits.LINK_CHARS))
    if enabled and needed:
        _make_button(offer, primary=True)
    if too_long:
        export.scenario_file_button(key="share-file")
    if not enabled:
        return
    _made_here(base)
    with widgets.expander(tr("short.older" if needed else "share.short")):
        if not needed:
            _make_button(offer, primary=False)
        entry_field.show(tr("short.older"), _CODE_FIELD, _delete, placeholder=tr("short.paste_code"))
    text.notices(AREA)


def forget_refusals() -> None:
    get_session().screen.notices.pop(AREA, None)
    entry_field.reset(_CODE_FIELD)


def _make_button(offer: Offer, *, primary: bool) -> None:
    if _saved(offer):
        return
    tr, kind = get_session().tr, "primary" if primary else "secondary"
    widgets.button(tr("short.make"), "make-short", partial(_save, offer), area=AREA, type=kind)
    text.note(*offer.warnings("short"))


def _made_here(base: str) -> None:
    tr = get_session().tr
    if _made():
        text.note(tr("short.made"))
    for offer, saved in reversed(_made()):
        with st.container(border=True, gap="xsmall"):
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                text.say(moment_name(offer.page, offer.snapshot))
                widgets.button(tr("short.delete"), f"delete-{saved.id}", partial(_delete, saved.code), area=AREA)
            text.note(link.page_url(base, offer.page, {"id": saved.id}))
            text.code(saved.code)


def moment_name(page: str, snapshot: Snapshot) -> str:
    """Enough to tell one link from another, such as "Why · turn 17"."""
    tr, view = get_session().tr, snapshot.view
    if view.deck:
        return tr("present.list_of", n=len(view.deck))
    name, subject = tr(f"page.{page}"), PAGES[page].subject
    if subject == "tour":
        return f"{name} · {tr('present.step', n=tour.number_of(view.step))}"
    last = view.sizes.turns if subject == "sizes" else snapshot.scenario.turn_count
    name += f" · {tr(view.panel)}" if view.panel in catalog() and subject != "sizes" else ""
    return f"{name} · {tr('present.turn', n=min(view.turn or last, last))}" if last and subject != "text" else name


def _save(offer: Offer) -> None:
    forget_refusals()
    if not _saved(offer):  # A double click makes one link.
        visitor.spend_short_link()
        _made().append(Made(offer, short_links.save(link.encode(offer.snapshot), visitor.network())))


def _delete(code: str) -> None:
    forget_refusals()
    try:
        short_links.delete(code)
    except InputError as error:
        # One that is listed here may have been deleted from another tab, and then only its row is left to remove.
        if error.key != "short.wrong_code" or all(made.saved.code != code for made in _made()):
            raise
    st.session_state["short_links"] = [made for made in _made() if made.saved.code != code]
    text.done(get_session().tr("short.deleted"))
