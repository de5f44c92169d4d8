"""The three questions, answered from the record: was it stored, was it selected, did it fit?"""

from dataclasses import dataclass
from itertools import takewhile
from typing import Literal, NamedTuple

from mostrador.analysis.facts.following import Facts
from mostrador.analysis.facts.tracking import State, TrackedFact
from mostrador.engine.record import Record, Removal, Replay
from mostrador.language.bm25 import MOST_RANKS_KEPT, Ranking
from mostrador.language.text import contains
from mostrador.scenario import Fact

Cause = Removal | Literal[
    "not_yet", "refused", "pinned", "in_chat", "in_summary", "remembered", "retrieved", "summarized",
    "system_dropped", "outranked", "no_match", "other_chat", "not_written", "memory_off", "retrieval_off",
]  # fmt: skip
Candidates = Literal["memories", "passages", "turns"]


class Rank(NamedTuple):
    """Where the fact came among the candidates, and what was picked instead."""

    among: Candidates
    number: int  # From 1. Past the ranks that a record keeps, it is the first that was not kept.
    of: int
    winners: tuple[str, ...]

    @property
    def written(self) -> int | str:
        return self.number if self.number <= MOST_RANKS_KEPT else f">{MOST_RANKS_KEPT}"


@dataclass(frozen=True)
class Diagnosis:
    stored: bool
    selected: bool
    fit: bool
    state: State
    lost_at: int | None
    cause: Cause
    said_at: int | None  # The turn that last said it, if a turn did.
    rank: Rank | None
    remains: tuple[str, ...]  # What the summary says of it.
    inferred: bool
    replaced_by: str  # The later statement that replaces it, if one does.
    stale: bool  # It is on the counter, and that statement is not.
    outdated: tuple[int, ...]  # The memories on the counter that mislead: this fact, or one that it replaces.


def diagnose(facts: Facts, product: str, fact: Fact, turn: int | None = None) -> Diagnosis:
    comparison = facts.comparison
    replay, tracked = comparison.replay(product), facts.tracked(fact.text)
    record = replay.at(turn)
    number, state, settings = record.turn.number, tracked.state(record), replay.settings
    entries = [index for index in tracked.entries if index < replay.counted.store.size(number)]
    whole = any(comparison.scenario.documents[index].whole for index in tracked.documents)
    in_store = settings.memory and bool(entries)
    in_library = settings.retrieval and bool(tracked.passages)
    positions = tracked.in_chat(record)

    wanted = bool(positions) and (replay.strategy.rule != "passed_over" or any(map(record.holds, positions)))
    selected = wanted or bool(tracked.holder(record)) or any(map(tracked.is_in, record.chat.pinned))
    rank = None if selected else _rank(replay, record, tracked, in_store=in_store, in_library=in_library)

    stale = facts.status(fact, record) == "stale"
    correction = facts.correction(fact, number)
    outdated = [index for index in record.memories if stale and index in entries]
    if state == "gone" and tracked.said_by(number):
        replaced = facts.replacements
        outdated = [p for p in record.memories if p in replaced and _overlap(tracked, facts.tracked(replaced[p]))]

    return Diagnosis(
        stored=in_store or in_library or whole or state in ("remembered", "retrieved"),
        selected=selected,
        fit=state != "gone",
        state=state,
        lost_at=_lost_at(replay, tracked, number),
        cause=_cause(replay, record, tracked, rank),
        said_at=record.chat.pieces[positions[-1]].turn
        if positions
        else tracked.origin.turn
        if tracked.origin
        else None,
        rank=rank,
        remains=tuple(tracked.remains(record)) if state == "summarized" else (),
        inferred=bool(
            positions and record.packed.summary and record.packed.summary.inferred and not tracked.holder(record)
        ),
        replaced_by=correction.text if correction else "",
        stale=stale,
        outdated=tuple(outdated),
    )


def _overlap(one: TrackedFact, other: TrackedFact) -> bool:
    return contains(one.needle, other.needle) or contains(other.needle, one.needle)


def _lost_at(replay: Replay, tracked: TrackedFact, turn: int) -> int | None:
    for earlier in range(turn, (tracked.first_turn or turn + 1) - 1, -1):
        if tracked.state(replay.at(earlier)) == "verbatim":
            return earlier + 1 if earlier < turn else None
    return None


def _cause(replay: Replay, record: Record, tracked: TrackedFact, rank: Rank | None) -> Cause:
    state, positions = tracked.state(record), tracked.in_chat(record)
    if not tracked.said_by(record.turn.number):
        return "not_yet"
    if not record.sent:
        return "refused"
    if state == "verbatim":
        holder = tracked.holder(record)
        source = holder.source if holder else ""
        return "pinned" if source == "system" else "in_chat" if any(map(record.holds, positions)) else "in_summary"
    if state != "gone":
        return state
    if positions:
        return replay.removal(record, positions[-1])
    if any(map(tracked.is_in, record.chat.pinned)):
        return "system_dropped"
    if rank:
        return "outranked"
    if tracked.documents:
        return "no_match" if replay.settings.retrieval else "retrieval_off"
    if replay.settings.memory:
        return "not_written"
    return "other_chat" if tracked.origin else "memory_off"


def _rank(replay: Replay, record: Record, tracked: TrackedFact, *, in_store: bool, in_library: bool) -> Rank | None:
    """Where the fact stands in the ranking that the record kept, if it was ranked at all."""
    chat = record.chat
    if positions := tracked.in_chat(record):
        own = {chat.pieces[position].turn - chat.turns[0].number for position in positions}
        questions = {index: turn.asked for index, turn in enumerate(chat.turns[: chat.turns_before(record.turn)])}
        kept = {
            index: asked.message.text for index, asked in questions.items() if asked and record.holds(asked.position)
        }
        return _rank_in("turns", record.packed.ranking, own, kept)
    if in_store:
        brought = {index: replay.counted.store.entries[index].text for index in record.memories}
        return _rank_in("memories", record.memory.ranking, set(tracked.entries), brought)
    if in_library:
        own = {index for run in tracked.passages for index in run} - set(record.passages)
        brought = {index: replay.counted.library.passages[index].text for index in record.passages}
        return _rank_in("passages", record.retrieval.ranking, own, brought)
    return None


def _rank_in(among: Candidates, ranking: Ranking, own: set[int], picked: dict[int, str]) -> Rank | None:
    """`own` are the candidates that hold the fact, and `picked` has the text of those that went in."""
    ahead = list(takewhile(lambda candidate: candidate not in own, ranking.top.tolist()))
    if len(ahead) == ranking.size:
        return None
    return Rank(among, len(ahead) + 1, ranking.size, tuple(picked[index] for index in ahead if index in picked))
