"""How tokenizers differ: on one text, across languages, and in what they do to the conversation."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from mostrador.counting.tokenizers import get_tokenizer
from mostrador.sharing.shown import studied_own_text
from mostrador.views.report import Report

PAGE_CHARS = 1800  # A standard manuscript page. Characters, because not every language has spaces.


@cache
def samples() -> dict[str, str]:
    """One passage in ten languages, then some code and a list of names."""
    return tomllib.loads((files(__package__) / "samples.toml").read_text(encoding="utf-8"))


@lru_cache(maxsize=64)
def sample_counts(tokenizer: str) -> dict[str, int]:
    return {name: get_tokenizer(tokenizer).count(text) for name, text in samples().items()}


def studied_text(report: Report) -> str:
    """The Tokens page's own text, or else the user's conversation. An example gives way to a sample of odd cuts."""
    return studied_own_text(report.scenario, report.view) or report.tr("tokens.sample")


class Measure(NamedTuple):
    tokenizer: str
    tokens: int
    per_word: float


def measures(report: Report) -> list[Measure]:
    text = studied_text(report)
    words = max(len(text.split()), 1)
    counts = report.results.once(
        ("measures", text, *compared(report)),
        lambda: {name: get_tokenizer(name).count(text) for name in compared(report)},
        lasting=True,
    )
    return [Measure(name, count, count / words) for name, count in counts.items()]


def compared(report: Report) -> tuple[str, ...]:
    own, others = report.settings.tokenizer, report.view.compare
    return others if own in others else (own, *others)


class Pages(NamedTuple):
    fewest: float
    fewest_in: str
    most: float
    most_in: str
    own: float | None


def pages_held(window: int, tokenizer: str) -> dict[str, float]:
    """By sample."""
    return {name: window * len(samples()[name]) / n / PAGE_CHARS for name, n in sample_counts(tokenizer).items()}


def pages(report: Report) -> Pages:
    """How many pages the window holds: from the costliest sample to the cheapest, and for the user's own text."""
    window = report.settings.window
    held = pages_held(window, report.settings.tokenizer)
    fewest, most = min(held, key=held.__getitem__), max(held, key=held.__getitem__)
    said = [message.text for chat in report.scenario.all_chats for message in chat.messages]
    texts = [report.view.text] if report.view.text else said
    tokens = sum(map(report.results.count, texts))
    own = window * sum(map(len, texts)) / tokens / PAGE_CHARS if tokens else None
    return Pages(held[fewest], fewest, held[most], most, own)
