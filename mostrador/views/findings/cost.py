"""Sentences about the bill."""

from mostrador.analysis.billing.bill import priced_model, total
from mostrador.analysis.billing.models import find_model, price_list
from mostrador.base.translation import Translator
from mostrador.views.report import Report


def money(dollars: float, tr: Translator) -> str:
    return tr(
        "word.dollars",
        amount=tr.number(dollars, ".2f" if dollars >= 1 or not dollars else ".4f" if dollars >= 0.001 else ".6f"),
    )


def cost_finding(report: Report) -> str:
    tr, bill = report.tr, total(report.charges(report.product))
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
