"""From the command line's file and options to a scenario."""

import sys
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path

from mostrador.analysis.billing.models import with_model
from mostrador.analysis.opening import opened
from mostrador.base import limits
from mostrador.base.errors import InputError
from mostrador.counting.own_model import uncounted
from mostrador.readers import open_source, read_document
from mostrador.scenario import OBSERVED, Settings, View
from mostrador.sharing.snapshot import Snapshot
from mostrador.strategies import STRATEGIES, checked_name
from mostrador.views.findings import notes

_SETTINGS = (
    "tokenizer",
    "strategy",
    "memory",
    "retrieval",
    "window",
    "reply",
    "reasoning",
    "carry_reasoning",
    "passages",
    "passage_tokens",
)
_SIMULATED = ("window", "memory", "retrieval", "reply", "reasoning")


def add_reading_options(add: Callable[..., object]) -> None:
    add("--conversation", type=int, help="which one of an export, from 1")
    add("--user", default="", metavar="NAME", help="the name that opens the user's messages, where it is not clear")
    add("--paragraphs", action="store_true", help="read each paragraph of a text with no speakers as a turn")


def file_bytes(name: str) -> bytes:
    """One byte past the limit is enough for the readers to refuse it."""
    try:
        if name == "-":
            return sys.stdin.buffer.read(limits.UPLOAD_BYTES + 1)
        with Path(name).open("rb") as file:
            return file.read(limits.UPLOAD_BYTES + 1)
    except OSError as error:
        raise InputError("cli.unreadable", name=name, why=error.strerror) from None


def settings_from(options: Namespace, settings: Settings) -> Settings:
    if options.model:
        only_counts = "chat" in options  # `count` uses no window, so a model that lists none will do.
        window = options.window or (settings.window if only_counts else None)
        settings = with_model(settings, options.model, window=window)
    given = {name: value for name in _SETTINGS if (value := getattr(options, name)) is not None}
    known = sorted(
        {name for strategy in STRATEGIES.values() if strategy.framework for name in strategy.framework.options}
    )
    chosen: dict[str, object] = {**settings.options}
    for option in options.option:
        name, equals, value = option.replace("-", "_").partition("=")
        if name not in known:
            raise InputError("cli.option", name=name, names=", ".join(known))
        chosen[name] = value if equals else 1
    settings = settings.but(**given, options=chosen)
    checked_name(settings.strategy)
    return settings


def snapshot_from(options: Namespace, data: bytes | None = None) -> Snapshot:
    """The file's scenario with the options, and the view that a scenario file holds."""
    source = open_source(file_bytes(options.file) if data is None else data, name=Path(options.file).name)
    numbers = None if options.conversation is None else [options.conversation]
    reading = source.read(numbers, plain="paragraphs" if options.paragraphs else "message", user=options.user)
    # A log is shown as it happened, unless an option asks for a simulation.
    is_simulated = options.model or options.document or any(getattr(options, name) for name in _SIMULATED)
    defaults = Settings(strategy=OBSERVED) if reading.scenario.observed and not is_simulated else Settings()
    scenario = opened(reading, defaults.capped(), partial(settings_from, options))
    documents = [read_document(Path(name).name, file_bytes(name)) for name in options.document]
    scenario = scenario.but(documents=[*scenario.documents, *documents])
    left_out = uncounted(reading, scenario.settings.model)
    options.notes += map(str, notes.on_reading(reading.guesses, left_out, reading.problems))
    if not options.user and (names := [line.name for line in source.possible_speakers]):
        options.notes.append(f"Lines open with these names: {', '.join(names)}. If one is the user, pass it as --user.")
    if options.conversation is None and len(source.listing) > 1:
        options.notes.append(f"The file has {len(source.listing)} conversations. Pick another with --conversation.")
    return Snapshot(scenario.within_limits(), reading.view or View())
