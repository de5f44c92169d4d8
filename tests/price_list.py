"""The price list of every test. The real one changes with each release of genai-prices, and with the date.

The figures are those of genai-prices 0.4.2 (MIT) for December 2026. `python -m tests.price_list MODULE ...` runs a
module with this list, for a test that needs a process of its own.
"""

import runpy
import sys
from decimal import Decimal

from genai_prices.data_snapshot import DataSnapshot, set_custom_snapshot
from genai_prices.types import ClauseStartsWith, ModelInfo, ModelPrice, Provider, Tier, TieredPrices

# The window, then dollars per million tokens of input, output, cache reads and cache writes.
# A triple is a price, the size of request past which it changes, and the price from there on.
LISTED = {
    "openai": {
        "gpt-5.6-sol": (1_050_000, (5, 272_000, 10), (30, 272_000, 45), (0.5, 272_000, 1), (6.25, 272_000, 12.5)),
        "gpt-5.5": (1_000_000, (5, 272_000, 10), (30, 272_000, 45), (0.5, 272_000, 1)),
        "gpt-5-mini": (400_000, 0.25, 2, 0.025),
        "gpt-5": (400_000, 1.25, 10, 0.125),
        "o3-mini": (200_000, 1.1, 4.4, 0.55),
        "gpt-4.5-preview": (None, 75, 150, 37.5),
        "gpt-4.1-mini": (1_000_000, 0.4, 1.6, 0.1),
        "gpt-4.1": (1_000_000, 2, 8, 0.5),
        "gpt-4o-mini": (128_000, 0.15, 0.6, 0.075),
        "gpt-4o": (128_000, 2.5, 10, 1.25),
        "gpt-4": (8192, 30, 60),
        "gpt-3.5-turbo": (16_385, 0.5, 1.5),
        "ft:gpt-4o-mini": (None, 0.3, 1.2),
        "text-embedding-3-small": (8192, 0.02),
    },
    "anthropic": {
        "claude-opus-5": (1_000_000, 5, 25, 0.5, 6.25),
        "claude-sonnet-5": (1_000_000, 2, 10, 0.2, 2.5),
        "claude-sonnet-4-5": (200_000, (3, 200_000, 6), (15, 200_000, 22.5), (0.3, 200_000, 0.6), (3.75, 200_000, 7.5)),
        "claude-haiku-4-5": (200_000, 1, 5, 0.1, 1.25),
    },
    "google": {
        "gemini-3.5-flash": (1_000_000, 1.5, 9, 0.15),
        "gemini-2.5-pro": (None, 0.75, 3.75, 0.075),
        "gemini-2.5-flash": (1_048_576, 0.3, 2.5, 0.03),
    },
    "mistral": {
        "mistral-large-2512": (262_144, 0.5, 1.5, 0.05),
        "mistral-large": (None, 2, 6),
        "mistral-tiny": (None, 0.25, 0.25),
        "codestral": (256_000, 0.3, 0.9),
    },
    "deepseek": {"deepseek-chat": (64_000, 0.14, 0.28, 0.0028), "deepseek-r1": (64_000, 0.55, 2.19, 0.14)},
    "x-ai": {"grok-4.3": (1_000_000, (1.25, 199_999, 2.5), (2.5, 199_999, 5), (0.2, 199_999, 0.4))},
    "groq": {"llama-3.1-8b-instant": (None, 0.05, 0.08), "deepseek-r1-distill-llama-70b": (131_072, 0.75, 0.99)},
    # A reseller, which gives the windows that some vendors' own entries lack.
    "openrouter": {
        "google/gemini-2.5-pro": (1_048_576,),
        "meta-llama/llama-3.1-8b-instruct": (131_072,),
        "mistralai/mistral-large": (128_000,),
    },
}


def price(figure):
    if not isinstance(figure, tuple):
        return Decimal(str(figure))
    base, start, higher = figure
    return TieredPrices(price(base), [Tier(start, price(higher))])


def model(name, window, *figures):
    kinds = ("input_mtok", "output_mtok", "cache_read_mtok", "cache_write_mtok")
    prices = ModelPrice(**dict(zip(kinds, map(price, figures), strict=False)))
    return ModelInfo(name, ClauseStartsWith(name), context_window=window, prices=prices)


def install():
    providers = [
        Provider(vendor, vendor, vendor, models=[model(name, *figures) for name, figures in models.items()])
        for vendor, models in LISTED.items()
    ]
    set_custom_snapshot(DataSnapshot(providers, from_auto_update=False))


if __name__ == "__main__":
    install()
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
