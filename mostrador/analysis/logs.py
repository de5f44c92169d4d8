"""Questions about a log: its model and window, its compactions, and what took the room."""

from contextlib import suppress
from heapq import nlargest
from typing import NamedTuple

from mostrador.analysis.billing.models import find_model, with_model
from mostrador.analysis.facts.following import Facts
from mostrador.analysis.facts.picking import instructions_given
from mostrador.analysis.facts.tracking import State
from mostrador.base import limits
from mostrador.base.errors import InputError
from mostrador.counting.layers import Piece
from mostrador.engine.record import Record, Replay
from mostrador.scenario import Compaction, Scenario

# Claude Code works in the first unless it is asked for the second, whatever the model could hold.
_USUAL_WINDOWS = (200_000, 1_000_000)
_MOST_INSTRUCTIONS = 60


def with_logs_model(scenario: Scenario) -> Scenario:
    """The scenario with its log's model and window. An unlogged window is the first that holds every request."""
    log, settings = scenario.observed, scenario.settings
    if not log or not log.agent:
        return scenario
    windows = list(_USUAL_WINDOWS)
    with suppress(InputError):  # A model that the price list does not know still has its sizes in the log.
        model = find_model(log.model)
        settings = with_model(settings, log.model, window=settings.window)
        if model.window and model.vendor != "anthropic":
            windows.insert(0, model.window)
    largest = max((request.prompt_tokens or 0 for request in log.requests), default=0)
    window = log.window or next((window for window in windows if window >= largest), largest)
    window = min(max(window, limits.MIN_WINDOW), limits.MAX_WINDOW)
    observed = log.but(window=window, window_assumed=log.window_assumed or not log.window)
    return scenario.but(observed=observed, settings=settings.but(window=window))


class Compacted(NamedTuple):
    compaction: Compaction
    turn: int
    before: int | None  # The request before it or, failing that, the size that the log gives for it.
    after: Record | None  # The first request after it. None if the log ends there.


def compactions(replay: Replay) -> list[Compacted]:
    """Those of a log's replay."""
    log, requests, found = replay.counted.scenario.observed, replay.steps, []
    for compaction in sorted(log.compactions, key=lambda each: each.at) if log else ():
        done = sum(request.end < compaction.at for request in log.requests) if log else 0
        after = requests[done] if done < len(requests) else None
        before = requests[done - 1].prompt_tokens if done else compaction.before
        found.append(Compacted(compaction, (after or requests[-1]).turn.number, before, after))
    return found


class Fate(NamedTuple):
    text: str
    turn: int
    state: State
    remains: str  # The summary's sentence, if that seems to say it in other words.


def fates(facts: Facts, after: Record) -> list[Fate]:
    """What became of each instruction that was given before the compaction which this request follows."""
    chat, start = after.chat, after.packed.carried[0]
    given = instructions_given(facts.results.counted).items()
    earlier = [(text, turn) for text, turn in given if chat.turns[turn - 1].question < start]
    return [
        Fate(text, turn, facts.tracked(text).state(after), " ".join(facts.tracked(text).remains(after)))
        for text, turn in earlier[:_MOST_INSTRUCTIONS]
    ]


def largest_results(record: Record, most: int = 3) -> list[tuple[Piece, str]]:
    """The tool results that take most of this request, each with the arguments of its call."""
    pieces = list(record.request.pieces())
    arguments = {call.id: call.arguments for piece in pieces for call in piece.message.calls}
    results = (piece for piece in pieces if piece.message.role == "tool")
    return [(each, arguments.get(each.message.call_id, "")) for each in nlargest(most, results, key=lambda p: p.tokens)]
