"""The three questions, answered from the record: was it stored, was it selected, did it fit?"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from mostrador.comparison import Comparison
from mostrador.facts.trail import State, Trail
from mostrador.language.words import contains
from mostrador.record import Record, Removal, Replay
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
    replay, trail = comparison.replay(product), comparison.trail(fact.text)
    record = replay.at(turn)
    number, state, settings = record.turn.number, trail.state(record), replay.settings
    entries = [place for place in trail.entries if place < replay.pantry.store.size(number)]
    whole = any(comparison.scenario.documents[place].whole for place in trail.documents)
    in_store = settings.memory and bool(entries)
    in_library = settings.retrieval and bool(trail.passages)
    places = trail.in_chat(record)

    wanted = bool(places) and (replay.strategy.rule != "passed_over" or any(map(record.holds, places)))
    selected = wanted or bool(trail.holder(record)) or any(map(trail.is_in, record.thread.pinned))
    rank = None if selected else _rank(replay, record, trail, in_store=in_store, in_library=in_library)

    stale = comparison.standing(fact, record) == "stale"
    correction = comparison.correction(fact, number)
    outdated = [place for place in record.memories if stale and place in entries]
    if state == "gone" and trail.said_by(number):
        replaced = comparison.replacements
        outdated = [p for p in record.memories if p in replaced and _overlap(trail, comparison.trail(replaced[p]))]

    return Diagnosis(
        stored=in_store or in_library or whole or state in ("remembered", "retrieved"),
        selected=selected,
        fit=state != "gone",
        state=state,
        lost_at=_lost_at(replay, trail, number),
        cause=_cause(replay, record, trail, rank),
        said_at=record.thread.pieces[places[-1]].turn if places else trail.origin.turn if trail.origin else None,
        rank=rank,
        remains=tuple(trail.remains(record)) if state == "summarized" else (),
        inferred=bool(places and record.packed.summary and record.packed.summary.inferred and not trail.holder(record)),
        replaced_by=correction.text if correction else "",
        stale=stale,
        outdated=tuple(outdated),
    )


def _overlap(one: Trail, other: Trail) -> bool:
    return contains(one.needle, other.needle) or contains(other.needle, one.needle)


def _lost_at(replay: Replay, trail: Trail, turn: int) -> int | None:
    for earlier in range(turn, (trail.first_turn or turn + 1) - 1, -1):
        if trail.state(replay.at(earlier)) == "verbatim":
            return earlier + 1 if earlier < turn else None
    return None


def _cause(replay: Replay, record: Record, trail: Trail, rank: Rank | None) -> Cause:
    state, places = trail.state(record), trail.in_chat(record)
    if not trail.said_by(record.turn.number):
        return "not_yet"
    if not record.sent:
        return "refused"
    if state == "verbatim":
        holder = trail.holder(record)
        source = holder.source if holder else ""
        return "pinned" if source == "system" else "in_chat" if any(map(record.holds, places)) else "in_summary"
    if state != "gone":
        return state
    if places:
        return replay.removal(record, places[-1])
    if any(map(trail.is_in, record.thread.pinned)):
        return "system_dropped"
    if rank:
        return "outranked"
    if trail.documents:
        return "no_match" if replay.settings.retrieval else "retrieval_off"
    if replay.settings.memory:
        return "not_written"
    return "other_chat" if trail.origin else "memory_off"


def _rank(replay: Replay, record: Record, trail: Trail, *, in_store: bool, in_library: bool) -> Rank | None:
    """The same searches that built the request, run again for their full order."""
    pantry, thread, turn = replay.pantry, record.thread, record.turn
    if places := trail.in_chat(record):
        order = select.ranking(select.relevance(thread, turn)).tolist() if turn is not thread.turns[0] else []
        own = {thread.pieces[place].turn - thread.turns[0].number for place in places}
        asked = {p: piece.message.text for p in order if (piece := thread.turns[p].asked) and record.holds(piece.place)}
        return _placed("turns", order, own, asked)
    if in_store:
        held = pantry.store.held(thread, record.packed.spans)
        order = [place for place in pantry.store.ranked(turn.query, turn.number).tolist() if not held[place]]
        return _placed(
            "memories", order, set(trail.entries), {p: pantry.store.entries[p].text for p in record.memories}
        )
    if in_library:
        order = pantry.library.ranked(turn.query).tolist()
        own = {place for run in trail.passages for place in run} - set(record.passages)
        return _placed("passages", order, own, {p: pantry.library.passages[p].text for p in record.passages})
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
