"""Every strategy, by the followed facts that it keeps."""

from collections.abc import Sequence

from mostrador.analysis.ranking import Ranked, rank_strategies
from mostrador.strategies import STRATEGIES
from mostrador.views.charts.chart import Chart, axis, bar, frame
from mostrador.views.names import strategy_in_words
from mostrador.views.paint import LAYER_PAINT, STATE_PAINT
from mostrador.views.report import Report

_MOST_TIED_BY_NAME = 3


def ranked_name(report: Report, product: str) -> str:
    """A bare strategy is named as the sidebar names it."""
    return strategy_in_words(product, report.tr) if product in STRATEGIES else report.name(product)


def ranking_finding(report: Report, ranked: Sequence[Ranked]) -> str:
    """Which comes first, or which tie, and the order that the table follows."""
    tr = report.tr
    first = [tr("word.quoted", text=ranked_name(report, row.product)) for row in ranked if row.order == ranked[0].order]
    order = tr("products.order", last=tr("products.by_tokens" if ranked[0].cost is None else "products.by_cost"))
    if len(first) == 1:
        return tr("products.best", turn=report.turn, product=first[0], order=order)
    if len(first) <= _MOST_TIED_BY_NAME:
        return tr("products.tied", turn=report.turn, products=tr.listing(first), order=order)
    return tr("products.many_tied", turn=report.turn, n=len(first), total=len(ranked), order=order)


def ranking_chart(report: Report) -> Chart:
    tr, ranked = report.tr, rank_strategies(report.facts, report.record())
    names = [ranked_name(report, row.product) for row in ranked]
    series = [
        ("products.facts_kept", STATE_PAINT["verbatim"], [row.kept for row in ranked]),
        ("products.facts_vague", STATE_PAINT["summarized"], [row.vague for row in ranked]),
    ]
    scale = axis(dtick=1, range=[0, len(report.facts.followed)])
    if not any(row.kept or row.vague for row in ranked):  # Then only what they send tells them apart.
        series = [("products.tokens_sent", LAYER_PAINT["history"], [row.sent for row in ranked])]
        scale = axis(tickformat=",")
    data = [
        bar(tr(name), paint, orientation="h", y=names, x=counts, text=[tr.number(n) if n else "" for n in counts])
        for name, paint, counts in series
    ]
    layout = frame(
        tr.language,
        barmode="stack",
        xaxis=scale,
        yaxis=axis(autorange="reversed", ticksuffix="  ", showgrid=False),
    )
    table = [Ranked._fields, *(row._replace(cost=row.cost and round(row.cost, 8)) for row in ranked)]
    return Chart(ranking_finding(report, ranked), report.assumptions, data, layout, table)
