"""Counter: what fits, for my text and my strategy, beside the three products?"""

import streamlit as st

from components.kit import charts, text
from components.panels import editor, frameworks, pieces, turns
from components.shell import frame
from components.state.session import get_session
from mostrador.engine.products import OWN
from mostrador.scenario.examples import example
from mostrador.views.findings import counter
from mostrador.views.report import Report

session = get_session()
tr = session.tr
with st.container(key="chart-first"):
    inputs, chart = st.columns([9, 16], gap="large")
below = st.container()


def draw(report: Report) -> None:
    with st.container(gap=None):
        jump = text.tag("p", text.tag("a", tr("counter.jump"), href="#paste"), "m-phone")
        st.html(jump + text.headline(counter.counter_finding(report)) + text.small(tr("counter.explainer")))
        charts.counter_bar("bar-own", report, OWN, 66)
        st.html(charts.legend(report, [OWN]) + text.small(counter.reply_note(report)))
    frameworks.details(report, OWN)
    with st.container(gap=None):
        title = text.headline(counter.products_finding(report))
        for index, product in enumerate(report.columns):
            st.html(title * (index == 0) + charts.heading(report, product))
            charts.counter_bar(f"bar-{index}", report, product, 40)
    charts.shrink_offer(report)
    turns.slider()
    charts.zoom_switch(report)
    st.page_link(frame.page_file("why"), label=tr("counter.why"), icon=":material/troubleshoot:")
    text.note(*counter.caveats(report), tr("note.stand_ins"))
    on, off = below.columns(2, gap="large")
    with on:
        pieces.request(report, OWN, text.headline(tr("counter.on")))
    with off:
        pieces.left_off(report, OWN, text.headline(tr("counter.off")))


with chart:
    if session.report.turn_count:
        turns.follow(draw)
    else:
        st.info(
            tr("counter.ask_document" if session.scenario.documents else "counter.empty"),
            icon=":material/content_paste:",
        )
with inputs:
    origin = session.snapshot.origin
    lesson = text.small(example(origin[0], session.language).lesson, tr("counter.invitation")) if origin else ""
    st.html(text.tag("div", lesson, id="paste"))
    editor.show()
