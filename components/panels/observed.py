"""What a log says: what filled its window, and what a compaction left of the user's instructions."""

import streamlit as st

from components.kit import charts, table, text, widgets
from components.kit.text import tag
from components.panels import pieces
from components.state.session import get_session
from mostrador.analysis import logs
from mostrador.engine.record import Record
from mostrador.views.charts.requests import requests_chart
from mostrador.views.findings import run, why
from mostrador.views.report import Report

_PLACES = {
    "Claude Code": "~/.claude/projects/*/*.jsonl",
    "Codex": "~/.codex/sessions/*/*/*/rollout-*.jsonl",
    "Gemini CLI": "~/.gemini/tmp/*/chats/session-*",
}


def where_logs_are() -> None:
    tr = get_session().tr
    with widgets.expander(tr("observed.where")):
        lines = [f"{agent}: `{place}`" for agent, place in _PLACES.items()]
        text.how_to(*lines, f"OpenCode: {tr('observed.opencode')}")


def overview(report: Report) -> None:
    """What filled the window, and what the run cost."""
    tr = report.tr
    text.show(tag("h1", run.what_filled_it(report), "m-lead"), tag("p", run.what_it_cost(report), "m-lead-aside"))
    chart = requests_chart(report)
    text.note(chart.title, *run.on_the_run(report))
    charts.plot("requests", chart.data, chart.layout, chart.height, chart.title)
    tables = [each for each in (run.by_part(report), run.by_file(report)) if each]
    for number, (column, totals) in enumerate(zip(st.columns(2, gap="large"), tables, strict=False)):
        with column:
            text.finding(totals.finding)
            table.show(totals.finding, totals.rows, tight=True)
            table.copy_button(f"copy-totals-{number}", totals)
    text.note(*tables[0].assumed(tr))


def compaction(report: Report) -> None:
    """The last compaction up to the request in view or, before any, the first. Others can be picked."""
    tr = report.tr
    firsts = {each.after.step: each for each in logs.compactions(report.replay()) if each.after}
    if not firsts:
        return
    request = max((number for number in firsts if number <= report.step), default=min(firsts))
    text.finding(tr("observed.fates", request=request))
    if len(firsts) > 1:
        labels = {number: tr("observed.at_request", request=number) for number in firsts}
        widgets.choice(tr("observed.which"), "compaction", request, labels, get_session().go_to, width=260)
    _fates(report, report.replay().steps[request - 1])
    done = firsts[request].compaction
    if done.summary:
        with widgets.expander(tr("observed.summary"), type="default"):
            text.show(pieces.scroller(tr("observed.summary"), [pieces.card("history", "", done.summary)]))
    else:
        text.note(tr("observed.encrypted" if done.encrypted else "observed.no_summary"))


def _fates(report: Report, after: Record) -> None:
    tr, rows = report.tr, []
    fates = get_session().screen.cached("fates", (report.results, after.step), lambda: logs.fates(report.facts, after))
    for fate in fates:
        verdict = tr("observed.word_for_word" if fate.status == "verbatim" else f"status.{fate.status}")
        asked = tag("div", [tag("small", tr("word.turn_n", n=fate.turn)), tag("div", fate.text, dir="auto")])
        left = tag("div", why.closest(fate.closest, tr)) if fate.status in ("inexact", "gone") else ""
        rows.append(tag("li", [asked, tag("div", [charts.mark(fate.status), tag("strong", verdict), left])]))
    text.show(tag("ul", rows, "m-asked-list") if rows else text.small(tr("observed.nothing_asked")))
