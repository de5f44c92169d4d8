"""A chat, counted once and laid out so that any run of its messages is summed in one subtraction."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mostrador.base.lazy import lazy
from mostrador.base.translation import Language
from mostrador.counting.framing import Framing
from mostrador.counting.layers import Layer, Piece, layer_of
from mostrador.language.bm25 import Index
from mostrador.language.text import language_of, normalize, terms
from mostrador.scenario import Chat, Message

Span = tuple[int, int]  # A run of a thread's pieces: the first, and one past the last.
CLEARED = "[cleared]"


class Turn(NamedTuple):
    """Where a turn lies among its thread's pieces."""

    number: int
    start: int  # Before `question` only when assistant messages open the chat.
    question: int
    end: int  # One past the last piece that is sent: the final answer is not.
    asked: Piece | None  # None in a chat without user messages.
    answer: Piece | None
    thoughts: tuple[Piece, ...]  # Reasoning sent in this turn alone; its place is the next piece's.
    answer_reasoning: int

    @property
    def query(self) -> list[str]:
        """The terms that this turn's searches look for."""
        return terms(self.asked.message.text) if self.asked else []


class CountedChat:
    def __init__(self, chat: Chat, framing: Framing, *, system: str, first_turn: int, carry_reasoning: bool) -> None:
        self.date = chat.date
        self.framing = framing
        opening = chat.opening
        prompt = [Message(role="system", text=system)] if system.strip() else []
        self.pinned = tuple(
            Piece(message, layer_of(message), framing.message(message), "system", place)
            for place, message in enumerate([*prompt, *opening])
        )
        self.pinned_tokens = sum(piece.tokens for piece in self.pinned)
        self._languages: dict[int, Language] = {}
        self._spans: dict[Span, Span] = {}
        self.pieces: list[Piece] = []
        self.turns: list[Turn] = []
        for number, messages in enumerate(_by_turn(chat.messages[len(opening) :]), first_turn):
            self._add(number, messages, carry_reasoning)
        self.starts = [turn.start for turn in self.turns]
        self.sums = list(accumulate((piece.tokens for piece in self.pieces), initial=0))
        self.layer_sums: dict[Layer, list[int]] = {
            layer: list(accumulate((p.tokens if p.layer == layer else 0 for p in self.pieces), initial=0))
            for layer in {piece.layer for piece in self.pieces} - {"history"}
        }

    def _add(self, number: int, messages: list[Message], carry_reasoning: bool) -> None:
        pieces, start = self.pieces, len(self.pieces)
        asked = answer = None
        thoughts: list[Piece] = []
        end = start
        for message in messages:
            piece = Piece(message, layer_of(message), self.framing.message(message), "chat", len(pieces), number)
            if message.kind == "reasoning":
                thoughts.append(piece)
                if carry_reasoning:
                    pieces.append(piece)
                continue
            pieces.append(piece)
            if answer:
                end = answer.place + 1
            answer = piece if message.role == "assistant" and not message.calls else None
            if not answer:
                end = len(pieces)
            if message.role == "user":
                asked = piece
        late, sent = 0, tuple[Piece, ...]()
        if thoughts:
            late = sum(self.framing.text(piece.message.text) for piece in thoughts if piece.place >= end)
            sent = (
                () if carry_reasoning else tuple(p for p in thoughts if (asked.place if asked else -1) < p.place < end)
            )
        self.turns.append(Turn(number, start, asked.place if asked else start, end, asked, answer, sent, late))

    def tokens(self, start: int, end: int) -> int:
        return self.sums[end] - self.sums[start]

    def suffix(self, end: int, budget: float) -> int:
        """The first piece of the longest run that stops at `end` and is within the budget."""
        return bisect_left(self.sums, self.sums[end] - budget, 0, end)

    def whole_turns(self, turn: Turn, budget: float) -> int:
        """The first piece of the longest run of whole turns before the question that is within the budget."""
        following = bisect_left(self.starts, self.suffix(turn.question, budget))
        return min(self.starts[following], turn.question) if following < len(self.starts) else turn.question

    def shared(self, spans: list[Span]) -> tuple[Span, ...]:
        """The same runs, as one object each for all the turns that keep them."""
        return tuple(map(self._spans.setdefault, spans, spans))

    def role(self, place: int) -> str:
        """Negative places count back through the pinned pieces, which stand before place 0."""
        return (self.pieces if place >= 0 else self.pinned)[place].message.role

    def next_with_role(self, role: str, start: int, end: int) -> int:
        return next((place for place in range(start, end) if self.role(place) == role), end)

    @lazy
    def bounds(self) -> NDArray[np.int64]:
        return np.array([*self.starts, len(self.pieces)])

    @lazy
    def turn_tokens(self) -> NDArray[np.int64]:
        return np.diff(np.array(self.sums)[self.bounds])

    @lazy
    def index(self) -> Index:
        """One text a turn."""
        spans = zip(self.bounds, self.bounds[1:], strict=False)
        return Index("\n".join(piece.message.text for piece in self.pieces[a:b]) for a, b in spans)

    @lazy
    def normalized(self) -> list[str]:
        return [normalize(piece.message.text) for piece in self.pieces]

    @lazy
    def content_sums(self) -> list[int]:
        """Running totals without framing, for a framework that counts content alone."""
        return list(accumulate((self.framing.text(piece.message.text) for piece in self.pieces), initial=0))

    @lazy
    def results(self) -> list[int]:
        """The places of the tool results."""
        return [piece.place for piece in self.pieces if piece.message.role == "tool"]

    @lazy
    def cleared(self) -> list[Piece]:
        """Each tool result as it is sent once a strategy has cleared it."""
        blanks = [(self.pieces[place], self.pieces[place].message.but(text=CLEARED)) for place in self.results]
        return [piece._replace(message=blank, tokens=self.framing.message(blank)) for piece, blank in blanks]

    @lazy
    def cleared_sums(self) -> list[int]:
        """Running totals of what clearing saves."""
        return list(accumulate((self.pieces[p.place].tokens - p.tokens for p in self.cleared), initial=0))

    @lazy
    def system_places(self) -> list[int]:
        return [piece.place for piece in self.pieces if piece.message.role == "system"]

    def language(self, end: int) -> Language:
        """Judged from the first messages, and none after `end`."""
        seen = min(end, 8)
        if seen not in self._languages:
            self._languages[seen] = language_of(" ".join(piece.message.text[:300] for piece in self.pieces[:seen]))
        return self._languages[seen]


def _by_turn(messages: Iterable[Message]) -> list[list[Message]]:
    turns: list[list[Message]] = []
    asked = False
    for message in messages:
        if not turns or (asked and message.role == "user"):
            turns.append([])
        asked = asked or message.role == "user"
        turns[-1].append(message)
    return turns
