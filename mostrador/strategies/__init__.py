"""What happens to history that does not fit. A new strategy is one file, and one line here."""

from importlib import import_module

from mostrador.base.errors import InputError
from mostrador.scenario import OBSERVED
from mostrador.strategies.base import Strategy
from mostrador.strategies.quirks import Framework

_MODULES = (
    "truncate",
    "summarize",
    "select",
    "reject",
    "frameworks.langchain_trim",
    "frameworks.langchain_summary",
    "frameworks.llamaindex",
    "frameworks.ollama",
    "frameworks.letta",
    "frameworks.clear_tools",
    "frameworks.middle_out",
)

STRATEGIES: dict[str, Strategy] = {
    strategy.name: strategy for strategy in (import_module(f"{__name__}.{name}").STRATEGY for name in _MODULES)
}


def get_strategy(name: str) -> Strategy:
    if name not in STRATEGIES:
        raise InputError("error.strategy", name=name, names=", ".join(STRATEGIES))
    return STRATEGIES[name]


def checked_name(name: str) -> str:
    """What the `strategy` setting may be: a strategy's name, or the word for showing a log as it is."""
    return name if name == OBSERVED else get_strategy(name).name


def framework_of(name: str) -> Framework | None:
    return STRATEGIES[name].framework if name in STRATEGIES else None
