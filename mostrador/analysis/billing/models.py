"""Real models: their tokenizer, window and prices."""

import datetime
import re
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, lru_cache
from importlib.metadata import version
from typing import NamedTuple

from mostrador.analysis.billing.price_list import Entry, find_entry, vendors_entries, window_of
from mostrador.base import limits
from mostrador.base.errors import InputError
from mostrador.counting import framing
from mostrador.counting.families import family_of
from mostrador.counting.tokenizers import available
from mostrador.scenario import Prices, Settings, Setup

FEATURED = (
    "gpt-5.6-sol", "gpt-5.5", "gpt-5-mini", "gpt-4.1", "gpt-4o", "gpt-4o-mini",
    "claude-opus-5", "claude-sonnet-5", "claude-haiku-4-5", "gemini-3.5-flash",
)  # fmt: skip
PRICED_BY_DEFAULT = "gpt-4o"
# A chat within this many tokens would fit each featured model's window whole.
REAL_WINDOW = 128_000
_NOT_FOR_CHAT = re.compile(
    r"embed|tts|image|banana|audio|voice|realtime|transcribe|ocr|live|moderation|guard|whisper|voxtral|orpheus"
    r"|computer-use|deep-research|decision|robotics|omni|turbo-instruct|^ft:|:free|:extended"
)
# The picker leaves out specialists too. Only these are refused when they are typed.
_NO_CHAT_AT_ALL = re.compile(r"embed|tts|transcribe|whisper|moderation|ocr")
_MILLION = 1_000_000


class Tier(NamedTuple):
    start: int  # It applies to the whole of a request of more than this many tokens.
    prices: Prices
    hour_write: float  # For a million tokens that are cached for an hour.
    search: float  # For one search of the web.


@dataclass(frozen=True)
class Model:
    name: str
    vendor: str
    window: int | None
    tiers: tuple[Tier, ...]
    priced_on: datetime.date

    def tier(self, prompt_tokens: int = 0) -> Tier:
        return [tier for tier in self.tiers if tier.start == 0 or prompt_tokens > tier.start][-1]


def own_tokenizer(model: str) -> str | None:
    """The model's tokenizer, where it is public."""
    return family_of(model).tokenizer


def is_estimate(settings: Settings) -> bool:
    """Whether counts under these settings can differ from the vendor's own."""
    return framing.is_estimate(settings)


@cache
def model_names() -> tuple[str, ...]:
    """The featured models, then the vendors' other chat models that have a window and a price."""
    now = datetime.datetime.now(datetime.UTC)
    listed = (
        entry.info.id
        for entry in vendors_entries()
        if not _NOT_FOR_CHAT.search(entry.info.id) and not entry.info.deprecated
        if window_of(entry) and entry.info.get_prices(now).input_mtok
    )
    return tuple(dict.fromkeys((*FEATURED, *listed)))


def price_list() -> str:
    return f"genai-prices {version('genai-prices')}"


def known_model(name: str, day: datetime.date | None = None) -> Model | None:
    """The model, if the price list has it, at that day's prices or today's. A request or a log can name any."""
    return _known_model(name, day or datetime.datetime.now(datetime.UTC).date())


def find_model(name: str) -> Model:
    """A model by any of its usual names.

    >>> find_model("Claude Sonnet 4.5").name
    'claude-sonnet-4-5'
    >>> find_model("Claude Sonnet").name in FEATURED
    True
    """
    unnumbered = (each for each in FEATURED if re.sub(r"-[\d.-]+$", "", each) == "-".join(name.lower().split()))
    if model := known_model(next(unnumbered, name)):
        return model
    nearest = get_close_matches(name.lower()[:100], model_names(), n=3, cutoff=0)
    raise InputError("error.model", name=name[:100], names=", ".join(nearest))


@lru_cache(maxsize=256)
def _known_model(name: str, today: datetime.date) -> Model | None:
    entry = find_entry(name)
    if not entry:
        return None
    noon = datetime.datetime.combine(today, datetime.time(12), datetime.UTC)
    price = entry.info.get_prices(noon)
    rates = (price.input_mtok, price.output_mtok, price.cache_read_mtok, price.cache_write_mtok)
    starts = sorted({0, *(tier.start for rate in rates for tier in getattr(rate, "tiers", ()))})
    tiers = tuple(_tier(entry, start, noon) for start in starts)
    return Model(entry.info.id, entry.provider.id, window_of(entry), tiers, today)


def _tier(entry: Entry, start: int, when: datetime.datetime) -> Tier:
    """What `genai-prices` charges in a request above this size. Asking once per tier saves seconds on a long chat."""
    from genai_prices import Usage

    size = start + 1

    def per_million(**tokens: int) -> tuple[float, float]:
        usage = Usage(input_tokens=size, output_tokens=_MILLION, **tokens)
        charged = entry.info.calc_price(usage, entry.provider, genai_request_timestamp=when)
        return float(charged.input_price * _MILLION / size), float(charged.output_price)

    fresh, output = per_million()
    read, write = per_million(cache_read_tokens=size)[0], per_million(cache_write_tokens=size)[0]
    hour_write = per_million(cache_write_tokens=size, cache_write_1h_tokens=size)[0]
    search = entry.info.calc_price(Usage(web_searches=1), entry.provider, genai_request_timestamp=when).total_price
    prices = Prices(input=fresh, output=output, cache_read=read, cache_write=write or fresh)
    return Tier(start, prices, hour_write or fresh, float(search))


def with_model(settings: Settings, name: str, *, window: int | None = None) -> Settings:
    """The settings with all that a model decides. `window` is for a model whose own is not in the price list."""
    model = find_model(name)
    if _NO_CHAT_AT_ALL.search(model.name):
        raise InputError("cost.not_for_chat", name=model.name)
    window = model.window or window
    if not window:
        raise InputError("cost.no_window", name=model.name)
    name = name.strip() if model.name in name else model.name  # A dated id stays as it is.
    tokenizer = own_tokenizer(name)
    return with_listed_prices(settings).but(
        model=name,
        tokenizer=tokenizer if tokenizer in available() else Settings().tokenizer,
        window=min(window, limits.MAX_WINDOW),
        carry_reasoning=family_of(name).carries_reasoning,
    )


def with_listed_prices(settings: Settings) -> Settings:
    """The settings without the user's edits to prices and cache rules."""
    return settings.but(prices=None, price_edits={}, cache_rules="", cache_minimum=None, cache_minutes=None)


def setup_with_model(setup: Setup, name: str, *, window: int | None = None) -> Setup:
    """The setup with a model's tokenizer and window. `window` is for a model whose own is not in the price list."""
    settings = with_model(Settings(), name, window=window)
    return setup.but(model=settings.model, tokenizer=settings.tokenizer, window=settings.window)
