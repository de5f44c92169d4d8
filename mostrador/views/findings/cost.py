"""Sentences and tables about the bill, and the ranking of all strategies."""

from typing import NamedTuple

from mostrador.analysis.billing.bill import priced_model, total
from mostrador.analysis.billing.models import find_model, price_list
from mostrador.base.translation import Translator
from mostrador.engine.products import THREE
from mostrador.strategies import STRATEGIES
from mostrador.views.report import Report


def money(dollars: float, tr: Translator) -> str:
    return tr(
        "word.dollars",
        amount=tr.number(dollars, ".2f" if dollars >= 1 or not dollars else ".4f" if dollars >= 0.001 else ".6f"),
    )


def cost_finding(report: Report) -> str:
    tr, bill = report.tr, total(report.comparison.charges(report.product))
    if not bill.sent:
        return tr("cost.nothing_sent", product=report.name(report.product))
    key = "off" if not report.settings.cache else "on" if bill.cached else "no_hits"
    return tr(
        f"cost.finding_{key}",
        product=report.name(report.product),
        typed=bill.typed,
        sent=bill.sent,
        on=money(bill.with_cache, tr),
        off=money(bill.without_cache, tr),
    )


def price_note(report: Report) -> str:
    if report.settings.prices:
        return report.tr("cost.own_prices")
    model = find_model(priced_model(report.settings))
    return report.tr("cost.prices_from", model=model.name, source=price_list(), date=model.priced_on)


class Ranked(NamedTuple):
    product: str
    kept: int  # Tracked facts that are on the counter word for word at this turn, and not out of date.
    vague: int
    sent: int
    cost: float
    refused: int  # Turns that do not fit, with their reply.


def ranking(report: Report) -> list[Ranked]:
    """Every strategy, and the product that remembers: by facts kept, then by turns that work, then by cost."""
    comparison, rows = report.comparison, []
    current = [
        f
        for f in comparison.facts
        if comparison.tracked(f.text).said_by(report.turn) and not comparison.correction(f, report.turn)
    ]
    for product in (*STRATEGIES, list(THREE)[-1]):
        record, bill = report.record(product), total(comparison.charges(product))
        states = [comparison.tracked(fact.text).state(record) for fact in current]
        vague = states.count("summarized")
        refused = sum(not each.fits for each in comparison.replay(product).records)
        rows.append(
            Ranked(
                product,
                len(states) - vague - states.count("gone"),
                vague,
                bill.sent,
                bill.cost(report.settings),
                refused,
            )
        )
    return sorted(rows, key=lambda row: (-row.kept, -row.vague, row.refused, row.cost))
