"""The three questions, answered from the record: was it stored, was it selected, did it fit?"""

from dataclasses import dataclass
from itertools import takewhile
from typing import Literal, NamedTuple

from mostrador.analysis.facts.following import Facts
from mostrador.analysis.facts.tracking import State, Status, TrackedFact
from mostrador.engine.record import Record, Removal, Replay
from mostrador.language.bm25 import MOST_RANKS_KEPT, Ranking
from mostrador.language.matching import overlap
from mostrador.scenario import Fact

Cause = Removal | Literal[
    "not_yet", "refused", "pinned", "in_chat", "in_summary", "remembered", "retrieved", "summarized",
    "system_dropped", "outranked", "no_match", "other_chat", "not_written", "memory_off", "retrieval_off",
    "unknown", "inexact",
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
    status: Status
    lost_at: int | None
    cause: Cause
    said_at: int | None  # The turn that last said it, if a turn did.
    rank: Rank | None
    remains: tuple[str, ...]  # What the summary says of it.
    closest: str  # The sentence most like it, in a summary that is not ours.
    replaced_by: str  # The later statement that replaces it, if one does.
    guessed: bool  # We linked that statement to it, and the user has not said so.
    correction_is_on: bool  # The statement that replaces it is on the counter.
    outdated: tuple[int, ...]  # The memories on the counter that mislead: this fact, or one that it replaces.
    last_brought: int | None  # For a memory that is outranked now, the last turn that sent it.
    edited_to: str  # What its memory says now, if the user has edited it.
    deleted: bool  # The user deleted its memory.
    observed: bool = False  # It is about what a log says, and no simulation.
    cap: int | None = None  # The number of passages, or the tokens of memory, if that cap is what left it out.

    @property
    def stale(self) -> bool:
        return self.status == "stale"


def diagnose(facts: Facts, fact: Fact, replay: Replay, record: Record) -> Diagnosis:
    tracked = facts.tracked(fact.text)
    number, state, settings = record.turn.number, tracked.state(record), replay.settings
    entries = [index for index in tracked.entries if index < replay.counted.store.size(number)]
    whole = any(facts.results.scenario.documents[index].whole for index in tracked.documents)
    in_store = settings.memory and bool(entries)
    in_library = settings.retrieval and bool(tracked.passages)
    positions = tracked.in_chat(record)

    # Once history has dropped a stored fact, whether it is sent is up to memory's ranking.
    outranked = in_store and state == "gone" and record.sent
    wanted = bool(positions) and not outranked and (record.rule != "passed_over" or any(map(record.holds, positions)))
    selected = wanted or bool(tracked.holder(record)) or any(map(tracked.is_in, record.chat.pinned))
    rank = None if selected else _rank(replay, record, tracked, in_store=in_store, in_library=in_library)

    status = facts.status(fact, record) or state
    stale = status == "stale"
    later = "" if state == "remembered" and tracked.edited_to else facts.replaced_by(fact, number)
    outdated = [index for index in record.memories if stale and index in entries]
    if tracked.said_by(number) and not stale:
        outdated = [index for index in record.memories if _replaces_memory(facts, fact, index, number)]

    return Diagnosis(
        stored=in_store or in_library or whole or state in ("remembered", "retrieved"),
        selected=selected,
        fit=state not in ("gone", "unknown"),
        state=state,
        lost_at=_lost_at(replay, tracked, record),
        cause=_cause(replay, record, tracked, rank),
        said_at=record.chat.pieces[positions[-1]].turn
        if positions
        else tracked.origin.turn
        if tracked.origin
        else None,
        rank=rank,
        remains=tuple(tracked.remains(record)) if state == "summarized" else (),
        closest=tracked.closest_sentence(record.summary).text if state == "unknown" else "",
        replaced_by=later,
        guessed=bool(later) and fact.replaced_by is None,
        status=status,
        correction_is_on=bool(later) and facts.tracked(later).state(record) != "gone",
        outdated=tuple(outdated),
        last_brought=_last_brought(replay, entries, record) if outranked else None,
        edited_to=tracked.edited_to if settings.memory else "",
        deleted=settings.memory and tracked.was_deleted,
        observed=record.logged is not None,
        cap=_cap(record, rank) if rank else None,
    )


def _cap(record: Record, rank: Rank) -> int | None:
    if rank.among == "memories":
        return record.memory.cap
    # If a passage that ranked lower went in, this one was passed over for its size.
    return record.retrieval.cap if rank.among == "passages" and len(rank.winners) == record.retrieval.cap else None


def _replaces_memory(facts: Facts, fact: Fact, index: int, turn: int) -> bool:
    later = facts.replaced_by(facts.as_followed(facts.results.counted.store.entries[index].text), turn)
    return bool(later) and overlap(later, fact.text)


def _last_brought(replay: Replay, entries: list[int], record: Record) -> int | None:
    earlier = (step for step in replay.back_from(record) if step is not record and step.sent)
    return next((step.turn.number for step in earlier if not set(entries).isdisjoint(step.memories)), None)


def _lost_at(replay: Replay, tracked: TrackedFact, record: Record) -> int | None:
    """The turn of the step after the last one that had it word for word."""
    lost_at = None
    for step in takewhile(lambda step: tracked.said_by(step.turn.number), replay.back_from(record)):
        if tracked.state(step) == "verbatim":
            return lost_at
        lost_at = step.turn.number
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
        return "inexact" if state == "unknown" and record.summary else state
    if rank and rank.among == "memories":
        return "outranked"
    if positions and (removal := record.removal(positions[-1])):
        return removal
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
    if in_store:
        brought = {index: replay.counted.store.entries[index].text for index in record.memories}
        return _rank_in("memories", record.memory.ranking, set(tracked.entries), brought)
    if positions := tracked.in_chat(record):
        own = {chat.pieces[position].turn - chat.turns[0].number for position in positions}
        questions = {index: turn.asked for index, turn in enumerate(chat.turns[: chat.turns_before(record.turn)])}
        kept = {
            index: asked.message.text for index, asked in questions.items() if asked and record.holds(asked.position)
        }
        return _rank_in("turns", record.packed.ranking, own, kept)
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
