"""The record of a replay: what each turn sent and left off. Charts, verdicts and exports read only this."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from operator import itemgetter
from typing import Any, Literal, NamedTuple

from mostrador.base.errors import InputError
from mostrador.base.lazy import lazy
from mostrador.counting.chat import CountedChat, Span, Turn
from mostrador.counting.framing import priming
from mostrador.counting.layers import ALWAYS_SHOWN, Layers, Piece
from mostrador.engine.counted_scenario import CountedScenario
from mostrador.scenario import Settings
from mostrador.scenario.request_body import request_body
from mostrador.strategies.base import Packed, Strategy

Removal = Literal["truncated", "folded", "passed_over", "middle", "cleared", "unseen", "clipped"]
Fault = Literal["no_reply_room", "lost_system", "lost_question", "orphan", "unseen", "clipped"]


def within(spans: tuple[Span, ...], place: int) -> bool:
    after = bisect_right(spans, place, key=itemgetter(0))
    return after > 0 and place < spans[after - 1][1]


class Record(NamedTuple):
    """One turn. It holds runs and numbers, not copies, so its size does not grow with the chat."""

    chat: CountedChat
    turn: Turn
    packed: Packed
    memories: tuple[int, ...]
    passages: tuple[int, ...]
    layers: Layers
    prompt_tokens: int
    fits: bool  # The request and the reply room are within the window.
    sent: bool  # It reaches the model. A framework also sends what leaves no room for the reply.
    clipped: tuple[Piece, ...] | None = None  # The whole request, when its start was cut by tokens.

    @property
    def total(self) -> int:
        return sum(self.layers)

    @property
    def pinned(self) -> tuple[Piece, ...]:
        return self.chat.pinned if self.packed.pinned is None else self.packed.pinned

    @property
    def summary_tokens(self) -> int:
        return self.packed.summary.tokens if self.packed.summary else 0

    @property
    def answer_tokens(self) -> int | None:
        """The real answer's length, where it is known."""
        return self.chat.framing.text(self.turn.answer.message.text) if self.turn.answer else None

    @property
    def left_off_tokens(self) -> int:
        chat = self.chat
        if self.clipped is not None:
            kept = sum(piece.tokens for piece in self.clipped if piece.source in ("chat", "system"))
        else:
            kept = sum(chat.tokens(*span) for span in self.packed.spans) + sum(p.tokens for p in self.pinned)
            kept -= chat.cleared_sums[self.packed.cleared] if self.packed.cleared else 0
        return max(chat.pinned_tokens + chat.tokens(0, self.turn.end) - kept, 0)

    def gaps(self) -> Iterator[Span]:
        """The runs of the chat that were dropped."""
        last = 0
        for start, end in (*self.packed.spans, (self.turn.end, self.turn.end)):
            if start > last:
                yield last, start
            last = end

    def is_cleared(self, place: int) -> bool:
        cleared = self.packed.cleared
        return cleared > 0 and self.chat.role(place) == "tool" and bisect_left(self.chat.results, place) < cleared

    def holds(self, place: int) -> bool:
        """Whether a piece of the chat is in the request, whole."""
        if self.clipped is not None:
            message = self.chat.pieces[place].message
            return any(piece.message is message and piece.place == place for piece in self.clipped)
        return within(self.packed.spans, place) and not self.is_cleared(place)


class LeftOff(NamedTuple):
    piece: Piece
    rule: Removal
    since: int  # The first turn of the run of turns that have gone without it.


@dataclass(frozen=True, eq=False)
class Replay:
    counted: CountedScenario
    settings: Settings
    strategy: Strategy
    records: tuple[Record, ...]

    def at(self, turn: int | None = None) -> Record:
        """A turn by its number; by default the last."""
        if not self.records:
            raise InputError("error.no_turns")
        first, last = self.records[0].turn.number, self.records[-1].turn.number
        if turn is not None and not first <= turn <= last:
            raise InputError("error.turn", turn=turn, last=last)
        return self.records[-1 if turn is None else turn - first]

    def pieces(self, record: Record) -> list[Piece]:
        """The request, message by message."""
        return list(record.clipped) if record.clipped is not None else lay_out(self.counted, self.settings, record)

    def definition_tokens(self, record: Record) -> int:
        """What the tool definitions take: the part of the prompt that is not a message or the priming."""
        if not self.counted.scenario.toolbox.tools:
            return 0
        return record.prompt_tokens - sum(piece.tokens for piece in self.pieces(record)) - priming(self.settings.model)

    def request(self, turn: int | None = None) -> dict[str, Any]:
        """The request as a Chat Completions body."""
        pieces = self.pieces(self.at(turn))
        return request_body((piece.message for piece in pieces), self.counted.scenario.toolbox)

    def to_json(self) -> dict[str, Any]:
        return {
            "turns": [
                {
                    "turn": record.turn.number,
                    "layers": {
                        layer: tokens
                        for layer, tokens in record.layers._asdict().items()
                        if tokens or layer in ALWAYS_SHOWN
                    },
                    "prompt_tokens": record.prompt_tokens,
                    "fits": record.fits,
                }
                for record in self.records
            ]
        }

    def removal(self, record: Record, place: int) -> Removal:
        """The rule that keeps a piece of the chat off this turn's counter."""
        if within(record.packed.unseen, place):
            return "unseen"
        if record.clipped is not None and within(record.packed.spans, place):
            return "clipped"
        return (
            "truncated" if self.strategy.rule == "folded" and place >= record.packed.carried[0] else self.strategy.rule
        )

    def left_off(self, record: Record, most: int) -> list[LeftOff]:
        """The first pieces of the chat that this turn goes without, each with its rule and since when."""
        found: list[LeftOff] = []
        for piece in record.chat.pieces[: record.turn.end]:
            if len(found) < most and not record.holds(piece.place):
                since = record.turn.number
                while (
                    since > piece.turn
                    and (before := self.at(since - 1)).turn.end > piece.place
                    and not before.holds(piece.place)
                ):
                    since -= 1
                found.append(LeftOff(piece, self.removal(record, piece.place), since))
        return found

    def faults(self, record: Record) -> list[Fault]:
        chat, spans = record.chat, record.packed.spans
        present: dict[Fault, bool] = {
            "no_reply_room": record.sent and not record.fits,
            "lost_system": not {*chat.pinned} <= {*(record.pinned if record.clipped is None else record.clipped)},
            "lost_question": bool(record.turn.asked) and not record.holds(record.turn.question),
            "orphan": any(0 < start < end and chat.role(start) == "tool" for start, end in spans),
            "unseen": bool(record.packed.unseen),
            "clipped": record.clipped is not None,
        }
        return [fault for fault, found in present.items() if found]

    @lazy
    def first_loss(self) -> int | None:
        """The first turn that leaves something off or does not fit."""
        return next((r.turn.number for r in self.records if not r.fits or r.left_off_tokens), None)


def lay_out(counted: CountedScenario, settings: Settings, record: Record) -> list[Piece]:
    """A record's pieces in the order in which they are sent."""
    chat, turn, packed = record.chat, record.turn, record.packed
    earlier: list[Piece] = []
    current: list[Piece] = []
    for start, end in packed.spans:
        earlier += chat.pieces[start : min(end, turn.question)]
        current += chat.pieces[max(start, turn.question) : end]
    if packed.cleared:
        blanks = {piece.place: piece for piece in chat.cleared[: packed.cleared]}
        earlier, current = ([blanks.get(piece.place, piece) for piece in part] for part in (earlier, current))
    if current and current[0] is turn.asked:
        current[0] = current[0]._replace(layer="question")
    if turn.thoughts:
        current = sorted([*turn.thoughts, *current], key=lambda piece: piece.place)
    summary = [packed.summary.piece] if packed.summary and packed.summary.piece else []
    brought = [
        *(counted.store.entries[place].piece for place in record.memories),
        *counted.documents,
        *(counted.library.passages[place].piece for place in record.passages),
    ]
    if settings.placement == "history":
        return [*record.pinned, *brought, *summary, *earlier, *current]
    return [*record.pinned, *summary, *earlier, *brought, *current]
