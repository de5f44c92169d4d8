"""Choosing what to follow by pointing at it: the chat in full, the invitation, and the suggestions."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import streamlit as st

from components.kit import browser, text, widgets
from components.state.session import get_session
from mostrador.analysis.facts.picking import is_unreadable, suggestions
from mostrador.base.errors import InputError
from mostrador.language.labels import label_for
from mostrador.language.matching import as_said, overlap
from mostrador.language.text import shorten
from mostrador.scenario import Fact, editing
from mostrador.views import pointing
from mostrador.views.pointing import Pointing
from mostrador.views.report import Report

_MOST_SUGGESTED = 3


def follow(words: str) -> None:
    """Put these words in view. New ones come first: what the user points at outranks what we found."""
    session = get_session()
    following = session.report.facts.followed
    if words in (known := [fact.text for fact in following]):
        session.change(fact=known.index(words), answer=None)
    else:
        session.change(facts=[Fact(text=words), *following], fact=0, answer=None)


def unfollow(words: str) -> None:
    session = get_session()
    session.change(editing.unfollow(session.scenario, session.report.facts.followed, words))


def update(fact: Fact, **view: object) -> None:
    """Follow a fact in place of the one with its text."""
    session = get_session()
    session.change(editing.follow(session.scenario, session.report.facts.followed, fact), **view)


def mark_changed(words: str, by: str) -> None:
    """Say what replaces a fact, which is followed from then on. With "", nothing does."""
    following = get_session().report.facts.followed
    same = [fact for fact in following if fact.text == words] or [f for f in following if overlap(f.text, words)]
    fact = same[0] if same else Fact(text=words)
    update(fact.but(replaced_by=by))


def _open(**where: Any) -> None:
    get_session().screen.pointing = Pointing(**where)


def _as_said(pointed_at: str) -> str:
    if said := as_said(get_session().scenario, pointed_at):
        return said
    raise InputError("point.not_said", text=shorten(pointed_at, 80))


def _hear(event: Mapping[str, Any]) -> None:
    session = get_session()
    was, session.screen.pointing = session.screen.pointing, None
    match event:
        case {"open": {"message": int(message)}}:
            _open(message=message)
        case {"open": {"fact": int(number)}} if 0 < number <= len(session.report.facts.followed):
            _open(fact=session.report.facts.followed[number - 1].text)
        case {"look": dict(where)} if was:
            session.screen.pointing = was._replace(**where)
        case {"follow": str(words)}:
            follow(_as_said(words))
        case {"unfollow": str(words)}:
            unfollow(words)
        case {"changed": str(words), "by": str(by)}:
            mark_changed(words, by and _as_said(by))


def reader(report: Report) -> None:
    """Once on each page that can open it."""
    looking = get_session().screen.pointing
    browser.reader(pointing.page(report, looking) if looking else None, _hear)


def open_button(**options: Any) -> None:
    widgets.button(get_session().tr("point.open"), "point", _open, icon=":material/touch_app:", **options)


def changed_button(words: str, name: str, **options: Any) -> None:
    widgets.button(
        get_session().tr("point.changed"), name, partial(_open, fact=words, asks_what_changed=True), **options
    )


def invitation(report: Report) -> None:
    """The way to point, and our suggestions. With nothing followed, it says so and stands out."""
    tr, counted, followed = report.tr, report.results.counted, report.facts.followed
    if not followed and is_unreadable(counted):
        text.say(tr("point.unreadable"))
    elif not followed:
        text.say(tr("point.invitation" if report.scenario.picks_facts else "point.after_dropping"))
    find = partial(suggestions, counted, followed, 1 if followed else _MOST_SUGGESTED)
    may_suggest = not report.is_our_story and report.results.turn_count > 1
    with st.container(key="pointing", horizontal=True, gap="xsmall"):
        open_button()
        for index, words in enumerate(report.results.once("suggestions", find) if may_suggest else []):
            label = tr("point.suggestion", text=label_for(words))
            widgets.button(
                label,
                f"suggestion-{index}",
                partial(follow, words),
                icon=":material/add:",
                type="tertiary",
                help=shorten(words, 400),
            )
