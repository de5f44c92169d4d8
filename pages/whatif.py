"""What if? With these sizes and no text, when is the window full, and what does it cost?"""

import streamlit as st

from components.kit import picture, text, widgets
from components.panels import size_controls
from components.state.session import get_session
from mostrador.views.findings import cost, counter, notes
from mostrador.views.report import Report


def draw(report: Report) -> None:
    picture.show(report, rows=report.columns)
    if report.view.zoom or counter.bars_are_slivers(report):
        widgets.viewing(widgets.toggle, "zoom", report.tr("counter.zoom"))


session = get_session()
tr, report = session.tr, session.in_view
text.title(report.finding)
with st.container(key="starting-points", horizontal=True, vertical_alignment="center"):
    size_controls.starting_points(session)
with st.container(key="chart-first"):
    controls, bars = st.columns([9, 16], gap="large")
with bars:
    draw(report)
with controls:
    size_controls.sliders(session)
text.note(tr("whatif.in_tokens"), tr("whatif.assumed", reply=report.settings.reply))
text.note(f"{cost.price_note(report.settings, report.tr)}.", *notes.on_the_limit(report.settings))
