"""Finding a model in `genai-prices` by the name that someone typed. It takes a second to import, so it waits."""

import re
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from genai_prices.types import ModelInfo, Provider

_VENDORS = ("openai", "anthropic", "google", "mistral", "deepseek", "x-ai", "groq")
# Hosts add these to a model's name, and people leave them out.
_OPTIONAL_WORDS = {"instruct", "instant", "versatile", "it", "latest", "meta"}
_PARAMETERS = re.compile(r"\d+b\b")


class Entry(NamedTuple):
    provider: "Provider"
    info: "ModelInfo"


def _plain(name: str) -> str:
    """A name without its host, its quantization or its spaces.

    >>> _plain("us.anthropic.claude-haiku-4-5"), _plain("Sonnet 4.5"), _plain("llama3.1:8b-instruct-q4_K_M")
    ('claude-haiku-4-5', 'claude-sonnet-4.5', 'llama3.1:8b-instruct')
    """
    name = "-".join(name.lower().split()).rpartition("/")[2].replace("@", "-")
    name = re.sub(r"^(?:[a-z]+\.)?anthropic\.|-(?:q\d\w*|fp16)$|:latest$", "", name)
    return re.sub(r"^(?=sonnet|opus|haiku|fable)", "claude-", name)


def _words(name: str) -> tuple[str, ...]:
    """What all spellings of a name share.

    >>> _words("llama3.1:8b") == _words("meta-llama/Llama-3.1-8B-Instruct")
    True
    """
    return tuple(word for word in re.findall(r"[a-z]+|\d+", _plain(name)) if word not in _OPTIONAL_WORDS)


def _is_vendors_own(entry: Entry) -> bool:
    """Google also resells other makers' models, often without their window."""
    return entry.provider.id in _VENDORS and (entry.provider.id != "google" or entry.info.id.startswith("gem"))


@cache
def _entries() -> tuple[Entry, ...]:
    from genai_prices.data_snapshot import get_snapshot

    providers = get_snapshot().providers
    ranked = sorted(providers, key=lambda each: _VENDORS.index(each.id) if each.id in _VENDORS else len(_VENDORS))
    entries = (Entry(provider, info) for provider in ranked for info in provider.models)
    return tuple(sorted(entries, key=lambda entry: not _is_vendors_own(entry)))


@cache
def vendors_entries() -> tuple[Entry, ...]:
    return tuple(filter(_is_vendors_own, _entries()))


@cache
def _by_words() -> dict[tuple[str, ...], list[Entry]]:
    found: dict[tuple[str, ...], list[Entry]] = {}
    for entry in _entries():
        found.setdefault(_words(entry.info.id), []).append(entry)
    return found


def find_entry(name: str) -> Entry | None:
    """A vendor's entry by its id, by another spelling or by the list's own patterns. Failing those, any host's."""
    plain, spelled_alike = _plain(name), _by_words().get(_words(name), [])
    own = list(filter(_is_vendors_own, spelled_alike))
    for wanted in (name.strip().lower(), plain):
        if exact := next((entry for entry in own if entry.info.id == wanted), None):
            return exact
    for provider in {entry.provider.id: entry.provider for entry in vendors_entries()}.values():
        info = provider.find_model(plain)
        # A pattern for `deepseek-r1` also matches the small models that were distilled from it.
        same_size = info and _PARAMETERS.findall(plain) in ([], _PARAMETERS.findall(info.id))
        if info and same_size and _is_vendors_own(Entry(provider, info)):
            return Entry(provider, info)
    return next(iter(own or spelled_alike), None)


def window_of(entry: Entry) -> int | None:
    """The entry's own window, or else the largest that any host gives the model, since hosts only ever shorten it."""
    base = entry.info.id.removeprefix("ft:")  # A fine-tuned model has the window of the one it was made from.
    others = (each.info.context_window or 0 for each in _by_words().get(_words(base), ()))
    return entry.info.context_window or max(others, default=0) or None
