"""The store of memory as one step saw it."""

from collections.abc import Iterator
from typing import NamedTuple

from mostrador.analysis.facts.following import Facts
from mostrador.engine.counted_scenario import CountedScenario
from mostrador.engine.record import Record
from mostrador.recall.memory import MemoryEntry


class StoredMemory(NamedTuple):
    entry: MemoryEntry
    brought: bool
    in_history: bool
    rank: int | None
    replaced_by: str


def stored_memories(facts: Facts, counted: CountedScenario, record: Record) -> Iterator[StoredMemory]:
    """Oldest first. `counted` is what the record was replayed from."""
    store, turn = counted.store, record.turn.number
    brought, in_history = set(record.memories), store.in_history(record.chat, record.packed.spans)
    ranks = {index: rank for rank, index in enumerate(record.memory.ranking.top.tolist(), 1)}
    for index, entry in enumerate(store.entries[: store.size(turn)]):
        replaced_by = facts.replaced_by(facts.as_followed(entry.text), turn)
        yield StoredMemory(entry, index in brought, bool(in_history[index]), ranks.get(index), replaced_by)
