"""The presenter view: the Tour, the speaker's list or this page, as slides that fill the screen."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import streamlit as st

from components.kit import browser, player, text, widgets
from components.shell import talks
from components.state.session import SessionState, get_session
from mostrador.base.errors import InputError
from mostrador.views.talk.moments import is_moving, slide_of
from mostrador.views.talk.slides import Talk


def present_page() -> None:
    session = get_session()
    session.change(present=True, page_only=bool(session.view.deck))


def present_list() -> None:
    get_session().change(present=True, page_only=False, slide=0)


def _heard(session: SessionState, event: Mapping[str, Any]) -> None:
    if event.get("leave"):
        session.change(present=False, page_only=False)
    else:
        session.go_to(session.in_view.step + int(event["by"]))


def show() -> None:
    session = get_session()
    browser.style("presenter")
    with st.container(key="notices"):
        text.notices("top")
    has_own_keys = True
    try:
        if session.view.deck and not session.view.page_only:
            talk = talks.listed(session)
            place = {"slide": min(session.view.slide, len(talk.slides) - 1)}
            player.show(talk, place, lambda to: session.change(slide=to["slide"]), look="presented")
        elif session.page.subject == "tour":
            talks.show_tour(session, look="presented")
        else:
            has_own_keys = _this_page(session)
    except InputError as error:
        text.problem(error)
        widgets.button(session.tr("present.leave"), "leave", partial(_heard, session, {"leave": True}))
    browser.keys(partial(_heard, session), moves=not has_own_keys)


def _this_page(session: SessionState) -> bool:
    """Whether the slide hears the keys itself. Any other is drawn again by the server for each turn."""
    page, report = session.page.name, session.in_view
    moves = is_moving(page, report)
    key = page, report.results, report.view.but(turn=None, request=None) if moves else report.view
    talk = session.screen.cached("page's slide", key, lambda: Talk([slide_of(page, report)], report.tr))
    has_own_keys = moves or talk.slides[0].builds
    place = {"turn": report.step} if moves else {}
    player.show(talk, place, lambda to: session.go_to(to["turn"]), look="presented", keys=has_own_keys)
    return has_own_keys
