"""The rules of each family of models, read from families.toml. A name that no price list knows still has a family."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from re import search
from typing import Any, Literal

from mostrador.counting.images import ImageRule
from mostrador.scenario import Value


class MeasuredError(Value):
    """How a family's counts compare with recorded requests that were not used to fit it."""

    requests: int
    close: int  # Those within 15% or 12 tokens.
    median_percent: float


class Family(Value):
    """One model's rules. The defaults are those of a model that nothing is known about."""

    name: str = ""
    tokenizer: str | None = None  # The model's own, where it is public.
    input_limits: tuple[tuple[int, int], ...] = ()  # The largest window, and how much of it the prompt may take.
    carries_reasoning: bool = False  # Whether reasoning stays in later turns.
    cache_rules: Literal["openai", "openai-5.6", "anthropic", "gemini", "none"] = "none"
    cache_minimum: int = 0  # The shortest prefix that is cached.
    cache_minutes: int = 0

    exact: bool = False  # Whether text alone is counted as the vendor counts it, given the model's own tokenizer.
    form: Literal["openai", "json"] = "openai"  # OpenAI counts roles and writes tools as TypeScript.
    ratio: float = 1  # The tokens of a tokenizer that is not public, for each one of o200k_base.
    per_message: int = 3
    priming: int = 3  # Once in each request.
    thinking_prompt: int = 0  # Once more, if the request sets a thinking budget.
    per_call: int = 3  # For a tool call, and again for its result.
    tool_prompt: int = 9  # Once in a request with tools.
    forced_tool_prompt: int = 0  # What that grows by when a tool must be called.
    completions_tool_prompt: int = 0  # What it grows by outside the Responses API.
    per_tool: int = 0
    definition_ratio: float = 1  # The tokens of a definition as the vendor writes it, for each one of our JSON.
    schema_prompt: int | None = None  # Beside the reply's schema itself. None leaves the schema uncounted.
    images: ImageRule | None = None  # None leaves pictures uncounted.

    @property
    def error(self) -> MeasuredError | None:
        measured = _data().get("error", {}).get(self.name)
        return MeasuredError(**measured) if measured else None

    def input_limit(self, window: int) -> int | None:
        """The most prompt tokens that the model accepts, where that is less than its window.

        >>> family_of("gpt-5-mini").input_limit(400_000)
        272000
        >>> family_of("gpt-5.5").input_limit(1_000_000)
        922000
        """
        return next((limit for most, limit in self.input_limits if limit < window <= most), None)


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads(files("mostrador.counting").joinpath("families.toml").read_text(encoding="utf-8"))


@lru_cache(maxsize=256)
def family_of(model: str) -> Family:
    """The rules for a model's name, as a vendor, a router or a person writes it.

    >>> family_of("anthropic/claude-haiku-4-5").cache_minimum
    4096
    """
    name = model.strip().lower().rpartition("/")[2].removeprefix("ft:")
    fields: dict[str, Any] = {}
    for rule in _data()["rule"]:
        if search(rule["match"], name):
            fields |= {key: value for key, value in rule.items() if key not in ("match", "source")}
    return Family(**fields)
