"""Tour: the whole idea as a talk, from a forgotten rule to the habits that keep it."""

from functools import partial

import streamlit as st

from components.kit import text, widgets
from components.panels import outline
from components.shell import presenter, talks
from components.state.session import get_session

session = get_session()
tr = session.tr


def open_in_playground() -> None:
    slide, choice = talks.in_view(session)
    if opened := choice.snapshot:
        session.open(opened._replace(view=opened.view.but(step=slide.step)))
        session.screen.next_page, session.screen.next_panel = slide.page, opened.view.panel


with st.container(key="tour-actions", horizontal=True, vertical_alignment="center", gap="xsmall"):
    present = partial(widgets.button, icon=":material/co_present:", type="primary")
    present(tr("present.switch"), "present-tour", presenter.present_page)
    outline.form(session)
    outline.whose_story(session)
    download = widgets.popover(tr("tour.download"), "take-away", icon=":material/download:")
    if download.open:
        with download, st.container(width=430):
            talks.take_away(session, "tour", offers_list=False)
    if not session.view.own_story:  # One's own is open on every page already.
        widgets.button(tr("tour.open"), "open-step", open_in_playground, icon=":material/science:", type="tertiary")
talks.show_tour(session, look="framed")
text.note(tr("tour.keys"), "" if talks.on_screen(session).slides[0].link else tr("tour.no_code"))
