"""The Export menu: this page's charts as images and CSV, and the whole comparison as files."""

from functools import partial

import streamlit as st

from components.kit import browser, charts, text, widgets
from components.panels import tour
from components.state.session import get_session
from mostrador.base.errors import InputError
from mostrador.sharing import room
from mostrador.sharing.pages import PAGES
from mostrador.sharing.shown import what_it_holds
from mostrador.sharing.snapshot import Snapshot
from mostrador.views import exports
from mostrador.views.charts import CHARTS, TAB_CHARTS, with_content
from mostrador.views.charts.chart import Chart
from mostrador.views.exports.table import to_csv
from mostrador.views.paint import LOOKS
from mostrador.views.report import Report

_HOLDERS = {"pptx": "slides", "html": "html_file", "json": "file"}  # The CSV holds only numbers.


def base_address() -> str:
    return room.base_address(st.context.url or "http://localhost:8501")


def _subject() -> tuple[Report, Snapshot, tuple[str, ...]]:
    """What the page shows, and its charts."""
    session = get_session()
    if session.page.subject == "tour":
        step = tour.current(session.view)
        return step.report, step.snapshot, (step.chart,)
    report = session.in_view
    return report, session.stored, with_content(session.page.charts, report)


def _whole_file(ending: str, label: str, *, key: str) -> None:
    session, (report, snapshot, _) = get_session(), _subject()
    if not report.lead and ending == "json":  # The file opens at its chat.
        snapshot = snapshot._replace(view=snapshot.view.with_other_turn())
    # A step of the tour may change its example, but none of that is the user's text.
    own = session.page.subject != "tour" and (ending == "json" or report.lead)
    write = partial(exports.export, report, ending, base=base_address(), snapshot=snapshot)
    disabled = ending != "json" and not report.results.turn_count
    widgets.download(label, key, write, f"mostrador.{ending}", width="stretch", disabled=disabled)
    if (holder := _HOLDERS.get(ending)) and not disabled:
        held = partial(exports.texts_in, ending, snapshot, report)
        texts = session.screen.cached(f"texts-{ending}", (report.results, session.work), held) if own else ()
        text.note(what_it_holds(holder, texts, session.tr))


def scenario_file_button(*, key: str) -> None:
    _whole_file("json", get_session().tr("export.scenario"), key=key)


def menu() -> None:
    session = get_session()
    tr = session.tr
    panel = widgets.popover(tr("export.button"), "export", icon=":material/download:")
    if not panel.open:
        return
    with panel, st.container(width=340):
        report, _, names = _subject()
        in_view = TAB_CHARTS.get(session.view.panel, "")
        in_view = in_view if in_view in names else names[0]
        titles = {name: tr(f"chart_name.{name}") for name in names}
        name = widgets.choice(tr("export.chart"), f"chart-{in_view}", in_view, titles)
        looks = {look: tr(f"export.{look}") for look in LOOKS}
        look = widgets.choice(tr("export.look"), "look", LOOKS[0], looks, look="segments")
        try:
            if name not in PAGES["tokens"].charts:
                report.record()  # Refuses a scenario without turns.
            chart = CHARTS[name](report)
        except InputError as error:
            text.problem(error)
        else:
            if isinstance(chart, Chart):
                charts.plot("preview", chart.data, chart.layout | {"showlegend": False}, 130, chart.title)
            images, table = st.columns([2, 1], gap="xsmall", wrap=False, vertical_alignment="bottom")
            with images:
                browser.image_buttons(chart.as_image(look), f"mostrador-{name}", chart.title, tr("export.failed"))
            with table:
                write = partial(to_csv, chart.table)
                widgets.download("CSV", "export-chart", write, f"mostrador-{name}.csv", width="stretch")
        with st.container(gap="xsmall"):
            if session.page.subject != "text":  # The comparison is of a chat, which that page does not show.
                text.note(tr("export.whole"))
                for ending, label in (("csv", "turns"), ("pptx", "pptx"), ("html", "html")):
                    _whole_file(ending, tr(f"export.{label}"), key=f"export-{ending}")
            scenario_file_button(key="export-json")
