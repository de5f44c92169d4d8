"""The table that ranks every strategy on one chat."""

from components.kit import table, text
from mostrador.views.findings import cost, ranking
from mostrador.views.report import Report


def show(report: Report) -> None:
    tr = report.tr
    with text.waiting(tr("products.replaying")):
        explained = ranking.explained(report)
    text.finding(explained.finding)
    table.show(tr("products.ranking"), explained.rows)
    text.note(f"{cost.price_note(report.settings, report.tr)}.", tr("products.refused_note"))
    table.copy_button("copy-ranking", explained)
    table.assumptions(explained)
