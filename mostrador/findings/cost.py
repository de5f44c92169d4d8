"""Sentences and tables about the bill, and the ranking of all strategies."""

from typing import NamedTuple

from mostrador.billing.bill import priced_model, total
from mostrador.billing.models import find_model, price_list
from mostrador.i18n import Words
from mostrador.products import THREE
from mostrador.scene import Scene
from mostrador.strategies import STRATEGIES


def money(dollars: float, words: Words) -> str:
    return words(
        "word.dollars",
        amount=words.number(dollars, ".2f" if dollars >= 1 or not dollars else ".4f" if dollars >= 0.001 else ".6f"),
    )


def cost_finding(scene: Scene) -> str:
    words, bill = scene.words, total(scene.comparison.charges(scene.product))
    if not bill.sent:
        return words("cost.nothing_sent", product=scene.name(scene.product))
    key = "off" if not scene.settings.cache else "on" if bill.cached else "no_hits"
    return words(
        f"cost.finding_{key}",
        product=scene.name(scene.product),
        typed=bill.typed,
        sent=bill.sent,
        on=money(bill.with_cache, words),
        off=money(bill.without_cache, words),
    )


def price_note(scene: Scene) -> str:
    if scene.settings.prices:
        return scene.words("cost.own_prices")
    model = find_model(priced_model(scene.settings))
    return scene.words("cost.prices_from", model=model.name, source=price_list(), date=model.priced_on)


class Ranked(NamedTuple):
    product: str
    kept: int  # Tracked facts that are on the counter word for word at this turn, and not out of date.
    vague: int
    sent: int
    cost: float
    refused: int  # Turns that do not fit, with their reply.


def ranking(scene: Scene) -> list[Ranked]:
    """Every strategy, and the product that remembers: by facts kept, then by turns that work, then by cost."""
    comparison, rows = scene.comparison, []
    current = [
        f
        for f in comparison.facts
        if comparison.trail(f.text).said_by(scene.turn) and not comparison.correction(f, scene.turn)
    ]
    for product in (*STRATEGIES, list(THREE)[-1]):
        record, bill = scene.record(product), total(comparison.charges(product))
        states = [comparison.trail(fact.text).state(record) for fact in current]
        vague = states.count("summarized")
        refused = sum(not each.fits for each in comparison.replay(product).records)
        rows.append(
            Ranked(
                product,
                len(states) - vague - states.count("gone"),
                vague,
                bill.sent,
                bill.cost(scene.settings),
                refused,
            )
        )
    return sorted(rows, key=lambda row: (-row.kept, -row.vague, row.refused, row.cost))
