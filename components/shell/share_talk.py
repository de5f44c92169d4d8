"""Share > Present: the presenter view of this page, and the speaker's own list of moments."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from components.kit import text, widgets
from components.shell import audience, entry_field, presenter, share_link
from components.shell.share_link import Offer
from components.state.session import SessionState
from mostrador.base.errors import InputError
from mostrador.base.translation import Language
from mostrador.language.text import shorten
from mostrador.scenario.view import MOST_MOMENTS
from mostrador.sharing import presenter_list
from mostrador.sharing.pages import HOME
from mostrador.sharing.shown import own_texts, shown_on

AREA = "moments"


def show(session: SessionState) -> None:
    tr, deck = session.tr, session.view.deck
    widgets.toggle(tr("present.switch"), "present", False, lambda _: presenter.present_page())
    text.note(tr("present.keys"))
    with st.container(horizontal=True):
        widgets.button(tr("present.add"), "add-moment", partial(_add_this, session), area=AREA, icon=":material/add:")
        if deck:
            widgets.button(tr("present.start"), "present-list", presenter.present_list, icon=":material/co_present:")
    text.notices(AREA)
    if deck:
        _rows(session)
    else:
        text.note(tr("present.deck_help"))
    entry_field.show(tr("present.paste"), "moment-link", partial(_add_link, session), placeholder="https://…")
    _presenter_link(session)


def _add(session: SessionState, moments: Sequence[str]) -> None:
    if len(session.view.deck) + len(moments) > MOST_MOMENTS:
        raise InputError("present.full", limit=MOST_MOMENTS)
    session.change(deck=(*session.view.deck, *moments), slide=0)


def _add_this(session: SessionState) -> None:
    _add(session, [presenter_list.moment(session.page.name, session.stored)])


def _add_link(session: SessionState, url: str) -> None:
    _add(session, presenter_list.moments_in(url, session.language))


def _remove(session: SessionState, deck: tuple[str, ...], index: int) -> None:
    session.change(deck=deck[:index] + deck[index + 1 :], slide=0)


def _rows(session: SessionState) -> None:
    tr, deck = session.tr, session.view.deck
    described = session.screen.cached(
        "moments", (deck, session.language), lambda: [_described(session, url) for url in deck]
    )
    with st.container(gap="xsmall"):
        for index, description in enumerate(described):
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                text.note(f"{index + 1}. {description}")
                remove = partial(_remove, session, deck, index)
                # The key changes with the list, so the second click of a double click finds no button.
                widgets.button(tr("present.remove"), f"remove-moment-{index}-of-{len(deck)}", remove, type="tertiary")


def _described(session: SessionState, url: str) -> str:
    """The page and turn, and how its text starts."""
    try:
        page, snapshot = presenter_list.opened(url, session.language)
    except InputError as error:
        return error.explain(session.tr)
    shown = shown_on(page, snapshot)
    said = (message.text for chat in shown.scenario.all_chats for message in chat.messages if message.text.strip())
    start = {"tour": "", "whatif": "", "tokens": shown.view.text}.get(page, next(said, ""))
    name = share_link.moment_name(page, shown)
    return f"{name} · {session.tr('export.quoted', text=shorten(start, 32))}" if start else name


def _list_offer(deck: Sequence[str], language: Language) -> Offer:
    return Offer(HOME, presenter_list.presented(deck, language), presenter_list.own_texts_in(deck, language))


def _presenter_link(session: SessionState) -> None:
    tr, deck, base = session.tr, session.view.deck, audience.app_address()
    if deck:
        offer = session.screen.cached(
            "list link", (deck, session.language), partial(_list_offer, deck, session.language)
        )
    else:
        shown = shown_on(session.page.name, session.stored._replace(view=session.view.but(present=True)))
        offer = Offer(session.page.name, shown, own_texts(shown))
    if url := share_link.url_for(offer, base):
        label = tr("present.copy_list", n=len(deck)) if deck else tr("present.copy")
        share_link.copy_field(offer, url, "copy-presenter", label)
    share_link.other_ways(offer, base, needed=not url, too_long=not url)
