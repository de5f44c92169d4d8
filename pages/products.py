"""Three products: what does each one send, turn by turn?"""

import streamlit as st

from components.kit import charts, text, widgets
from components.panels import answers, columns, pieces, turns
from mostrador.views.findings import counter
from mostrador.views.report import Report


def draw(report: Report) -> None:
    text.finding(counter.products_finding(report))
    charts.shrink_offer(report)
    for index, column in enumerate(st.columns(len(report.columns), gap="medium")):
        with column:
            columns.overview(report, index)
    st.html(columns.legend(report))
    turns.slider()
    charts.zoom_switch(report)
    columns.reset(report)
    for tab in widgets.tabs("products", ("products.sent", "products.kept", "products.answers", "products.ranking")):
        if tab == "products.answers":
            answers.show(report)
        elif tab == "products.ranking":
            columns.ranking(report)
        else:
            for index, column in enumerate(st.columns(len(report.columns), gap="medium")):
                with column:
                    (columns.request if tab == "products.sent" else columns.kept)(report, index)
            if tab == "products.kept":
                pieces.from_earlier_versions(report, "history", report.scenario.summaries)
    text.note(*counter.caveats(report, report.columns[0]), report.tr("note.stand_ins"))


turns.follow(draw)
