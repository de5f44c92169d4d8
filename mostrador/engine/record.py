"""The record of a replay: what each turn sent, what it left off, and by which rule."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from operator import itemgetter
from typing import Any, Literal, NamedTuple

from mostrador.base.errors import InputError
from mostrador.base.lazy import lazy
from mostrador.counting.chat import CountedChat, Span, Turn
from mostrador.counting.families import family_of
from mostrador.counting.layers import ALWAYS_SHOWN, Layers, Piece
from mostrador.engine.bringing import Brought
from mostrador.engine.counted_scenario import CountedScenario
from mostrador.engine.request import Excerpt, Request
from mostrador.recall.summarizer import Summary
from mostrador.scenario import Compaction, Settings
from mostrador.scenario.request_body import request_body
from mostrador.strategies.base import Packed, PackingTask, Strategy
from mostrador.strategies.quirks import Framework

Removal = Literal["truncated", "folded", "passed_over", "middle", "cleared", "unseen", "clipped"]
Fault = Literal["no_reply_room", "lost_system", "lost_question", "orphan", "unseen", "clipped"]


def within(spans: tuple[Span, ...], position: int) -> bool:
    after = bisect_right(spans, position, key=itemgetter(0))
    return after > 0 and position < spans[after - 1][1]


def shown_layers(layers: Layers) -> dict[str, int]:
    return {layer: tokens for layer, tokens in layers._asdict().items() if tokens or layer in ALWAYS_SHOWN}


def input_limit(settings: Settings) -> int:
    """The longest prompt that the model accepts. For most models that is the whole window."""
    return family_of(settings.model).input_limit(settings.window) or settings.window


def prompt_room(settings: Settings) -> int:
    """The longest prompt that the model accepts and that leaves the reply its room."""
    return min(input_limit(settings), settings.window - settings.reply - settings.reasoning)


def _is_said(piece: Piece, turn: Turn) -> bool:
    """Whether a piece is one of the chat's own messages, and not something that was added to the request."""
    return piece.source == "system" or (piece.source == "chat" and not (turn.thoughts and piece.layer == "reasoning"))


class Logged(NamedTuple):
    """What a record that comes from a log knows besides."""

    number: int  # Of the request, from 1.
    measured: bool  # The log gives its size. Otherwise that is our count.
    scaled: bool  # Our count was above the log's, and every layer was scaled down to it.
    compaction: Compaction | None  # The last one before it.
    since: int  # The first request after that compaction.


class Record(NamedTuple):
    """One turn. It holds all that is needed to explain the turn, so no verdict searches or replays to do that."""

    chat: CountedChat
    turn: Turn
    request: Request
    packed: Packed  # What the strategy kept of the chat.
    memory: Brought
    retrieval: Brought
    layers: Layers  # The request's tokens, and the room for the reply.
    prompt_tokens: int
    fits: bool  # The request and the reply room are within the window, and the model's input limit.
    sent: bool  # It reaches the model. A framework also sends a request that leaves no room for the reply.
    logged: Logged | None = None

    @classmethod
    def of(
        cls,
        request: Request,
        task: PackingTask,
        strategy: Strategy,
        packed: Packed,
        memory: Brought,
        retrieval: Brought,
        limit: int | None = None,  # The model's input limit.
    ) -> "Record":
        settings, tokens = task.settings, request.tokens_by_layer()
        prompt = sum(tokens.values())
        tokens["reasoning"] += settings.reasoning
        tokens["reply"] += settings.reply
        layers = Layers(*tokens.values())
        fits = sum(layers) <= settings.window
        sent = fits or (strategy.framework is not None and prompt < settings.window)
        sent = sent and (limit is None or prompt <= limit)
        return cls(task.chat, task.turn, request, packed, memory, retrieval, layers, prompt, fits, sent)

    @property
    def memories(self) -> tuple[int, ...]:
        """The index in the store of each memory that was brought."""
        return tuple(self.memory.indexes.tolist())

    @property
    def passages(self) -> tuple[int, ...]:
        return tuple(self.retrieval.indexes.tolist())

    @property
    def clipped(self) -> tuple[Piece, ...] | None:
        """What is left of the request, if its start was cut away by tokens."""
        return None if self.packed.quirks.clip is None else tuple(self.request.pieces())

    @property
    def total(self) -> int:
        return sum(self.layers)

    @property
    def pinned(self) -> tuple[Piece, ...]:
        return self.chat.pinned if self.packed.quirks.pinned is None else self.packed.quirks.pinned

    @property
    def dropped_system(self) -> list[Piece]:
        return [piece for piece in self.chat.pinned if piece not in self.pinned]

    @property
    def turns_in_earlier_chats(self) -> int:
        return self.chat.turns[0].number - 1

    @property
    def summary(self) -> Summary | None:
        return self.packed.summary

    @property
    def summary_tokens(self) -> int:
        return min(self.packed.summary.tokens, self.layers.history) if self.packed.summary else 0

    @property
    def answer_tokens(self) -> int | None:
        """The real answer's length, where it is known."""
        return self.chat.framing.text(self.turn.answer.message.text) if self.turn.answer else None

    @property
    def left_off_tokens(self) -> int:
        chat, parts = self.chat, (part for part in self.request.contents if not isinstance(part, Brought))
        kept = sum(part.tokens for part in parts if isinstance(part, Excerpt) or _is_said(part, self.turn))
        return max(chat.pinned_tokens + chat.tokens(0, self.turn.end) - kept, 0)

    def gaps(self) -> Iterator[Span]:
        """The runs of the chat that were dropped."""
        last = 0
        for start, end in (*self.packed.spans, (self.turn.end, self.turn.end)):
            if start > last:
                yield last, start
            last = end

    def is_cleared(self, position: int) -> bool:
        cleared = self.packed.quirks.cleared
        return cleared > 0 and self.chat.role(position) == "tool" and bisect_left(self.chat.results, position) < cleared

    def holds(self, position: int) -> bool:
        """Whether a piece of the chat is in the request, whole."""
        if self.packed.quirks.clip is not None:
            message = self.chat.pieces[position].message
            return any(piece.message is message and piece.position == position for piece in self.request.pieces())
        return within(self.packed.spans, position) and not self.is_cleared(position)


class LeftOff(NamedTuple):
    piece: Piece
    rule: Removal
    since: int  # Every turn from this one on has gone without it.


@dataclass(frozen=True, eq=False)
class Replay:
    counted: CountedScenario
    settings: Settings
    strategy: Strategy
    records: tuple[Record, ...]  # One for each turn.
    requests: tuple[Record, ...] = ()  # For a log, one for each call to the model.

    @property
    def summarizes(self) -> bool:
        return self.strategy.rule == "folded"

    @property
    def selects(self) -> bool:
        """Whether what is kept depends on the question."""
        return self.strategy.rule == "passed_over"

    @property
    def framework(self) -> Framework | None:
        return self.strategy.framework

    def at(self, turn: int | None = None) -> Record:
        """A turn by its number; by default the last."""
        if not self.records:
            raise InputError("error.no_turns")
        first, last = self.records[0].turn.number, self.records[-1].turn.number
        if turn is not None and not first <= turn <= last:
            raise InputError("error.turn", turn=turn, last=last)
        return self.records[-1 if turn is None else turn - first]

    def excess(self, record: Record) -> int:
        """By how many tokens a request is too long, for the window or for the model's input limit."""
        return max(record.total - self.settings.window, record.prompt_tokens - input_limit(self.settings), 0)

    def pieces(self, record: Record) -> list[Piece]:
        """The request, message by message."""
        return list(record.request.pieces())

    def definition_tokens(self, record: Record) -> int:
        """What the tool definitions take of the prompt."""
        return record.request.definition_tokens

    def request(self, turn: int | None = None) -> dict[str, Any]:
        """The request as a Chat Completions body."""
        request = self.at(turn).request
        return request_body((piece.message for piece in request.pieces()), request.toolbox)

    def to_json(self) -> dict[str, Any]:
        return {
            "turns": [
                {
                    "turn": record.turn.number,
                    "layers": shown_layers(record.layers),
                    "prompt_tokens": record.prompt_tokens,
                    "fits": record.fits,
                }
                for record in self.records
            ]
        }

    def removal(self, record: Record, position: int) -> Removal:
        """The rule that keeps a piece of the chat off this turn's counter."""
        if record.logged:
            return "folded" if position < record.packed.carried[0] else "cleared"
        if within(record.packed.quirks.unseen, position):
            return "unseen"
        if record.clipped is not None and within(record.packed.spans, position):
            return "clipped"
        return (
            "truncated"
            if self.strategy.rule == "folded" and position >= record.packed.carried[0]
            else self.strategy.rule
        )

    def left_off(self, record: Record, most: int) -> list[LeftOff]:
        """The first pieces of the chat that this turn goes without, each with its rule and since when."""
        found: list[LeftOff] = []
        for piece in record.chat.pieces[: record.turn.end]:
            if len(found) < most and not record.holds(piece.position):
                since = record.turn.number
                while (
                    since > piece.turn
                    and (before := self.at(since - 1)).turn.end > piece.position
                    and not before.holds(piece.position)
                ):
                    since -= 1
                found.append(LeftOff(piece, self.removal(record, piece.position), since))
        return found

    def faults(self, record: Record) -> list[Fault]:
        chat, spans = record.chat, record.packed.spans
        present: dict[Fault, bool] = {
            "no_reply_room": record.sent and not record.fits,
            "lost_system": not {*chat.pinned} <= {*(record.pinned if record.clipped is None else record.clipped)},
            "lost_question": bool(record.turn.asked) and not record.holds(record.turn.question),
            "orphan": any(0 < start < end and chat.role(start) == "tool" for start, end in spans),
            "unseen": bool(record.packed.quirks.unseen),
            "clipped": record.clipped is not None,
        }
        return [fault for fault, found in present.items() if found]

    @lazy
    def first_loss(self) -> int | None:
        """The first turn that leaves something off or does not fit."""
        return next((r.turn.number for r in self.records if not r.fits or r.left_off_tokens), None)
