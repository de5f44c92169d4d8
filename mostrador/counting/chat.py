"""A chat, counted once. Running totals then give the tokens of any run of its messages in one subtraction."""

import datetime
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mostrador.base.interruption import checkpoint
from mostrador.base.lazy import lazy
from mostrador.base.translation import Language
from mostrador.counting.framing import Framing
from mostrador.counting.layers import Layer, Piece, layer_of
from mostrador.language.bm25 import Index
from mostrador.language.text import language_of, normalize, terms
from mostrador.scenario import Chat, Message

Span = tuple[int, int]  # A run of a chat's messages: the position of the first, and one past the last.
CLEARED = "[cleared]"


class Turn(NamedTuple):
    """One user message and all that answers it. `start`, `question` and `end` are positions in its chat."""

    number: int
    start: int  # The same as `question`, unless the assistant spoke first in this chat.
    question: int
    end: int  # One past the last message of the turn's request. The final answer is not part of the request.
    asked: Piece | None  # None in a chat without user messages.
    answer: Piece | None
    thoughts: tuple[Piece, ...]  # Reasoning that only this turn sends. Each has the position of the message after it.
    answer_reasoning: int  # The tokens of reasoning that led to the final answer.
    typed: tuple[Piece, ...]  # All the user's words: the question, and any interruptions.

    @property
    def query(self) -> list[str]:
        """The terms that this turn's searches look for."""
        return terms(self.asked.message.text) if self.asked else []


class Totals:
    """Messages with the running total of their tokens, and of each layer's."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.pieces = pieces
        self.sums = list(accumulate((piece.tokens for piece in pieces), initial=0))
        self.by_layer: dict[Layer, list[int]] = {
            layer: list(accumulate((piece.tokens if piece.layer == layer else 0 for piece in pieces), initial=0))
            for layer in {piece.layer for piece in pieces}
        }


class CountedChat:
    """`pinned` is the system prompt, `pieces` are the messages after it, and `turns` groups those by question."""

    def __init__(self, chat: Chat, framing: Framing, *, system: str, first_turn: int, carry_reasoning: bool) -> None:
        self.date: datetime.date | None = chat.date
        self.framing = framing
        prompt = [Message(role="system", text=system)] if system.strip() else []
        self.pinned = tuple(
            Piece(message, layer_of(message), framing.message(message), "system", position)
            for position, message in enumerate([*prompt, *chat.opening])
        )
        self.pinned_tokens = sum(piece.tokens for piece in self.pinned)
        self.pieces: list[Piece] = []
        self.turns: list[Turn] = []
        for number, messages in enumerate(_by_turn(chat.messages[len(chat.opening) :]), first_turn):
            self._add_turn(number, messages, carry_reasoning)
        self.starts = [turn.start for turn in self.turns]
        self.totals = Totals(self.pieces)
        self.sums = self.totals.sums
        self._queries: dict[int, list[str]] = {}
        self._languages: dict[int, Language] = {}
        self._spans: dict[Span, Span] = {}

    def _add_turn(self, number: int, messages: list[Message], carry_reasoning: bool) -> None:
        checkpoint()
        pieces = self.pieces
        start = end = len(pieces)
        asked = answer = None
        thoughts: list[Piece] = []
        for message in messages:
            piece = Piece(message, layer_of(message), self.framing.message(message), "chat", len(pieces), number)
            if message.kind == "reasoning":
                thoughts.append(piece)
                if carry_reasoning:
                    pieces.append(piece)
                continue
            pieces.append(piece)
            if answer and piece.layer == "system":  # What a program adds after an answer goes with the next request.
                continue
            if answer:  # More follows, so it was not the final answer.
                end = piece.position
            answer = piece if message.role == "assistant" and not message.calls else None
            if not answer:
                end = len(pieces)
            if message.starts_turn:
                asked = piece
        before_answer = sum(self.framing.text(piece.message.text) for piece in thoughts if piece.position >= end)
        after_question = asked.position + 1 if asked else 0
        sent = () if carry_reasoning else tuple(p for p in thoughts if after_question <= p.position < end)
        question = asked.position if asked else start
        typed = tuple(piece for piece in pieces[question:] if piece.message.role == "user")
        self.turns.append(Turn(number, start, question, end, asked, answer, sent, before_answer, typed))

    def tokens(self, start: int, end: int) -> int:
        """The tokens of the messages from `start` up to, but not including, `end`."""
        return self.sums[end] - self.sums[start]

    def first_message_that_fits(self, end: int, budget: float) -> int:
        """Where the longest run of messages starts that stops at `end` and is within the budget."""
        return bisect_left(self.sums, self.sums[end] - budget, 0, end)

    def first_turn_that_fits(self, turn: Turn, budget: float) -> int:
        """Where the longest run of whole turns starts that stops at this turn's question and is within the budget."""
        following = bisect_left(self.starts, self.first_message_that_fits(turn.question, budget))
        return min(self.starts[following], turn.question) if following < len(self.starts) else turn.question

    def turns_before(self, turn: Turn) -> int:
        return turn.number - self.turns[0].number

    def query(self, turn: Turn) -> list[str]:
        """A turn's search terms, worked out once for all its searches."""
        if turn.number not in self._queries:
            self._queries[turn.number] = turn.query
        return self._queries[turn.number]

    def intern(self, spans: list[Span]) -> tuple[Span, ...]:
        """The same spans, as objects that all turns share.

        In a large window, `select` keeps hundreds of spans on each of thousands of turns, and most of them repeat.
        """
        return tuple(map(self._spans.setdefault, spans, spans))

    def role(self, position: int) -> str:
        """A negative position counts back into the system prompt, which stands before position 0."""
        return (self.pieces if position >= 0 else self.pinned)[position].message.role

    def next_with_role(self, role: str, start: int, end: int) -> int:
        return next((position for position in range(start, end) if self.role(position) == role), end)

    def language(self, end: int) -> Language:
        """Judged from the first few messages, and from none after `end`."""
        if (end := min(end, 8)) not in self._languages:
            self._languages[end] = language_of(" ".join(piece.message.text[:300] for piece in self.pieces[:end]))
        return self._languages[end]

    @lazy
    def bounds(self) -> NDArray[np.int64]:
        """Where each turn starts, and then where the chat ends."""
        return np.array([*self.starts, len(self.pieces)])

    @lazy
    def turn_tokens(self) -> NDArray[np.int64]:
        return np.diff(np.array(self.sums)[self.bounds])

    @lazy
    def index(self) -> Index:
        """A search index in which each turn is one text."""
        spans = zip(self.bounds, self.bounds[1:], strict=False)
        return Index("\n".join(piece.message.text for piece in self.pieces[start:end]) for start, end in spans)

    @lazy
    def normalized(self) -> list[str]:
        """Each message's text, in the form in which facts are looked for."""
        return [normalize(piece.message.text) for piece in self.pieces]

    @lazy
    def content_sums(self) -> list[int]:
        """Running totals without framing, for a framework that counts content alone."""
        return list(accumulate((self.framing.text(piece.message.text) for piece in self.pieces), initial=0))

    @lazy
    def results(self) -> list[int]:
        """The positions of the tool results."""
        return [piece.position for piece in self.pieces if piece.message.role == "tool"]

    @lazy
    def user_positions(self) -> list[int]:
        return [piece.position for piece in self.pieces if piece.message.role == "user"]

    @lazy
    def system_positions(self) -> list[int]:
        return [piece.position for piece in self.pieces if piece.message.role == "system"]

    @lazy
    def cleared_totals(self) -> Totals:
        """The same messages as they are sent once a strategy has cleared their tool results."""
        pieces = list(self.pieces)
        for position in self.results:
            blank = pieces[position].message.but(text=CLEARED, images=())
            pieces[position] = pieces[position]._replace(message=blank, tokens=self.framing.message(blank))
        return Totals(pieces)


def _by_turn(messages: Iterable[Message]) -> list[list[Message]]:
    turns: list[list[Message]] = []
    asked = False
    for message in messages:
        if not turns or (asked and message.starts_turn):
            turns.append([])
        asked = asked or message.starts_turn
        turns[-1].append(message)
    return turns
