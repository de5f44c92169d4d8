"""The three questions, answered from the record: was it stored, was it selected, did it fit?"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from mostrador.analysis.comparison import Comparison
from mostrador.analysis.facts.tracking import State, TrackedFact
from mostrador.engine.record import Record, Removal, Replay
from mostrador.language.text import contains
from mostrador.scenario import Fact
from mostrador.strategies import select

Cause = Removal | Literal[
    "not_yet", "refused", "pinned", "in_chat", "in_summary", "remembered", "retrieved", "summarized",
    "system_dropped", "outranked", "no_match", "other_chat", "not_written", "memory_off", "retrieval_off",
]  # fmt: skip


class Rank(NamedTuple):
    """Where the fact came among the candidates, and what was picked in its place."""

    among: Literal["memories", "passages", "turns"]
    place: int
    of: int
    winners: tuple[str, ...]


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


def diagnose(comparison: Comparison, product: str, fact: Fact, turn: int | None = None) -> Diagnosis:
    replay, tracked = comparison.replay(product), comparison.tracked(fact.text)
    record = replay.at(turn)
    number, state, settings = record.turn.number, tracked.state(record), replay.settings
    entries = [place for place in tracked.entries if place < replay.counted.store.size(number)]
    whole = any(comparison.scenario.documents[place].whole for place in tracked.documents)
    in_store = settings.memory and bool(entries)
    in_library = settings.retrieval and bool(tracked.passages)
    places = tracked.in_chat(record)

    wanted = bool(places) and (replay.strategy.rule != "passed_over" or any(map(record.holds, places)))
    selected = wanted or bool(tracked.holder(record)) or any(map(tracked.is_in, record.chat.pinned))
    rank = None if selected else _rank(replay, record, tracked, in_store=in_store, in_library=in_library)

    stale = comparison.status(fact, record) == "stale"
    correction = comparison.correction(fact, number)
    outdated = [place for place in record.memories if stale and place in entries]
    if state == "gone" and tracked.said_by(number):
        replaced = comparison.replacements
        outdated = [p for p in record.memories if p in replaced and _overlap(tracked, comparison.tracked(replaced[p]))]

    return Diagnosis(
        stored=in_store or in_library or whole or state in ("remembered", "retrieved"),
        selected=selected,
        fit=state != "gone",
        state=state,
        lost_at=_lost_at(replay, tracked, number),
        cause=_cause(replay, record, tracked, rank),
        said_at=record.chat.pieces[places[-1]].turn if places else tracked.origin.turn if tracked.origin else None,
        rank=rank,
        remains=tuple(tracked.remains(record)) if state == "summarized" else (),
        inferred=bool(
            places and record.packed.summary and record.packed.summary.inferred and not tracked.holder(record)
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
    state, places = tracked.state(record), tracked.in_chat(record)
    if not tracked.said_by(record.turn.number):
        return "not_yet"
    if not record.sent:
        return "refused"
    if state == "verbatim":
        holder = tracked.holder(record)
        source = holder.source if holder else ""
        return "pinned" if source == "system" else "in_chat" if any(map(record.holds, places)) else "in_summary"
    if state != "gone":
        return state
    if places:
        return replay.removal(record, places[-1])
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
    """The same searches that built the request, run again for their full order."""
    counted, chat, turn = replay.counted, record.chat, record.turn
    if places := tracked.in_chat(record):
        order = select.ranking(select.relevance(chat, turn)).tolist() if turn is not chat.turns[0] else []
        own = {chat.pieces[place].turn - chat.turns[0].number for place in places}
        asked = {p: piece.message.text for p in order if (piece := chat.turns[p].asked) and record.holds(piece.place)}
        return _placed("turns", order, own, asked)
    if in_store:
        held = counted.store.held(chat, record.packed.spans)
        order = [place for place in counted.store.ranked(turn.query, turn.number).tolist() if not held[place]]
        return _placed(
            "memories", order, set(tracked.entries), {p: counted.store.entries[p].text for p in record.memories}
        )
    if in_library:
        order = counted.library.ranked(turn.query).tolist()
        own = {place for run in tracked.passages for place in run} - set(record.passages)
        return _placed("passages", order, own, {p: counted.library.passages[p].text for p in record.passages})
    return None


def _placed(
    among: Literal["memories", "passages", "turns"], order: list[int], own: set[int], picked: dict[int, str]
) -> Rank | None:
    place = next((rank for rank, candidate in enumerate(order) if candidate in own), None)
    if place is None:
        return None
    return Rank(
        among,
        place + 1,
        len(order),
        tuple(picked[candidate] for candidate in order[:place] if candidate in picked),
    )
