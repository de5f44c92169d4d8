"""The first answer for the user's own chat: would a real assistant's window have lost this fact?"""

from components.kit import charts, text
from components.kit.text import tag
from components.state.session import get_session
from mostrador.analysis.facts.real_windows import Rung, real_windows
from mostrador.language.text import shorten
from mostrador.scenario import Fact
from mostrador.views.report import Report


def show(report: Report, fact: Fact) -> None:
    session, tr = get_session(), report.tr
    if session.is_example or report.timeline.is_log:
        return
    found = session.screen.cached(
        "real_windows",
        (report.results, fact, report.turn),
        lambda: real_windows(report.facts.tracked(fact.text), report.settings, report.record()),
    )
    if not found:
        return
    text.finding(tr("real.held" if found.held else "real.lost", fact=shorten(report.facts.label(fact), 60)))
    if held := found.held:
        key = "real.diluted" if held.turns_back else "real.beside"
        text.say(tr(key, window=held.window, share=held.room.share * 100, n=held.turns_back))
    text.show(tag("ul", (_rung(report, rung) for rung in found.rungs), "m-ladder") + text.small(tr("real.when")))


def _rung(report: Report, rung: Rung) -> str:
    tr = report.tr
    size = tag("strong", tr.number(rung.window))
    # A projection is rough, so it has two significant figures.
    turn = int(float(f"{rung.lost_at:.2g}")) if rung.projected and rung.lost_at > 10 * report.turn else rung.lost_at
    when = tag("div", tr("real.about" if rung.projected else "real.at", turn=turn))
    return tag("li", [charts.mark("verbatim" if rung.projected else "gone"), size, when])
