"""The bill of a log, from what it logged: each call at its own model's prices on its own day. Nothing is simulated."""

from collections import defaultdict
from typing import NamedTuple

from mostrador.analysis.billing.bill import Charge, prices_for, total, with_typed
from mostrador.analysis.billing.models import Tier, known_model
from mostrador.base.interruption import checkpoint
from mostrador.engine.record import Replay
from mostrador.scenario import Observed, Settings, Usage

KINDS = ("fresh", "cached", "written", "written_hour", "output", "searches")  # The figures of `Usage`.


class Line(NamedTuple):
    model: str
    kind: str
    amount: int
    dollars: float


class LoggedBill(NamedTuple):
    requests: list[Charge]  # Each with the calls beside it.
    turns: list[Charge]
    lines: list[Line]
    unpriced: list[str]  # The models that the price list lacks. Their calls count for nothing.
    own_total: float | None  # The agent's, which also covers calls that it does not log. The charges add up to it.

    @property
    def listed(self) -> float:
        return sum(line.dollars for line in self.lines)

    @property
    def dollars(self) -> float:
        return self.own_total or self.listed

    @property
    def is_whole(self) -> bool:
        return bool(self.own_total) or not self.unpriced


def logged_bill(replay: Replay) -> LoggedBill | None:
    """None for a simulation, and for a log that gives no more than sizes."""
    log, settings = replay.counted.scenario.observed, replay.settings
    if not (replay.is_log and log and any(request.usage for request in log.requests)):
        return None
    lines: dict[tuple[str, str], Line] = {}
    requests, unpriced = [], []
    for request in log.requests:
        checkpoint()
        calls = []
        for usage in filter(None, (request.usage, *request.beside)):
            model, tier = usage.model or log.model, _tier(usage.model or log.model, usage, settings)
            unpriced += [] if tier else [model or "?"]
            costs = _costs(usage, tier)
            for kind, dollars in costs.items():
                so_far = lines.get((model, kind), Line(model, kind, 0, 0))
                lines[model, kind] = Line(model, kind, so_far.amount + getattr(usage, kind), so_far.dollars + dollars)
            calls.append(_charge(usage, tier, costs))
        requests.append(total(calls))
    own_total = None if settings.prices or settings.price_edits else log.own_cost
    if own_total:
        requests = _adding_up(requests, own_total, log)
    by_turn = defaultdict(list)
    for step, charge in zip(replay.steps, requests, strict=True):
        by_turn[step.turn.number].append(charge)
    turns = [with_typed(total(by_turn[record.turn.number]), record) for record in replay.records]
    used = [line for line in lines.values() if line.amount]
    return LoggedBill(requests, turns, used, list(dict.fromkeys(unpriced)), own_total)


def _tier(name: str, usage: Usage, settings: Settings) -> Tier | None:
    """The user's own prices stand for those of the chosen model, and of any that is not listed."""
    model = known_model(name, usage.date)
    is_chosen = not model or model.name == getattr(known_model(settings.model), "name", None)
    listed = model.tier(usage.prompt) if model else None
    if not (is_chosen and (settings.prices or settings.price_edits)):
        return listed
    own = prices_for(settings, usage.prompt)
    is_listed = listed and not settings.prices and "cache_write" not in settings.price_edits
    return listed._replace(prices=own) if listed and is_listed else Tier(0, own, own.cache_write, 0)


def _costs(usage: Usage, tier: Tier | None) -> dict[str, float]:
    if not tier:
        return dict.fromkeys(KINDS, 0)
    prices = tier.prices
    return {
        "fresh": usage.fresh * prices.input / 1e6,
        "cached": usage.cached * prices.cache_read / 1e6,
        "written": usage.written * prices.cache_write / 1e6,
        "written_hour": usage.written_hour * tier.hour_write / 1e6,
        "output": usage.output * prices.output / 1e6,
        "searches": usage.searches * tier.search,
    }


def _charge(usage: Usage, tier: Tier | None, costs: dict[str, float]) -> Charge:
    plain = usage.prompt * tier.prices.input / 1e6 if tier else 0
    return Charge(
        resent=usage.prompt,
        cached=usage.cached,
        fresh=usage.prompt - usage.cached,
        output=usage.output,
        with_cache=sum(costs.values()),
        without_cache=plain + costs["output"] + costs["searches"],
    )


def _adding_up(requests: list[Charge], own_total: float, log: Observed) -> list[Charge]:
    """What the agent's total has beyond our sum is mostly its summaries, so it goes with the last compaction."""
    ours = total(requests).with_cache
    if own_total < ours:
        return [each._replace(with_cache=each.with_cache * own_total / ours) for each in requests]
    at = min(max(map(log.requests_before, log.compactions), default=len(requests)), len(requests) - 1)
    rest = Charge(with_cache=own_total - ours, without_cache=own_total - ours)
    return [total([each, rest]) if number == at else each for number, each in enumerate(requests)]
