"""Counter: what fits, for my text and my strategy, beside the three products?"""

import streamlit as st

from components.kit import charts, picture, text, widgets
from components.panels import editor, frameworks, observed, pieces, pointing
from components.shell import frame
from components.state.session import get_session
from components.state.shared import once_for_all
from mostrador.base.errors import InputError
from mostrador.engine.products import OWN
from mostrador.scenario import OBSERVED
from mostrador.views.findings import counter, notes, rules
from mostrador.views.report import Report

session = get_session()
tr = session.tr
log = session.scenario.observed
is_a_run = bool(log and log.agent and log.requests and session.scenario.settings.strategy == OBSERVED)
if session.report.results.turn_count:
    if is_a_run:
        observed.overview(session.report)
    picture.slot("headline")
else:
    text.title(tr("title.counter"))
with st.container(key="about"):  # Always there, so that a first paste does not draw the picture anew.
    if session.snapshot.origin:
        text.say(tr("counter.about"))
with st.container(key="chart-first"):
    inputs, bars = st.columns([9, 16], gap="large")


def next_step(report: Report) -> tuple[str, str]:
    """The key of its label, and its page."""
    if any(rule.broken for rule in rules.rules(report)):
        return "rule.next_step", "why"
    if report.results.turn_count == 1 and not report.scenario.documents:  # Nothing can have been forgotten yet.
        return "counter.see_tokens", "tokens"
    return "counter.why" if report.is_our_story else "counter.own_why", "why"


def draw(report: Report) -> None:
    rows = report.columns if not is_a_run or counter.products_ever_differ(report) else ()
    picture.show(report, lead=OWN, rows=rows, chat=True, apart=True, pointing=True, minor=is_a_run)
    pointing.reader(report)
    frameworks.details(report, OWN)
    if report.timeline.is_log:
        observed.compaction(report)
    with st.container(key="next-step", horizontal=True, vertical_alignment="center"):
        label, page = next_step(report)
        widgets.page_link(tr(label), frame.page_file(page), icon=":material/arrow_forward:", icon_position="right")
        if not report.timeline.is_log:
            charts.shrink_offer(report.but(turn=None, request=None))
        charts.zoom_switch(report)
    text.note(*once_for_all(notes.on_the_counter, report, with_real_window=report.is_our_story))
    details = widgets.expander(tr("paste.details"), "details")
    if details.open:
        with details:
            finding = counter.counter_finding(report.replay(), report.record(), tr)
            text.note(finding, counter.reply_note(report), notes.STAND_INS)
            pieces.request(report, OWN, text.headline(tr("counter.on")))
            pieces.left_off(report, OWN, text.headline(tr("counter.off")))


def what_is_missing() -> str:
    scenario = session.scenario
    cases = {
        "pick": session.awaits_pick,
        "ask_document": scenario.documents,
        "only_system": scenario.system,
        "only_memories": scenario.memories,
    }
    case = next((name for name, holds in cases.items() if holds), "empty")
    return tr(f"counter.{case}", n=session.report.results.count(scenario.system))


with bars:
    if session.report.results.turn_count:
        try:
            draw(session.report)
        except InputError as error:  # The editor stays, to mend it.
            text.problem(error)
    else:
        text.info(what_is_missing(), "content_paste")
with inputs:
    editor.show()
