"""Sentences about the bill."""

from mostrador.analysis.billing.bill import has_prices, priced_model, total
from mostrador.analysis.billing.cache import rules_name
from mostrador.analysis.billing.models import known_model, price_list
from mostrador.base.translation import Translator
from mostrador.scenario import Settings
from mostrador.views.report import Report

# One conversation costs a fraction of a cent, which means little to anyone.
CONVERSATIONS = 1000


def money(dollars: float, tr: Translator, *, cents: bool = False) -> str:
    """With `cents`, it is rounded to them wherever there are any."""
    is_large = dollars >= (0.01 if cents else 1) or not dollars
    return tr("word.dollars", amount=tr.number(dollars, ".2f" if is_large else ".4f" if dollars >= 0.001 else ".6f"))


def cost_headline(report: Report) -> str:
    """What many conversations like this one would cost."""
    tr, bill, product = report.tr, total(report.results.charges(report.product)), report.name(report.product)
    if not bill.sent:
        return tr("cost.nothing_sent", product=product)
    if not has_prices(report.settings):
        return tr("cost.headline_no_price", product=product, sent=bill.sent, model=report.settings.model)
    on, off = (money(CONVERSATIONS * cost, tr) for cost in (bill.cost(report.settings), bill.without_cache))
    key = "cost.headline" if on == off else "cost.headline_cached"
    return tr(key, n=CONVERSATIONS, product=product, on=on, off=off)


def cost_finding(report: Report) -> str:
    """What this one conversation costs."""
    tr, bill = report.tr, total(report.results.charges(report.product))
    if not bill.sent:
        return tr("cost.nothing_sent", product=report.name(report.product))
    key = "off" if not report.settings.cache else "on" if bill.cached else "no_hits"
    return tr(
        f"cost.finding_{key if has_prices(report.settings) else 'no_price'}",
        product=report.name(report.product),
        typed=bill.typed,
        sent=bill.sent,
        on=money(bill.with_cache, tr),
        off=money(bill.without_cache, tr),
    )


def price_note(settings: Settings, tr: Translator) -> str:
    model = known_model(priced_model(settings))
    if settings.prices or (settings.price_edits and not model):
        return tr("cost.own_prices")
    if not model:
        return tr("cost.no_price", model=settings.model)
    name = f"{model.name} ({model.vendor})"
    listed = tr("cost.prices_from", model=name, source=price_list(), date=model.priced_on)
    edited = ", ".join(tr(f"price.{name}").lower() for name in settings.price_edits)
    return tr("cost.prices_edited", listed=listed, edited=edited) if edited else listed


def cached_finding(report: Report) -> str:
    """What the request in view reads from the cache."""
    tr, record = report.tr, report.record(report.product)
    cached = report.results.cached_tokens(report.product, record)
    if report.results.logged_bill(report.product):
        return tr("run.in_place", cached=cached, n=record.prompt_tokens, request=record.step)
    if rules_name(report.replay(report.product).settings) == "none":
        return tr("cost.no_cache")
    key = "cost.in_place" if cached else "cost.none_cached" if report.settings.cache else "cost.cache_off"
    return tr(key, cached=cached, n=record.prompt_tokens, turn=report.turn)
