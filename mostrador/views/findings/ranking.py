"""The table of every strategy on one conversation: its finding, its rows and its assumptions."""

from mostrador.analysis.ranking import rank_strategies
from mostrador.views.charts.ranking import ranked_name, ranking_finding
from mostrador.views.findings import assumed, notes
from mostrador.views.markdown import ExplainedTable
from mostrador.views.report import Report


def explained(report: Report) -> ExplainedTable:
    tr, ranked, used = report.tr, rank_strategies(report.facts, report.record()), [report.settings]
    rows = [
        {
            tr("setting.strategy"): ranked_name(report, row.product),
            tr("products.facts_kept"): tr.number(row.kept),
            tr("products.facts_vague"): tr.number(row.vague),
            tr("products.refused"): tr.number(row.refused),
            tr("products.tokens_sent"): tr.number(row.sent),
            tr("products.cost"): assumed.cost_cell(row.cost, tr),
            tr("products.faults"): " ".join(tr(f"fault.{fault}") for fault in report.record(row.product).faults),
        }
        for row in ranked
    ]
    assumptions = (
        tr("products.ranked_on", n=report.results.turn_count, facts=len(report.facts.followed)),
        assumed.sizes(used, tr),
        *notes.on_the_window(used),
        tr("products.refused_note"),
        *assumed.prices(used, tr),
        notes.STAND_INS,
        notes.TOOLS if report.scenario.toolbox.tools else "",
        tr("compare.lower_bound"),
    )
    return ExplainedTable(ranking_finding(report, ranked), rows, list(filter(None, assumptions)))
