"""The bill: each turn's tokens by how they are charged, and its cost with the cache on and off."""

from collections.abc import Sequence
from typing import NamedTuple

from mostrador.analysis.billing.cache import RULES, cache_uses, rules_name
from mostrador.analysis.billing.models import PRICED_BY_DEFAULT, find_model
from mostrador.engine.record import Record, Replay
from mostrador.scenario import Prices, Settings


class Charge(NamedTuple):
    """One turn, or a sum of turns. Money is in US dollars, and includes the summarizer's calls."""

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


def prices_for(settings: Settings, prompt_tokens: int = 0) -> Prices:
    """The user's prices, or the model's with the write surcharge of the cache rules in force."""
    if settings.prices:
        return settings.prices
    prices = find_model(priced_model(settings)).prices(prompt_tokens)
    return prices.model_copy(update={"cache_write": prices.input * RULES[rules_name(settings)].write})


def _output_tokens(record: Record, settings: Settings) -> int:
    """The real answer and its reasoning, as far as their room goes. With no answer known, nothing."""
    return min((record.answer_tokens or 0) + record.turn.answer_reasoning, settings.reply + settings.reasoning)


def charges(replay: Replay) -> list[Charge]:
    settings, found = replay.settings, []
    for record, use in zip(replay.records, cache_uses(replay), strict=True):
        summarizing, folded_tokens = 0.0, 0
        for fold in record.packed.folds:
            read = sum(piece.tokens for piece in fold.read) + record.chat.framing.priming
            prices = prices_for(settings, read)
            summarizing += read * prices.input + fold.tokens * prices.output
            folded_tokens += read + fold.tokens
        prompt, output = (record.prompt_tokens, _output_tokens(record, settings)) if record.sent else (0, 0)
        typed = min(record.chat.framing.text(record.turn.asked.message.text), prompt) if record.turn.asked else 0
        prices = prices_for(settings, prompt)
        rest = output * prices.output + summarizing
        through_cache = (
            use.read * prices.cache_read
            + use.written * prices.cache_write
            + (prompt - use.read - use.written) * prices.input
        )
        cached = use.read if settings.cache else 0
        found.append(
            Charge(
                typed=typed,
                resent=prompt - typed,
                cached=cached,
                fresh=prompt - cached,
                output=output,
                summarizer_calls=len(record.packed.folds),
                summarizer_tokens=folded_tokens,
                with_cache=(through_cache + rest) / 1e6,
                without_cache=(prompt * prices.input + rest) / 1e6,
            )
        )
    return found


def total(turns: Sequence[Charge]) -> Charge:
    return Charge(*map(sum, zip(*turns, strict=True)))
