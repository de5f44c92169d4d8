"""Three products: what does each one send, turn by turn?"""

import streamlit as st

from components.kit import charts, picture, player, text, widgets
from components.panels import answers, columns, compare_all, pieces, pointing, ranking
from components.state.session import get_session
from components.state.shared import once_for_all
from mostrador.engine.products import OWN
from mostrador.language.text import shorten
from mostrador.views.findings import counter, notes
from mostrador.views.report import Report
from mostrador.views.talk import scene
from mostrador.views.talk.slides import Talk

TABS = [f"products.{name}" for name in ("differs", "question", "sent", "by_turn", "kept", "answers", "ranking")]
IN_COLUMNS = {
    "products.differs": columns.differences,
    "products.sent": columns.request,
    "products.by_turn": columns.timeline,
    "products.kept": columns.kept,
}


def draw(report: Report) -> None:
    text.title(once_for_all(counter.products_finding, report))
    picture.show(report, lead=OWN if report.timeline.is_log else None, rows=report.columns, pointing=True)
    pointing.reader(report)
    with st.container(horizontal=True, vertical_alignment="center"):
        columns.pickers(report)
        columns.reset(report)
        charts.shrink_offer(report)
        charts.zoom_switch(report)
    for tab in widgets.tabs("products", [*TABS, compare_all.TAB] if compare_all.is_offered() else TABS):
        if tab == compare_all.TAB:
            compare_all.show(report)
        else:
            draw_tab(report, tab)
    text.note(*once_for_all(notes.on_the_counter, report, product=report.columns[0]), notes.STAND_INS)


def one_question(report: Report) -> None:
    product = scene.product_of(report)
    widgets.product_picker(report.tr("word.product"), product)
    talk = Talk([scene.follow_one_question(report, product)._replace(first=1)], report.tr)
    player.show(talk, {}, lambda _: None, look="inline", keys=False)


def draw_tab(report: Report, tab: str) -> None:
    if tab == "products.answers":
        answers.show(report)
    elif tab == scene.TAB:
        one_question(report)
    elif tab == "products.ranking":
        ranking.show(report)
    else:
        if tab == "products.differs" and (asked := report.record(report.columns[0]).turn.asked):
            text.say(report.tr("products.asked", text=shorten(asked.message.text, 140)))
        for index, column in enumerate(st.columns(len(report.columns), gap="medium")):
            with column:
                IN_COLUMNS[tab](report, index)
    if tab == "products.differs":
        pieces.shared_system_prompt(report)
    elif tab == "products.by_turn":
        text.note(report.tr("products.marks"))
    elif tab == "products.kept":
        pieces.from_earlier_versions(report, "history", report.scenario.summaries)


report = get_session().report
if compare_all.is_offered() and not report.results.turn_count:  # The other tabs need a conversation.
    with st.container(horizontal=True, vertical_alignment="center"):
        columns.pickers(report)
        columns.reset(report)
    compare_all.show(report)
else:
    draw(get_session().replayed())
