"""Tour: the whole idea in ten live steps."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from components import browser, text, tour, widgets
from components.desk import get_desk
from mostrador.sharing.snapshot import Snapshot
from mostrador.tour import steps

desk = get_desk()
words, step, last = desk.words, tour.current(desk.view), len(steps())
number = min(desk.view.step, last)


def heard(report: Mapping[str, Any]) -> None:
    desk.look(**tour.moved(desk.view, along=int(report.get("along", 0)), within=int(report.get("within", 0))))


def open_in_playground() -> None:
    name, language = step.snapshot.origin or ("", "en")
    whole = Snapshot.of_example(name, language)  # With all its facts, where the step follows only some.
    scenario = whole.scenario.but(settings=step.snapshot.scenario.settings)
    desk.open(Snapshot(scenario, step.snapshot.view.but(step=number), whole.origin), {"example": name}, whole)
    desk.go_to = step.page


browser.keys(heard)
with st.container(horizontal=True, vertical_alignment="center"):
    widgets.button(
        words("present.previous"),
        "previous",
        lambda: heard({"along": -1}),
        icon=":material/arrow_back:",
        disabled=number == 1,
    )
    widgets.button(
        words("present.next"),
        "next",
        lambda: heard({"along": 1}),
        icon=":material/arrow_forward:",
        type="primary",
        disabled=number == last,
    )
    text.note(words("word.of", n=number, last=last))
with st.container(width=900):
    tour.story(step)
widgets.bound(
    st.segmented_control,
    step.invitation,
    f"choice-{number}",
    min(desk.view.choice, len(step.choices) - 1),
    lambda choice: desk.look(choice=choice),
    options=range(len(step.choices)),
    format_func=step.choices.__getitem__,
    required=True,
)
tour.picture(step, height=340)
with st.container(horizontal=True, vertical_alignment="center"):
    widgets.button(words("tour.open"), "open-step", open_in_playground, icon=":material/science:")
    widgets.button(
        words("present.switch"), "present-tour", lambda: desk.look(present=True), icon=":material/co_present:"
    )
    text.note(words("tour.keys"))
