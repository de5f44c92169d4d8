"""Which settings a file opens with. The app, `replay` and `compare` all ask here."""

import re
from collections.abc import Callable
from contextlib import suppress

from mostrador.analysis.billing.models import find_model
from mostrador.base import limits
from mostrador.base.errors import InputError
from mostrador.counting.own_model import counted_as
from mostrador.readers import Reading
from mostrador.scenario import OBSERVED, Observed, Scenario, Settings

SET_BY_A_MODEL = ("model", "tokenizer", "carry_reasoning")
# Claude Code gives a model before Claude 5 the first, unless it is asked for the second.
_USUAL_WINDOWS = (200_000, 1_000_000)
_BEFORE_CLAUDE_5 = re.compile(r"claude-(?:[a-z]+-)?[1-4]\b")


def opened(reading: Reading, defaults: Settings, choose: Callable[[Settings], Settings]) -> Scenario:
    """The caller's defaults, then what the file says, then what the user chose.

    A scenario file says all its settings, a request its model, and an agent's log its model and window.
    """
    scenario, log = reading.scenario, reading.scenario.observed
    if reading.format != "scenario":
        settings = defaults.but(thinking_budget=scenario.settings.thinking_budget)
        if model := reading.model or (log.model if log else ""):
            settings = counted_as(settings, model)
        scenario = scenario.but(settings=settings)
        if log:  # A single request with a compaction says itself what it holds.
            scenario = _with_logs_window(scenario, log) if log.agent else scenario.tuned(strategy=OBSERVED)
    return scenario.but(settings=choose(scenario.settings))


def _with_logs_window(scenario: Scenario, log: Observed) -> Scenario:
    """A window that is not logged is the first that holds every request."""
    windows = list(_USUAL_WINDOWS)
    with suppress(InputError):  # A model that the price list does not know still has its sizes in the log.
        if (model := find_model(log.model)).window and not _BEFORE_CLAUDE_5.match(model.name):
            windows.insert(0, model.window)
    largest = max((request.prompt_tokens or 0 for request in log.requests), default=0)
    window = log.window or next((window for window in windows if window >= largest), largest)
    window = min(max(window, limits.MIN_WINDOW), limits.MAX_WINDOW)
    observed = log.but(window=window, window_assumed=log.window_assumed or not log.window)
    return scenario.but(observed=observed, settings=scenario.settings.but(window=window))


def stated_in(settings: Settings) -> tuple[str, ...]:
    """Those of a model's settings that a scenario file or an address would write, since both leave defaults out."""
    return tuple(settings.model_dump(include={*SET_BY_A_MODEL}, exclude_defaults=True))


def fullest_request(scenario: Scenario) -> int | None:
    """Where a log opens. None stands for the last step, as it does in a view."""
    sizes = [each.prompt_tokens or 0 for each in scenario.observed.requests] if scenario.observed else []
    return sizes.index(max(sizes)) + 1 if sizes and max(sizes) > sizes[-1] else None
