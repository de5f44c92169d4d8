"""Documents: cut into passages and searched, or sent whole."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mostrador.base.interruption import checkpoint
from mostrador.base.lazy import lazy
from mostrador.counting.framing import Framing
from mostrador.counting.layers import Piece
from mostrador.language.bm25 import RANKINGS_REUSED, Index, Indexes, fill
from mostrador.language.sentences import spans
from mostrador.scenario import Document, Message

# Cut by characters, so that every tokenizer is given the same passages. Costs are still counted.
PASSAGE_CHARS = 480
CHARS_PER_TOKEN = 4  # About right for English. It turns a size that is asked for in tokens into characters.
_SHORTEST_CHARS = 80  # A heading joins the paragraph under it.
_MOST_CHARS_SHORT = 400  # Otherwise a passage would be one paragraph, whatever size was asked for.


class Passage(NamedTuple):
    text: str
    document: int
    start: int
    end: int
    piece: Piece


def passage_spans(text: str, size: int = PASSAGE_CHARS) -> Iterator[tuple[int, int]]:
    """Whole sentences up to `size` characters, ending early at a blank line."""
    shortest = max(min(_SHORTEST_CHARS, size // 2), size - _MOST_CHARS_SHORT)
    first = 0
    for start, end in spans(text):
        paragraph_ended = text[max(start - 2, 0) : start] == "\n\n" and start - first >= shortest
        if start > first and (paragraph_ended or end - first > size):
            yield first, start
            first = start
        while end - first > size:
            limit = first + size
            cut = text.rfind(" ", first + shortest, limit) + 1 or limit
            yield first, cut
            first = cut
    yield first, len(text)


def _message(name: str, text: str) -> Message:
    return Message(role="system", text=f"[{name}]\n{text}" if name else text, kind="retrieval")


def whole_documents(documents: Sequence[Document], framing: Framing) -> tuple[Piece, ...]:
    messages = [(index, _message(d.name, d.text)) for index, d in enumerate(documents) if d.whole and d.text]
    return tuple(
        Piece(message, "retrieval", framing.message(message), "document", index) for index, message in messages
    )


class Library:
    """The passages of the documents that are searched."""

    def __init__(self, documents: Sequence[Document], framing: Framing, passage_tokens: int | None = None) -> None:
        size = PASSAGE_CHARS if passage_tokens is None else passage_tokens * CHARS_PER_TOKEN
        self.passages: list[Passage] = []
        for number, document in enumerate(documents):
            for start, end in () if document.whole else passage_spans(document.text, size):
                checkpoint()
                if text := document.text[start:end].strip():
                    message = _message(document.name, text)
                    piece = Piece(message, "retrieval", framing.message(message), "passage", len(self.passages))
                    self.passages.append(Passage(text, number, start, end, piece))
        self.pieces = [passage.piece for passage in self.passages]
        self._costs = np.array([passage.piece.tokens for passage in self.passages], dtype=np.int64)
        self._ranked = lru_cache(RANKINGS_REUSED)(self._rank)

    @lazy
    def _index(self) -> Index:
        return Index(passage.text for passage in self.passages)

    def ranked(self, query: Sequence[str]) -> Indexes:
        """The passages that share a word with the question, best first."""
        return self._ranked(self._index.known(query))

    def _rank(self, query: frozenset[str]) -> Indexes:
        scores = self._index.scores(query, len(self.passages))
        found = np.flatnonzero(scores)
        return found[np.argsort(-scores[found], kind="stable")]

    def tokens(self, indexes: Indexes) -> int:
        return int(self._costs[indexes].sum())

    def pick(self, order: Indexes, budget: int, most: int | None = None) -> Indexes:
        """The best passages that fit the budget, and no more than `most`."""
        return fill(order, self._costs, budget)[:most]
