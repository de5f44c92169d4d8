"""Documents: cut into passages and searched, or sent whole."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mostrador.base.lazy import lazy
from mostrador.counting.framing import Framing
from mostrador.counting.layers import Piece
from mostrador.language.bm25 import Index, Indexes, fill
from mostrador.language.sentences import spans
from mostrador.scenario import Document, Message

# Cut by characters, so that every tokenizer is given the same passages. Costs are still counted.
PASSAGE_CHARS = 480
_SHORTEST_CHARS = 80  # A heading joins the paragraph under it.


class Passage(NamedTuple):
    text: str
    document: int
    start: int
    end: int
    piece: Piece


def passage_spans(text: str) -> Iterator[tuple[int, int]]:
    """Whole sentences up to the size, ending early at a blank line."""
    first = 0
    for start, end in spans(text):
        paragraph_ended = text[max(start - 2, 0) : start] == "\n\n" and start - first >= _SHORTEST_CHARS
        if start > first and (paragraph_ended or end - first > PASSAGE_CHARS):
            yield first, start
            first = start
        while end - first > PASSAGE_CHARS:
            limit = first + PASSAGE_CHARS
            cut = text.rfind(" ", first + _SHORTEST_CHARS, limit) + 1 or limit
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

    def __init__(self, documents: Sequence[Document], framing: Framing) -> None:
        self.passages: list[Passage] = []
        for number, document in enumerate(documents):
            for start, end in () if document.whole else passage_spans(document.text):
                if text := document.text[start:end].strip():
                    message = _message(document.name, text)
                    piece = Piece(message, "retrieval", framing.message(message), "passage", len(self.passages))
                    self.passages.append(Passage(text, number, start, end, piece))
        self._costs = np.array([passage.piece.tokens for passage in self.passages], dtype=np.int64)

    @lazy
    def _index(self) -> Index:
        return Index(passage.text for passage in self.passages)

    def ranked(self, query: Sequence[str]) -> Indexes:
        """The passages that share a word with the question, best first."""
        scores = self._index.scores(query, len(self.passages))
        found = np.flatnonzero(scores)
        return found[np.argsort(-scores[found], kind="stable")]

    def pick(self, order: Indexes, budget: int) -> list[int]:
        return fill(order, self._costs, budget)
