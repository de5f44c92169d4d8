"""The visitor's talks, the Tour and their list of moments: on the page, and as files to take away."""

from functools import partial
from typing import Literal

import streamlit as st

from components.kit import player, text, widgets
from components.shell import audience
from components.state.session import SessionState
from mostrador.base.errors import InputError
from mostrador.sharing import room
from mostrador.sharing.shown import what_it_holds
from mostrador.views import exports
from mostrador.views.talk import links
from mostrador.views.talk.moments import moments
from mostrador.views.talk.slides import Choice, Slide, Talk
from mostrador.views.talk.tour import number_of, tour


def the_tour(session: SessionState) -> Talk:
    key = session.language, session.view.own_story and session.scenario
    return session.screen.cached("tour", key, lambda: tour(session.snapshot))


def listed(session: SessionState) -> Talk:
    key = session.view.deck, session.language
    return session.screen.cached("list", key, lambda: moments(*key))


def _linked_tour(session: SessionState, purpose: str, published: str, app: str) -> Talk:
    talk = the_tour(session)

    def link() -> Talk:
        return links.published_at(talk, published) if published else links.in_the_app(talk, session.stored, app)

    return session.screen.cached(f"linked {purpose}", (talk, published, app), link)


def on_screen(session: SessionState) -> Talk:
    """The Tour, with the QR codes for the audience that was chosen."""
    published = audience.typed_address(session, "published") if audience.chosen() == "afterwards" else ""
    return _linked_tour(session, "screen", published, audience.app_address())


def in_view(session: SessionState) -> tuple[Slide, Choice]:
    talk = on_screen(session)
    slide = talk.slides[number_of(session.view.step) - 1]
    return slide, slide.choices[min(session.view.choice, len(slide.choices) - 1)]


def show_tour(session: SessionState, *, look: Literal["framed", "presented"]) -> None:
    talk, view = on_screen(session), session.view

    def moved(to: player.Place) -> None:
        session.change(step=talk.slides[to["slide"] % len(talk.slides)].step, choice=to["choice"])

    player.show(talk, {"slide": number_of(view.step) - 1, "choice": view.choice}, moved, look=look)


def downloads(session: SessionState, key: str, *, of_list: bool = False) -> None:
    """A file outlives the room, so its links lead to where it is published or to a hosted app, or nowhere."""
    tr, published = session.tr, audience.typed_address(session, "published")
    try:
        if of_list:
            talk = links.published_at(listed(session), published) if published else listed(session)
        else:
            talk = _linked_tour(session, "file", published, audience.hosted_address())
    except InputError as error:
        text.problem(error)
        return
    with st.container(horizontal=True, gap="xsmall"):
        for ending in exports.TALK_ENDINGS:
            write, name = partial(exports.export_talk, talk, ending), f"{tr('talk.file_name')}.{ending}"
            widgets.download(tr(f"talk.{ending}"), f"{key}-{ending}", write, name, width="stretch")
    local = tr("slide.only_here") if published and room.is_local(published) else ""
    text.note(what_it_holds("html_file", talk.texts, tr), local or ("" if talk.slides[0].link else tr("talk.no_code")))


def take_away(session: SessionState, key: str, *, offers_list: bool) -> None:
    tr, deck, of_list = session.tr, session.view.deck, False
    text.note(tr("talk.about"))
    if offers_list and deck:
        labels = {True: tr("present.list_of", n=len(deck)), False: tr("page.tour")}
        of_list = widgets.choice(tr("talk.which"), "which-talk", True, labels, look="radio", horizontal=True)
    audience.address_field(session, "published", tr("talk.address"), tr("talk.address_hint"), key=f"{key}-address")
    downloads(session, key, of_list=of_list)
    with widgets.expander(tr("talk.publishing")):
        text.how_to(*(tr(f"talk.pages_{number}") for number in range(1, 5)))
