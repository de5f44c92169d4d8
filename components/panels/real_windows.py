"""When would a real assistant's window have lost this fact?"""

from components.kit import charts, text, widgets
from components.kit.text import tag
from components.state.session import get_session
from mostrador.analysis.facts.real_windows import RealWindows, Rung, real_windows, roughly
from mostrador.language.text import shorten
from mostrador.scenario import Fact
from mostrador.views.report import Report


def _found(report: Report, fact: Fact) -> RealWindows | None:
    if report.is_our_story or report.timeline.is_log:
        return None
    return get_session().screen.cached(
        "real_windows",
        (report.results, fact, report.turn),
        lambda: real_windows(report.facts.tracked(fact.text), report.settings, report.record()),
    )


def finding(report: Report, fact: Fact) -> str:
    if not (found := _found(report, fact)):
        return ""
    judged, label = found.judged, shorten(report.facts.label(fact), 60)
    key = "real.held" if judged.projected else "would.fell_off"
    return report.tr(key, fact=label, window=judged.window, turn=judged.lost_at)


def ladder(report: Report, fact: Fact) -> None:
    if found := _found(report, fact):
        with widgets.expander(report.tr("rule.windows")):
            rungs = tag("ul", (_rung(report, rung) for rung in found.rungs), "m-ladder")
            text.show(rungs, text.small(report.tr("real.when")))


def _rung(report: Report, rung: Rung) -> str:
    tr = report.tr
    size = tag("strong", tr.number(rung.window))
    turn = roughly(rung.lost_at) if rung.projected and rung.lost_at > 10 * report.turn else rung.lost_at
    when = tag("div", tr("real.about" if rung.projected else "real.at", turn=turn))
    return tag("li", [charts.mark("verbatim" if rung.projected else "gone"), size, when])
