"""Questions about a log: its compactions, and what took the room."""

from heapq import nlargest
from typing import NamedTuple

from mostrador.analysis.facts.following import Facts
from mostrador.analysis.facts.picking import instructions_given
from mostrador.analysis.facts.tracking import State
from mostrador.counting.layers import Piece
from mostrador.engine.record import Record, Replay
from mostrador.scenario import Compaction

_MOST_INSTRUCTIONS = 60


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
