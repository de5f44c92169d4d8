"""Tour: the whole idea in live steps, from a forgotten rule to the habits that keep it."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from components.kit import browser, text, widgets
from components.panels import tour
from components.shell import presenter
from components.state.session import get_session
from mostrador.sharing.snapshot import Snapshot
from mostrador.views.tour import last_step

session = get_session()
tr, step = session.tr, tour.current(session.view)
number = step.number


def heard(event: Mapping[str, Any]) -> None:
    session.change(**tour.moved(session.view, along=int(event.get("along", 0)), within=int(event.get("within", 0))))


def open_in_playground() -> None:
    name, language = step.snapshot.origin or ("", "en")
    whole = Snapshot.of_example(name, language)  # With all its facts, where the step follows only some.
    scenario = step.snapshot.scenario.but(facts=whole.scenario.facts)
    session.open(Snapshot(scenario, step.snapshot.view.but(step=number), whole.origin))
    session.screen.next_page = step.page


browser.style("tour")
browser.keys(heard)
with st.container(horizontal=True, vertical_alignment="center"):
    widgets.button(
        tr("present.previous"),
        "previous",
        lambda: heard({"along": -1}),
        icon=":material/arrow_back:",
        disabled=number == 0,
    )
    widgets.button(
        tr("present.next"),
        "next",
        lambda: heard({"along": 1}),
        icon=":material/arrow_forward:",
        type="primary",
        disabled=number == last_step(),
    )
    text.note(step.progress)
with st.container(width=900):
    tour.story(step)
widgets.choice(
    step.invitation,
    f"choice-{number}",
    min(session.view.choice, len(step.choices) - 1),
    dict(enumerate(step.choices)),
    lambda choice: session.change(choice=choice),
    look="segments",
)
tour.show(step, height=300)
with st.container(horizontal=True, vertical_alignment="center"):
    widgets.button(tr("tour.open"), "open-step", open_in_playground, icon=":material/science:")
    widgets.button(tr("present.switch"), "present-tour", presenter.present_page, icon=":material/co_present:")
    text.note(tr("tour.keys"))
