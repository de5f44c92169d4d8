"""The form for a speaker's own story, and the choice of whose story the Tour tells."""

from functools import partial

import streamlit as st

from components.kit import text, widgets
from components.state.session import SessionState
from mostrador.engine.products import THREE, product_name
from mostrador.scenario import Outline
from mostrador.scenario.examples.outlined import checked_outline, told, unless_given
from mostrador.scenario.values import MOST_RULES
from mostrador.sharing.snapshot import Snapshot
from mostrador.views.talk.plot import Plot

AREA, _FORM = "outline", "outline-form"
_RULES = [f"rule{number}" for number in range(1, MOST_RULES + 1)]


def _as_fields(outline: Outline) -> dict[str, str]:
    listed = [*zip(_RULES, outline.rules, strict=False), *zip(THREE, outline.replies, strict=False)]
    return {"project": outline.project, "was": outline.was, "now": outline.now, **dict(listed)}


def _typed(session: SessionState) -> dict[str, str]:
    """Until something is typed, it is the story that is open."""
    empty = dict.fromkeys(("project", "was", "now", *_RULES, *THREE), "")
    return empty | (session.work.draft or _as_fields(session.scenario.outline or Outline()))


def _keep(session: SessionState, name: str, value: str) -> None:
    session.commit(session.snapshot, draft=_typed(session) | {name: value})


def _build(session: SessionState) -> None:
    typed = _typed(session)
    lists = {"rules": [typed[name] for name in _RULES], "replies": [typed[name] for name in THREE]}
    outline = checked_outline(
        {name: typed[name] for name in ("project", "was", "now")} | lists | {"language": session.language}
    )
    session.open(Snapshot(told(outline), session.view.of_new_chat().but(own_story=True, step=0, choice=0)))
    widgets.close_popover(_FORM)


def form(session: SessionState) -> None:
    tr, typed, ours = session.tr, _typed(session), _as_fields(unless_given(session.language))
    panel = widgets.popover(tr("outline.open"), _FORM, icon=":material/edit_note:")
    if not panel.open:
        return

    def field(name: str, label: str) -> None:
        keep = partial(_keep, session, name)
        widgets.text_line(label, f"outline-{name}", typed[name], keep, placeholder=ours.get(name, ""))

    with panel, st.container(width=440, gap="xsmall"):
        field("project", tr("outline.project"))
        for number, name in enumerate(_RULES, 1):
            field(name, tr("outline.rule", n=number))
        for name in ("was", "now"):
            field(name, tr(f"outline.{name}"))
        with widgets.expander(tr("outline.replies")):
            asked = told(Outline(language=session.language, project=typed["project"][:60])).question
            text.note(tr("outline.replies_about", question=asked))
            for name in THREE:
                widgets.text_box(
                    product_name(name, tr), f"outline-{name}", typed[name], partial(_keep, session, name), height=68
                )
        text.notices(AREA)
        widgets.button(tr("outline.build"), "build-story", partial(_build, session), area=AREA, type="primary")
        text.note(tr("outline.about"))


def _use_own(session: SessionState) -> None:
    Plot(session.snapshot, session.language)  # Refuses a chat that has no story to tell.
    session.change(own_story=True)


def whose_story(session: SessionState) -> None:
    tr = session.tr
    if session.view.own_story:
        widgets.button(
            tr("tour.use_ours"), "our-story", lambda: session.change(own_story=False), icon=":material/undo:"
        )
    elif session.scenario.chats and not session.is_example:
        label = tr("tour.use_story" if session.scenario.outline else "tour.use_chat")
        widgets.button(label, "own-story", partial(_use_own, session), icon=":material/chat:")
