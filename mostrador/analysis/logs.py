"""Questions about a log: its compactions, and what took the room."""

from heapq import nlargest
from itertools import chain, islice
from typing import NamedTuple

from mostrador.analysis.facts.following import Facts
from mostrador.analysis.facts.picking import standing_instructions
from mostrador.analysis.facts.tracking import Status
from mostrador.counting.layers import Piece
from mostrador.engine.record import Record, Replay
from mostrador.language.matching import overlap
from mostrador.scenario import Compaction, Fact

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
    status: Status
    closest: str  # The summary's sentence that is most like it.


def fates(facts: Facts, after: Record) -> list[Fate]:
    """What the compaction before this request left of each sure instruction, and of what the user pointed at."""
    rules = (Fact(text=each.text) for each in standing_instructions(facts.counted))
    others = (rule for rule in rules if not any(overlap(rule.text, fact.text) for fact in facts.followed))
    found = []
    for fact in islice(chain(facts.followed, others), _MOST_INSTRUCTIONS):
        tracked, status = facts.tracked(fact.text), facts.status(fact, after)
        if status and tracked.origin and tracked.origin.position < after.packed.carried[0]:
            found.append(Fate(fact.text, tracked.origin.turn, status, tracked.closest_sentence(after.summary).text))
    return sorted(found, key=lambda fate: fate.turn)


def largest_results(record: Record, most: int = 3) -> list[tuple[Piece, str]]:
    """The tool results that take most of this request, each with the arguments of its call."""
    pieces = list(record.request.pieces())
    arguments = {call.id: call.arguments for piece in pieces for call in piece.message.calls}
    results = (piece for piece in pieces if piece.message.role == "tool")
    return [(each, arguments.get(each.message.call_id, "")) for each in nlargest(most, results, key=lambda p: p.tokens)]
