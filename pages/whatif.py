"""What if? With these sizes and no text, when is the window full, and what does it cost?"""

import streamlit as st

from components.kit import picture, text, widgets
from components.panels import size_controls
from components.state.session import get_session
from mostrador.views.findings import cost, counter, notes
from mostrador.views.findings.whatif import pages_note

session = get_session()
tr, report, sizes = session.tr, session.in_view, session.view.sizes
text.title(report.finding)
text.say(tr("whatif.about", n=sizes.turns, question=sizes.question, answer=sizes.answer))
with st.container(key="starting-points", horizontal=True, vertical_alignment="center"):
    size_controls.starting_points(session)
picture.show(report, rows=report.columns)
if report.view.zoom or counter.bars_are_slivers(report):
    widgets.viewing(widgets.toggle, "zoom", tr("counter.zoom"))
text.note(
    tr("whatif.a_token"),
    pages_note(sizes, tr) if sizes.document else "",
    tr("whatif.assumed", reply=report.settings.reply),
)
text.note(f"{cost.price_note(report.settings, tr)}.", *notes.on_the_limit(report.settings))
