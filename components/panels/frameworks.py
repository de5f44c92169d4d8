"""What a real framework's strategy says about itself, and its faults at this turn."""

import streamlit as st

from components.kit import text
from mostrador.views.report import Report


def details(report: Report, product: str) -> None:
    tr, replay = report.tr, report.replay(product)
    framework = replay.framework
    if not framework:
        return
    if faults := replay.faults(report.record(product)):
        st.warning(" ".join(tr(f"fault.{fault}") for fault in faults), icon=":material/warning:")
    text.note(f"{framework.title}.", tr(f"fidelity.{framework.fidelity}", version=framework.version))
    if framework.snippet:
        with st.expander(tr("products.configuration"), type="compact"):
            st.code(framework.snippet(replay.settings), language="python", wrap_lines=True)
