"""What a log says: what a compaction left of the user's instructions, the sizes over time, the largest results."""

from components.kit import charts, text, widgets
from components.kit.text import tag
from components.panels import pieces
from components.state.session import get_session
from mostrador.analysis import logs
from mostrador.engine.record import Record
from mostrador.language.text import shorten
from mostrador.views.charts.requests import requests_chart
from mostrador.views.findings import why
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


def show(report: Report) -> None:
    compaction(report)
    charts.show("requests", requests_chart(report))
    _largest(report)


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
        left = tag("div", why.closest(fate.closest, tr)) if fate.status == "inexact" else ""
        rows.append(tag("li", [asked, tag("div", [charts.mark(fate.status), tag("strong", verdict), left])]))
    text.show(tag("ul", rows, "m-asked-list") if rows else text.small(tr("observed.nothing_asked")))


def _largest(report: Report) -> None:
    tr, record, cards = report.tr, report.record(), []
    for piece, arguments in logs.largest_results(record):
        size = tr("observed.share", n=piece.tokens, share=min(100 * piece.tokens / max(record.prompt_tokens, 1), 100))
        label = f"{piece.message.name} · {tr('word.turn_n', n=piece.turn)} · {size}"
        cards.append(pieces.card("tools", label, shorten(arguments or piece.message.text, 160)))
    if cards:
        text.show(text.headline(tr("observed.largest", request=report.step)))
        text.show(*cards)
