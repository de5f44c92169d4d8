"""A log's compactions, and what each left of the user's instructions."""

from itertools import chain, islice
from typing import NamedTuple

from mostrador.analysis.facts.following import Facts
from mostrador.analysis.facts.picking import standing_instructions
from mostrador.analysis.facts.tracking import Status
from mostrador.engine.record import Record, Replay
from mostrador.language.matching import overlap
from mostrador.scenario import Compaction, Fact, Observed

_MOST_INSTRUCTIONS = 60


class Compacted(NamedTuple):
    compaction: Compaction
    turn: int
    before: int | None  # The request before it or, failing that, the size that the log gives for it.
    after: Record | None  # The first request after it. None if the log ends there.


def compactions(replay: Replay) -> list[Compacted]:
    """Those of a log's replay."""
    log, requests, found = replay.counted.scenario.observed or Observed(), replay.steps, []
    for compaction in sorted(log.compactions, key=lambda each: each.at):
        done = log.requests_before(compaction)
        after = requests[done] if done < len(requests) else None
        found.append(Compacted(compaction, (after or requests[-1]).turn.number, size_before(replay, compaction), after))
    return found


def size_before(replay: Replay, compaction: Compaction) -> int | None:
    """The request for the summary counts if it was sent the whole chat, and not if it was sent a digest."""
    log = replay.counted.scenario.observed or Observed()
    done = log.requests_before(compaction)
    last = 2 if done and log.requests[done - 1].summarizes else 1
    return max((each.prompt_tokens for each in replay.steps[max(done - last, 0) : done]), default=compaction.before)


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
