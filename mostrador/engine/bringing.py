"""What retrieval and memory bring to one turn. Each may fill a share of the spare room."""

from typing import NamedTuple

from mostrador.counting.layers import Piece
from mostrador.engine.counted_scenario import CountedScenario
from mostrador.language.bm25 import Ranking
from mostrador.strategies.base import PackingTask, Strategy


class Brought(NamedTuple):
    pieces: tuple[Piece, ...] = ()  # In the order in which they are stored.
    ranking: Ranking = Ranking()  # All that was considered, best first.

    @property
    def tokens(self) -> int:
        return sum(piece.tokens for piece in self.pieces)


def bring_passages(counted: CountedScenario, task: PackingTask) -> tuple[Brought, PackingTask]:
    """The passages that best match the question, and the task with their room taken."""
    if not task.settings.retrieval or not counted.library.passages:
        return Brought(), task
    library = counted.library
    order = library.ranked(task.chat.query(task.turn))
    picked = library.pick(order, task.spare * task.settings.retrieval_share // 100)
    passages = Brought(tuple(library.passages[index].piece for index in sorted(picked)), Ranking.of(order))
    return passages, task._replace(brought=task.brought + passages.tokens)


def bring_memories(counted: CountedScenario, task: PackingTask, strategy: Strategy) -> tuple[Brought, PackingTask]:
    """The best memories that history does not already hold, and the task with their room taken.

    The two depend on each other, because history gets whatever room memory leaves. So memory first picks against
    the shortest history. History then grows into the unused room, and memory gives up what that brings back.
    """
    if not task.settings.memory or not counted.store.entries:
        return Brought(), task
    store = counted.store
    order = store.ranked(task.chat, task.turn)
    budget = max(min(task.spare * task.settings.memory_share // 100, task.room), 0)
    history = strategy.pack(task._replace(brought=task.brought + budget))
    in_history = store.in_history(task.chat, history.spans)
    candidates = order[~in_history[order]]
    picked = store.pick(candidates, budget)
    while True:
        used = store.tokens(picked)
        settled = task._replace(brought=task.brought + used, at_least=history)
        shorter, history = history, strategy.pack(settled)
        if history.spans == shorter.spans:
            break
        in_history = store.in_history(task.chat, history.spans)
        candidates = order[~in_history[order]]
        if not in_history[picked].any():
            break
        picked = [index for index in picked if not in_history[index]]
    pieces = tuple(store.entries[index].piece for index in sorted(picked))
    return Brought(pieces, Ranking.of(candidates)), settled
