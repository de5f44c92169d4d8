"""The bill: each turn's tokens by how they are charged, and its cost with the cache on and off."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from mostrador.analysis.billing.cache import RULES, CacheUse, cached_calls, rules_name
from mostrador.analysis.billing.calls import Call
from mostrador.analysis.billing.models import PRICED_BY_DEFAULT, known_model
from mostrador.engine.record import Record, Replay
from mostrador.scenario import Prices, Settings

_NO_PRICES = Prices(input=0, output=0, cache_read=0, cache_write=0)


class Charge(NamedTuple):
    """One turn with all its requests, or a sum of turns. Money is in US dollars, and includes the summarizer."""

    typed: int = 0
    resent: int = 0  # The rest of the prompt: what the product sends on its own.
    cached: int = 0
    fresh: int = 0
    output: int = 0
    summarizer_calls: int = 0
    summarizer_tokens: int = 0
    with_cache: float = 0
    without_cache: float = 0

    @property
    def sent(self) -> int:
        return self.typed + self.resent

    def cost(self, settings: Settings) -> float:
        return self.with_cache if settings.cache else self.without_cache


def priced_model(settings: Settings) -> str:
    return settings.model or PRICED_BY_DEFAULT


def has_prices(settings: Settings) -> bool:
    """Without any, a bill counts tokens and its amounts are zero."""
    return bool(settings.prices or settings.price_edits or known_model(priced_model(settings)))


def prices_for(settings: Settings, prompt_tokens: int = 0) -> Prices:
    """The model's prices, with the write surcharge of the cache rules in force, and then the user's edits."""
    return _price_by_size(settings)(prompt_tokens)


def _price_by_size(settings: Settings) -> Callable[[int], Prices]:
    model, write = known_model(priced_model(settings)), RULES[rules_name(settings)].write
    if settings.prices:
        tiers = [(0, settings.prices)]
    elif model:
        tiers = [(tier.start, tier.prices.but(cache_write=tier.prices.input * write)) for tier in model.tiers]
    else:  # Until the user gives them, the cache's prices follow the one for input.
        fresh = settings.price_edits.get("input", 0)
        tiers = [(0, _NO_PRICES.model_copy(update={"cache_read": fresh, "cache_write": fresh * write}))]
    edits = {str(name): price for name, price in settings.price_edits.items()}
    edited = [(start, prices.but(**edits)) for start, prices in reversed(tiers)]
    return lambda size: next(prices for start, prices in edited if size > start or not start)


def charges(replay: Replay) -> list[Charge]:
    """One for each turn."""
    prices_at, found = _price_by_size(replay.settings), []
    for record, calls in zip(replay.records, cached_calls(replay), strict=True):
        parts = [_for_call(call, use, prices_at(call.prompt), replay.settings) for call, use in calls]
        turn = total([*parts, *_for_summaries(record, prices_at)])
        found.append(with_typed(turn, record))
    return found


def with_typed(turn: Charge, record: Record) -> Charge:
    """The same charge, with the user's own words apart from the rest of what was sent."""
    typed = min(sum(record.chat.framing.text(piece.message.text) for piece in record.turn.typed), turn.sent)
    return turn._replace(typed=typed, resent=turn.sent - typed)


def _for_call(call: Call, use: CacheUse, prices: Prices, settings: Settings) -> Charge:
    output, cached = call.output * prices.output, use.read if settings.cache else 0
    plain = call.prompt - use.read - use.written
    through_cache = use.read * prices.cache_read + use.written * prices.cache_write + plain * prices.input
    return Charge(
        resent=call.prompt,
        cached=cached,
        fresh=call.prompt - cached,
        output=call.output,
        with_cache=(through_cache + output) / 1e6,
        without_cache=(call.prompt * prices.input + output) / 1e6,
    )


def _for_summaries(record: Record, prices_at: Callable[[int], Prices]) -> Iterator[Charge]:
    for fold in record.packed.folds:
        read = sum(piece.tokens for piece in fold.read) + record.chat.framing.priming
        prices = prices_at(read)
        cost = (read * prices.input + fold.tokens * prices.output) / 1e6
        yield Charge(summarizer_calls=1, summarizer_tokens=read + fold.tokens, with_cache=cost, without_cache=cost)


def total(turns: Sequence[Charge]) -> Charge:
    return Charge(*map(sum, zip(*turns, strict=True)))
