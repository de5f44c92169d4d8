"""`mostrador whatif`."""

import json
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable

from mostrador.analysis.billing.bill import priced_model
from mostrador.analysis.whatif import compare_sizes, outcome
from mostrador.base import limits
from mostrador.base.errors import InputError
from mostrador.cli.inputs import settings_from
from mostrador.engine.products import OWN, THREE
from mostrador.scenario import OBSERVED, Settings
from mostrador.scenario.sizes import MOST_TURNS, Sizes

_IN_TOKENS = {
    "question": (Sizes().question, "each question"),
    "answer": (Sizes().answer, "each answer"),
    "system": (0, "the system prompt"),
    "tools": (0, "the tool definitions"),
    "results": (0, "a tool call and its result, in every turn"),
    "memories": (0, "what memory holds from earlier chats"),
    "document": (0, "a document: sent whole, or searched if an option of retrieval is given"),
}


def _between(low: int, high: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.isdecimal() or not low <= int(text) <= high:
            raise ArgumentTypeError(f"give a whole number from {low} to {high}")
        return int(text)

    return number


def add_arguments(parser: ArgumentParser) -> None:
    turns = Sizes().turns
    parser.add_argument("--turns", type=_between(1, MOST_TURNS), default=turns, metavar="N", help=f"default {turns}")
    for name, (default, what) in _IN_TOKENS.items():
        tokens = _between(0, limits.MAX_WINDOW)
        parser.add_argument(
            f"--{name}", type=tokens, default=default, metavar="TOKENS", help=f"{what} (default {default})"
        )


def run(options: Namespace) -> str:
    """when a chat of these sizes is full, and what it costs; a message's size includes its framing"""
    settings = settings_from(options, Settings().capped())
    if settings.strategy == OBSERVED:
        raise InputError("observed.no_log")
    searched = bool(options.passages or options.passage_tokens) if options.retrieval is None else options.retrieval
    sizes = Sizes(turns=options.turns, searched=searched, **{name: getattr(options, name) for name in _IN_TOKENS})
    results = compare_sizes(sizes, settings.but(retrieval=searched))
    products = {name: outcome(results, name) for name in (*THREE, *[OWN] * bool(options.strategy))}
    written = {name: each._asdict() | {"cost": each.cost and round(each.cost, 8)} for name, each in products.items()}
    return json.dumps({"products": written, "window": settings.window, "priced_as": priced_model(settings)}, indent=2)
