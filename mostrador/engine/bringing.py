"""What retrieval and memory bring to one turn. Each may fill a share of the spare room, up to its cap."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mostrador.counting.layers import Piece
from mostrador.engine.counted_scenario import CountedScenario
from mostrador.language.bm25 import Indexes, Ranking
from mostrador.strategies.base import Packed, PackingTask, Spans, Strategy, capped


class Brought(NamedTuple):
    """Some of the memories, some of the passages, or the documents that are sent whole.

    It holds their indexes. A large window brings thousands on each of thousands of turns, and lists of the pieces
    themselves would take a gigabyte.
    """

    stored: Sequence[Piece] = ()  # All that there are.
    indexes: NDArray[np.int32] = np.zeros(0, dtype=np.int32)  # Of those that were brought, in rising order.
    tokens: int = 0
    ranking: Ranking = Ranking()  # All that was considered, best first.
    cap: int | None = None  # The cap in the settings, if it was that, and not the share, that set the limit.

    @classmethod
    def of(cls, stored: Sequence[Piece], picked: Indexes, tokens: int, order: Indexes, cap: int | None) -> "Brought":
        return cls(stored, np.sort(picked).astype(np.int32), tokens, Ranking.of(order), cap)

    @classmethod
    def all_of(cls, stored: Sequence[Piece]) -> "Brought":
        return cls(stored, np.arange(len(stored), dtype=np.int32), sum(piece.tokens for piece in stored))

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return tuple(self.stored[index] for index in self.indexes.tolist())


_NOTHING = Brought()


def most_brought(task: PackingTask) -> int:
    """The most room that retrieval and memory could take, whatever the question."""
    settings = task.settings
    passages = task.spare * settings.retrieval_share // 100 if settings.retrieval else 0
    return passages + (_memory_budget(task) if settings.memory else 0)


def _memory_budget(task: PackingTask) -> int:
    share = task.spare * task.settings.memory_share // 100
    return max(min(capped(share, task.settings.memory_tokens), task.room), 0)


def bring_passages(counted: CountedScenario, task: PackingTask) -> tuple[Brought, PackingTask]:
    """The passages that best match the question, and the task with their room taken."""
    if not task.settings.retrieval or not counted.library.passages:
        return _NOTHING, task
    library, most = counted.library, task.settings.passages
    order = library.ranked(task.chat.query(task.turn))
    picked = library.pick(order, task.spare * task.settings.retrieval_share // 100, most)
    passages = Brought.of(library.pieces, picked, library.tokens(picked), order, most if len(picked) == most else None)
    return passages, task._replace(brought=task.brought + passages.tokens)


def bring_memories(
    counted: CountedScenario, task: PackingTask, strategy: Strategy
) -> tuple[Brought, PackingTask, Spans]:
    """The best memories that history does not already hold, the task with their room taken, and what must be kept.

    The two depend on each other, because history gets whatever room memory leaves. So memory first picks against
    the shortest history. History then grows into the unused room, and memory gives up what that brings back.
    """
    if not task.settings.memory or not counted.store.entries:
        return _NOTHING, task, ()

    def history_beside(tokens: int, kept: Spans = ()) -> Spans:
        tried = task._replace(brought=task.brought + tokens)
        return strategy.preview(tried) if strategy.preview else packed_around(strategy, tried, kept).spans

    store, budget, cap = counted.store, _memory_budget(task), task.settings.memory_tokens
    order, history = store.ranked(task.chat, task.turn), history_beside(budget)
    candidates = order[~store.in_history(task.chat, history)[order]]
    picked = store.pick(candidates, budget)
    while True:
        used = store.tokens(picked)
        shorter, history = history, history_beside(used, history)
        if history == shorter:
            break
        in_history = store.in_history(task.chat, history)
        candidates = order[~in_history[order]]
        if not in_history[picked].any():
            break
        picked = picked[~in_history[picked]]
    memories = Brought.of(store.pieces, picked, used, candidates, cap if budget == cap else None)
    return memories, task._replace(brought=task.brought + used), shorter


def packed_around(strategy: Strategy, task: PackingTask, kept: Spans) -> Packed:
    return strategy.repack(task, kept) if strategy.repack else strategy.pack(task)
