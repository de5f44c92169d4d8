"""The Export menu: this page's charts as images and CSV, and the whole comparison as files."""

from functools import partial

import streamlit as st

from components.kit import browser, charts, text, widgets
from components.shell import audience, talks
from components.state.session import SessionState, get_session
from mostrador.base.errors import InputError
from mostrador.base.translation import Translator
from mostrador.scenario.examples import OPENING
from mostrador.sharing.shown import what_it_holds
from mostrador.sharing.snapshot import Snapshot
from mostrador.views import exports
from mostrador.views.charts import CHARTS, chart_in_view, with_content
from mostrador.views.charts.chart import Chart
from mostrador.views.exports.table import to_csv
from mostrador.views.paint import LOOKS, Look
from mostrador.views.report import Report
from mostrador.views.talk.layout import as_still
from mostrador.views.talk.tour import number_of

_HOLDERS = {"pptx": "slides", "html": "html_file", "json": "file"}  # The CSV holds only numbers.


def _subject() -> tuple[Report, Snapshot]:
    """What the page shows. On the Tour, that is the speaker's story, or else the slide's own example."""
    session = get_session()
    if session.page.subject != "tour":
        return session.in_view, session.stored
    if session.view.own_story:
        return session.report, session.stored
    shown = talks.in_view(session)[1].snapshot or Snapshot.of_example(OPENING, session.language)
    return Report.of(shown.scenario, shown.view), shown


def _whole_file(ending: str, label: str, *, key: str) -> None:
    session, (report, snapshot) = get_session(), _subject()
    if not report.lead and ending == "json":  # The file opens at its chat.
        snapshot = snapshot._replace(view=snapshot.view.with_other_turn())
    # A step of the tour may change its example, but none of that is the user's text.
    own = (session.page.subject != "tour" or session.view.own_story) and (ending == "json" or report.lead)
    write = partial(exports.export, report, ending, base=audience.app_address(), snapshot=snapshot)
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
        try:
            (_slide if session.page.subject == "tour" else _chart)(session)
        except InputError as error:
            text.problem(error)
        with st.container(gap="xsmall"):
            if session.page.subject in ("chat", "sizes"):  # The comparison is of a chat, which the others do not show.
                text.note(tr("export.whole"))
                for ending, label in (("csv", "turns"), ("pptx", "pptx"), ("html", "html")):
                    _whole_file(ending, tr(f"export.{label}"), key=f"export-{ending}")
            scenario_file_button(key="export-json")


def _look(tr: Translator) -> Look:
    looks = {look: tr(f"export.{look}") for look in LOOKS}
    chosen: Look = widgets.choice(tr("export.look"), "look", LOOKS[0], looks, look="segments")
    return chosen


def _slide(session: SessionState) -> None:
    (slide, choice), look = talks.in_view(session), _look(session.tr)
    image = as_still(slide, choice, look).as_image(look)
    browser.image_buttons(image, f"mostrador-{number_of(session.view.step)}", slide.title, session.tr("export.failed"))
    talks.downloads(session, "export")


def _chart(session: SessionState) -> None:
    tr, report = session.tr, session.in_view
    in_view = chart_in_view(session.page.charts, report)
    titles = {name: tr(f"chart_name.{name}") for name in with_content(session.page.charts, report)}
    name, look = widgets.choice(tr("export.chart"), f"chart-{in_view}", in_view, titles), _look(tr)
    if session.page.subject != "text":
        report.record()  # Refuses a scenario without turns.
    chart = CHARTS[name](report)
    if isinstance(chart, Chart):
        charts.plot("preview", chart.data, chart.layout | {"showlegend": False}, 130, chart.title)
    images, table = st.columns([2, 1], gap="xsmall", wrap=False, vertical_alignment="bottom")
    with images:
        browser.image_buttons(chart.as_image(look), f"mostrador-{name}", chart.title, tr("export.failed"))
    with table:
        widgets.download("CSV", "export-chart", partial(to_csv, chart.table), f"mostrador-{name}.csv", width="stretch")
