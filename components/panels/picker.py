"""Picks the conversations to replay from a file that holds several."""

from functools import partial
from itertools import islice

import streamlit as st

from components.kit import text, widgets
from components.panels import compare_all
from components.state import chat_input
from components.state.history import Intake
from components.state.session import SessionState, get_session
from mostrador.language.text import normalize, shorten
from mostrador.readers import Listed

_MOST_OFFERED, _MOST_PROBLEMS = 30, 3


def show(read: Intake, area: str) -> None:
    session = get_session()
    tr, source = session.tr, chat_input.source_of(session)
    if not source:
        text.note(tr("editor.file_gone", n=read.listed))
        return
    label, hint = tr("editor.pick", n=read.listed), tr("setting.search")
    wanted = normalize(widgets.line(label, "search", "", placeholder=hint, help=tr("editor.pick_help"), live=True))
    searchable = session.screen.cached(
        "titles", source.listing, lambda: [normalize(f"{each.title} {each.date or ''}") for each in source.listing]
    )
    found = (
        each
        for each, title in zip(source.listing, searchable, strict=True)
        if not each.problem and all(word in title for word in wanted.split())
    )
    offered = {each.number: each for each in islice(found, _MOST_OFFERED)}
    offered = {number: source.listing[number - 1] for number in read.picked if number not in offered} | offered
    with st.container(height=170 if len(offered) > 4 else "content", gap=None, border=False):
        for number, each in offered.items():
            toggle = partial(_toggle, session, number)
            widgets.checkbox(_label(session, each), f"pick-{number}", number in read.picked, toggle, area=area)
    broken = [each.problem.explain(tr) for each in source.listing if each.problem]
    text.note(
        "" if offered else tr("editor.none_found"),
        *broken[:_MOST_PROBLEMS],
        tr("editor.more_broken", n=len(broken) - _MOST_PROBLEMS) if len(broken) > _MOST_PROBLEMS else "",
    )
    compare_all.offer()


def _toggle(session: SessionState, number: int, wanted: bool) -> None:
    others = [each for each in (session.work.intake.picked if session.work.intake else ()) if each != number]
    chat_input.pick(session, [*others, number] if wanted else others)


def _label(session: SessionState, listed: Listed) -> str:
    details = [shorten(listed.title, 50), str(listed.date or ""), session.tr("editor.turns", n=listed.turns)]
    return " · ".join(filter(None, details))
