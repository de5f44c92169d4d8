"""Would a real assistant forget it? When each usual window loses a fact, if it drops the oldest turns."""

from bisect import bisect_left
from functools import partial
from math import ceil
from typing import NamedTuple

from mostrador.analysis.billing.models import REAL_WINDOW
from mostrador.analysis.facts.tracking import TrackedFact
from mostrador.engine.counted_scenario import CountedScenario
from mostrador.engine.products import product_settings
from mostrador.engine.record import Record
from mostrador.engine.replay import replay_with
from mostrador.scenario import Settings

LADDER = (2048, 4096, 8192, 32_000, 128_000, 200_000, 1_000_000)
SMALLEST_REAL = 32_000  # The smaller ones teach, or are those of a model run at home.


class Rung(NamedTuple):
    window: int
    lost_at: int
    projected: bool  # The window still holds the fact, and `lost_at` is when it would not, at the chat's pace so far.


class RealWindows(NamedTuple):
    rungs: list[Rung]
    judged: Rung  # The chosen window's if that is a real one, and otherwise that of a usual real one.


def roughly(number: int) -> int:
    """To two significant figures, for an estimate."""
    return int(float(f"{number:.2g}"))


def _truncating(counted: CountedScenario, settings: Settings, window: int, turn: int) -> Record:
    own = product_settings("truncates", settings).but(window=window, large_steps=False)
    return replay_with(counted, own, only=turn).at(turn)


def window_needed(counted: CountedScenario, settings: Settings, said_at: int, turn: int) -> int:
    """The smallest window in which a turn's request reaches back to an earlier turn of its chat."""
    record = _truncating(counted, settings, LADDER[-1], turn)
    chat = record.chat
    return record.total + record.left_off_tokens - chat.tokens(0, chat.turns[said_at - chat.turns[0].number].start)


def real_windows(tracked: TrackedFact, settings: Settings, now: Record) -> RealWindows | None:
    """None for a fact that this chat has not said, since no window's size then matters."""
    turn, truncating = now.turn.number, partial(_truncating, tracked.counted, settings)

    def loses(window: int, number: int) -> bool:
        return tracked.state(truncating(window, number)) != "verbatim"

    record = truncating(LADDER[-1], turn)
    chat, positions = record.chat, tracked.in_chat(record)
    if not positions or any(map(tracked.is_in, chat.pinned)):
        return None
    said = chat.turns[chat.pieces[positions[-1]].turn - chat.turns[0].number]
    needed = window_needed(tracked.counted, settings, said.number, turn)
    pace = max(chat.tokens(0, record.turn.end) / (chat.turns_before(record.turn) + 1), 1)
    rungs = []
    real = settings.window if settings.window >= SMALLEST_REAL else REAL_WINDOW
    for window in sorted({*LADDER, real}):
        if not loses(window, turn):
            rungs.append(Rung(window, turn + max(ceil((window - needed + 1) / pace), 1), projected=True))
        else:
            # What a request needs to reach back to the fact only grows, so the turns that hold it come first.
            since = range(said.number, turn + 1)
            lost = bisect_left(since, True, key=partial(loses, window))
            rungs.append(Rung(window, since[lost], projected=False))
    judged = next(rung for rung in rungs if rung.window == real)
    return RealWindows(rungs, judged)
