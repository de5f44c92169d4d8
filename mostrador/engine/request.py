"""A request: the messages that one call to the model sends, in order.

`assemble` alone decides what a request holds. Its list of messages and its token counts are both read from the
result, so they cannot disagree.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mostrador.counting.chat import CountedChat, Span, Totals, Turn
from mostrador.counting.framing import Framing
from mostrador.counting.layers import LAYERS, Layer, Piece
from mostrador.engine.bringing import Brought
from mostrador.scenario import Toolbox
from mostrador.strategies.base import Packed


class Excerpt(NamedTuple):
    """The messages of a chat that are in some spans and lie between `start` and `end`.

    It stands in for a list of them. A long chat has thousands of requests with thousands of messages each,
    which would be too many to copy or to add up one by one.
    """

    totals: Totals
    spans: tuple[Span, ...]
    start: int
    end: int

    def runs(self) -> list[Span]:
        start, end = self.start, self.end
        return [(max(a, start), min(b, end)) for a, b in self.spans if a < end and b > start]

    @property
    def tokens(self) -> int:
        sums = self.totals.sums
        return sum(sums[end] - sums[start] for start, end in self.runs())

    def pieces(self) -> Iterator[Piece]:
        for start, end in self.runs():
            yield from self.totals.pieces[start:end]


class Request(NamedTuple):
    contents: tuple[Piece | Excerpt | Brought, ...]
    toolbox: Toolbox
    framing: Framing

    @property
    def parts(self) -> Iterator[Piece | Excerpt]:
        """The contents, with each memory and passage on its own."""
        for part in self.contents:
            yield from part.pieces if isinstance(part, Brought) else (part,)

    def pieces(self) -> Iterator[Piece]:
        """Message by message."""
        for part in self.parts:
            yield from part.pieces() if isinstance(part, Excerpt) else (part,)

    @property
    def definition_tokens(self) -> int:
        messages = (piece.message for piece in self.pieces())
        return self.framing.definitions(self.toolbox, messages) if self.toolbox.tools else 0

    def tokens_by_layer(self) -> dict[Layer, int]:
        """They add up to the prompt tokens."""
        tokens = dict.fromkeys(LAYERS, 0)
        for part in self.contents:
            if isinstance(part, Excerpt):
                for start, end in part.runs():
                    for layer, sums in part.totals.by_layer.items():
                        tokens[layer] += sums[end] - sums[start]
            elif not isinstance(part, Brought):
                tokens[part.layer] += part.tokens
            elif part.tokens:
                tokens[part.stored[0].layer] += part.tokens
        tokens["tools"] += self.definition_tokens
        tokens["question"] += self.framing.priming
        return tokens


def assemble(
    chat: CountedChat,
    turn: Turn,
    packed: Packed,
    documents: Brought,
    brought: Sequence[Brought],
    toolbox: Toolbox,
    *,
    brought_first: bool,
) -> Request:
    """The system prompt, whole documents, the history, what memory and retrieval brought, and the current turn.

    What never changes comes first, where a cache can reuse it.
    """
    system = chat.pinned if packed.quirks.pinned is None else packed.quirks.pinned
    summary = [packed.summary.piece] if packed.summary and packed.summary.piece else []
    history: tuple[Piece | Excerpt, ...] = (*summary, *_excerpts(chat, packed, 0, turn.question))
    middle = tuple(brought) + history if brought_first else history + tuple(brought)
    request = Request((*system, documents, *middle, *_current_turn(chat, turn, packed)), toolbox, chat.framing)
    return request if packed.quirks.clip is None else _without_its_start(request, packed.quirks.clip)


def _excerpts(chat: CountedChat, packed: Packed, start: int, end: int) -> list[Excerpt]:
    """The kept messages between two positions. Up to the last cleared tool result, results are blank."""
    if not packed.quirks.cleared:
        return [Excerpt(chat.totals, packed.spans, start, end)]
    whole_from = min(max(chat.results[packed.quirks.cleared - 1] + 1, start), end)
    return [
        Excerpt(chat.cleared_totals, packed.spans, start, whole_from),
        Excerpt(chat.totals, packed.spans, whole_from, end),
    ]


def _current_turn(chat: CountedChat, turn: Turn, packed: Packed) -> list[Piece]:
    """The question, and any tool calls, results and reasoning since."""
    pieces: list[Piece] = []
    for excerpt in _excerpts(chat, packed, turn.question, turn.end):
        for start, end in excerpt.runs():
            pieces += excerpt.totals.pieces[start:end]
    if pieces and pieces[0] is turn.asked:
        pieces[0] = pieces[0]._replace(layer="question")
    return sorted([*turn.thoughts, *pieces], key=lambda piece: piece.position) if turn.thoughts else pieces


def _without_its_start(request: Request, most_tokens: int) -> Request:
    """The request's last tokens. The message that the cut falls in keeps its framing and the end of its text."""
    framing, kept = request.framing, list[Piece]()
    budget = most_tokens - framing.request([], request.toolbox)
    for piece in reversed(list(request.pieces())):
        if piece.tokens > budget:
            room_for_text = budget - piece.tokens + framing.text(piece.message.text)
            if room_for_text > 0:
                message = piece.message.but(text=framing.tokenizer.tail(piece.message.text, room_for_text))
                kept.append(piece._replace(message=message, tokens=framing.message(message)))
            break
        kept.append(piece)
        budget -= piece.tokens
    return request._replace(contents=tuple(reversed(kept)))
