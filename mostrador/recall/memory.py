"""The product's memory: a dated, add-only store outside the window.

The writer stands in for a model: it stores each sure fact about the user, and whatever it is asked to remember.
Like real ones, it never notices that a new entry contradicts an old one, so both stay.
"""

import datetime
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mostrador.base.interruption import checkpoint
from mostrador.base.translation import Language
from mostrador.counting.chat import CountedChat, Span, Turn
from mostrador.counting.framing import Framing
from mostrador.counting.layers import Piece
from mostrador.language.bm25 import RANKINGS_REUSED, Index, Indexes, fill
from mostrador.language.statements import Statements
from mostrador.language.text import language_of, normalize
from mostrador.scenario import Message, Scenario

_HEADING = {"en": "Memory", "es": "Memoria"}


class MemoryEntry(NamedTuple):
    text: str
    original: str  # The text before the user edited it.
    date: datetime.date | None
    turn: int  # The turn that wrote it; 0 if it was stored beforehand.
    piece: Piece


class MemoryStore:
    def __init__(
        self, scenario: Scenario, chats: Sequence[CountedChat], framing: Framing, statements: Statements
    ) -> None:
        self.entries: list[MemoryEntry] = []
        self._framing = framing
        self._edits = {edit.old: edit.new for edit in scenario.memory_edits}
        self.deleted: list[tuple[str, int]] = []  # What the user deleted, and the turn that had written it.
        self._known: dict[str, int] = {}
        # For each chat: the position of each message that an entry was written from, and that entry's index.
        self._said_in: dict[CountedChat, tuple[list[int], list[int]]] = {}
        asked = [turn.asked.message.text for chat in chats[:1] for turn in chat.turns[:1] if turn.asked]
        language = language_of(" ".join([*asked, *(memory.text for memory in scenario.memories[:8])]))
        for memory in scenario.memories:
            self._add(memory.text, memory.date, 0, language)
        for chat in chats:
            positions, entries = self._said_in[chat] = [], []
            for turn in chat.turns:
                checkpoint()
                for text in self._worth_keeping(turn, statements):
                    entry = self._add(text, chat.date, turn.number, chat.language(turn.end))
                    if entry is not None and text not in self._edits:
                        positions.append(turn.question)
                        entries.append(entry)
        self.pieces = [entry.piece for entry in self.entries]
        self._turns = [entry.turn for entry in self.entries]
        self._costs = np.array([entry.piece.tokens for entry in self.entries], dtype=np.int64)
        self._index = Index(entry.text for entry in self.entries)
        self._ranked = lru_cache(RANKINGS_REUSED)(self._rank)

    def _worth_keeping(self, turn: Turn, statements: Statements) -> list[str]:
        """What is stored from one turn. An entry that the user has edited stands for the clauses that it overlaps."""
        sure = statements.sure_at.get(turn.number, ())
        kept = [each.text for each in sure if each.clause.remember or each.kind == "personal"]
        edited = [old for old in self._edits if old and any(old in piece.message.text for piece in turn.typed)]
        return [*edited, *(clause for clause in kept if not any(clause in old or old in clause for old in edited))]

    def _add(self, original: str, date: datetime.date | None, turn: int, language: Language) -> int | None:
        text = self._edits.get(original, original)
        if not (key := normalize(text)):
            self.deleted.append((original, turn))
            return None
        if key not in self._known:
            index = self._known[key] = len(self.entries)
            heading = _HEADING[language] + (f" ({date})" if date else "")
            message = Message(role="system", text=f"{heading}: {text}", kind="memory")
            piece = Piece(message, "memory", self._framing.message(message), "memory", index, turn)
            self.entries.append(MemoryEntry(text, original, date, turn, piece))
        return self._known[key]

    def size(self, turn: int) -> int:
        """How many entries exist when this turn's request is built."""
        return bisect_left(self._turns, turn)

    def in_history(self, chat: CountedChat, spans: Sequence[Span]) -> NDArray[np.bool_]:
        """For each entry, whether the message that it was written from is in these runs of the chat."""
        positions, entries = self._said_in[chat]
        held = np.zeros(len(self.entries), dtype=bool)
        for start, end in spans:
            if said := entries[bisect_left(positions, start) : bisect_left(positions, end)]:
                held[said] = True
        return held

    def ranked(self, chat: CountedChat, turn: Turn) -> Indexes:
        """By relevance. Among equals, notes from earlier chats come first, since nothing else brings those back."""
        return self._ranked(
            self._index.known(chat.query(turn)), self.size(turn.number), self.size(chat.turns[0].number)
        )

    def _rank(self, query: frozenset[str], size: int, from_earlier_chats: int) -> Indexes:
        recency = np.arange(size)
        worst_first: Indexes = np.lexsort((recency, recency < from_earlier_chats, self._index.scores(query, size)))
        return worst_first[::-1]

    def tokens(self, indexes: Indexes) -> int:
        return int(self._costs[indexes].sum())

    def pick(self, order: Indexes, budget: int) -> Indexes:
        return fill(order, self._costs, budget)
