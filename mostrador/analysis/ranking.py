"""Every strategy on one scenario, best first."""

from typing import NamedTuple

from mostrador.analysis.billing.bill import has_prices, total
from mostrador.analysis.facts.following import Facts
from mostrador.engine.products import THREE
from mostrador.engine.record import Record
from mostrador.strategies import STRATEGIES


class Ranked(NamedTuple):
    product: str
    kept: int  # Tracked facts that are on the counter word for word at this turn, and not out of date.
    vague: int
    sent: int
    cost: float | None  # None for a model with no price.
    refused: int  # Turns that do not fit, with their reply.

    @property
    def order(self) -> tuple[int, int, int, float]:
        """The less, the better. Rows with the same order are tied. Without prices, tokens sent stand for the cost."""
        return -self.kept, -self.vague, self.refused, self.sent if self.cost is None else round(self.cost, 10)


def rank_strategies(facts: Facts, now: Record) -> list[Ranked]:
    """Every strategy, and the product that remembers: by facts kept, then vague ones, turns that fit, and cost."""
    results, turn, rows = facts.results, now.turn.number, []
    current = [f for f in facts.followed if facts.tracked(f.text).said_by(turn) and not facts.replaced_by(f, turn)]
    for product in (*STRATEGIES, list(THREE)[-1]):
        record, bill = results.replay(product).at(turn), total(results.charges(product))
        states = [facts.tracked(fact.text).state(record) for fact in current]
        vague = states.count("summarized")
        refused = sum(not each.fits for each in results.replay(product).records)
        rows.append(
            Ranked(
                product,
                len(states) - vague - states.count("gone"),
                vague,
                bill.sent,
                bill.cost(results.settings) if has_prices(results.settings) else None,
                refused,
            )
        )
    return sorted(rows, key=lambda row: row.order)
