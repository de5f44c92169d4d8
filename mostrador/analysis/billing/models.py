"""Real models: their tokenizer, window and prices. `genai-prices` takes a second to import, so it waits."""

import datetime
import re
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, lru_cache
from importlib.metadata import version
from typing import Any

from mostrador.base import limits
from mostrador.base.errors import InputError
from mostrador.counting.tokenizers import available
from mostrador.scenario import Prices, Settings

FEATURED = (
    "gpt-5.6-sol", "gpt-5.5", "gpt-5-mini", "gpt-4.1", "gpt-4o", "gpt-4o-mini",
    "claude-opus-5", "claude-sonnet-5", "claude-haiku-4-5", "gemini-3.5-flash",
)  # fmt: skip
PRICED_BY_DEFAULT = "gpt-4o"
# A chat within this many tokens would fit each featured model's window whole.
REAL_WINDOW = 128_000
_VENDORS = ("openai", "anthropic", "google", "mistral", "deepseek", "x-ai", "groq")
_NOT_FOR_CHAT = re.compile(r"embed|tts|image|audio|realtime|transcribe|ocr|live|moderation|whisper|voxtral|^ft:|:free")


@dataclass(frozen=True)
class Model:
    name: str
    vendor: str
    window: int | None
    tiers: tuple[tuple[int, Prices], ...]  # Each applies to a whole request of more than this many tokens.
    priced_on: datetime.date

    def prices(self, prompt_tokens: int = 0) -> Prices:
        return [prices for start, prices in self.tiers if start == 0 or prompt_tokens > start][-1]


def own_tokenizer(model: str) -> str | None:
    """The model's tokenizer, where it is public."""
    name = model.lower().rpartition("/")[2].removeprefix("ft:")
    for pattern, tokenizer in (
        (r"gpt-(?:3\.5|35|4(?:$|-))", "cl100k_base"),
        (r"(?:chat)?gpt-|o\d|codex", "o200k_base"),
        (r".*llama-?4", "llama4"),
        (r".*llama-?3", "llama3"),
        (r"mi[ns]\w*tral-(?:nemo|small-\d|\d+b-2)|pixtral|devstral", "tekken"),
    ):
        if re.match(pattern, name):
            return tokenizer
    return None


def is_estimate(settings: Settings) -> bool:
    """Only OpenAI's chat framing is known, and a model's count is exact only with its own tokenizer."""
    if settings.model and own_tokenizer(settings.model) != settings.tokenizer:
        return True
    return not settings.tokenizer.endswith("k_base")


def _providers() -> list[Any]:
    from genai_prices.data import providers

    return [provider for vendor in _VENDORS for provider in providers if provider.id == vendor]


@cache
def model_names() -> tuple[str, ...]:
    """The featured models, then the other chat models."""
    known = (model.id for provider in _providers() for model in provider.models if model.context_window)
    return tuple(dict.fromkeys((*FEATURED, *(name for name in known if not _NOT_FOR_CHAT.search(name)))))


def price_list() -> str:
    return f"genai-prices {version('genai-prices')}"


def find_model(name: str) -> Model:
    return _find_model(name, datetime.datetime.now(datetime.UTC).date())


@lru_cache(maxsize=256)
def _find_model(name: str, today: datetime.date) -> Model:
    for provider in _providers():
        if info := provider.find_model(name.lower().removeprefix(f"{provider.id}/")):
            price = info.get_prices(datetime.datetime.combine(today, datetime.time(12), datetime.UTC))
            rates = (price.input_mtok, price.output_mtok, price.cache_read_mtok, price.cache_write_mtok)
            starts = sorted({0, *(tier.start for rate in rates for tier in getattr(rate, "tiers", ()))})
            tiers = tuple((start, _prices(rates, start)) for start in starts)
            return Model(info.id, provider.id, info.context_window, tiers, today)
    nearest = get_close_matches(name.lower()[:100], model_names(), n=3, cutoff=0)
    raise InputError("error.model", name=name[:100], names=", ".join(nearest))


def _prices(rates: tuple[Any, ...], start: int) -> Prices:
    def at(rate: Any) -> float | None:
        if hasattr(rate, "tiers"):
            rate = [rate.base, *(tier.price for tier in rate.tiers if tier.start <= start)][-1]
        return None if rate is None else float(rate)

    fresh, output, read, write = map(at, rates)
    fresh = fresh or 0
    return Prices(
        input=fresh,
        output=output or 0,
        cache_read=fresh if read is None else read,
        cache_write=write or fresh,
    )


def with_model(settings: Settings, name: str) -> Settings:
    """The settings with a model's tokenizer, framing, window and prices."""
    model = find_model(name)
    tokenizer = own_tokenizer(name)
    return settings.but(
        model=name,
        tokenizer=tokenizer if tokenizer in available() else Settings().tokenizer,
        window=min(model.window or settings.window, limits.MAX_WINDOW),
        prices=None,
    )
