"""The record of a replay: what each turn sent, what it left off, and by which rule."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, pairwise, takewhile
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
from mostrador.scenario import Compaction, Settings, Usage
from mostrador.scenario.request_body import request_body
from mostrador.strategies.base import Packed, PackingTask, Rule, Strategy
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

    measured: bool  # The log gives its size. Otherwise that is our count.
    scaled: bool  # Our count was above the log's, and every layer was scaled down to it.
    compaction: Compaction | None  # The last one before it.
    since: int  # The first step after that compaction.
    usage: Usage | None


class Run(NamedTuple):
    """Consecutive messages of a chat that are all kept, or all removed by one rule."""

    start: int
    end: int
    removal: Removal | None


class Record(NamedTuple):
    """One step of a replay. It holds all that is needed to explain it, so no verdict searches or replays to do that."""

    step: int  # From 1.
    chat: CountedChat
    turn: Turn
    request: Request
    packed: Packed  # What the strategy kept of the chat.
    rule: Rule  # What becomes of the rest.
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
        chat, turn = task.chat, task.turn
        return cls(
            turn.number, chat, turn, request, packed, strategy.rule, memory, retrieval, layers, prompt, fits, sent
        )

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

    @property
    def loses(self) -> bool:
        return not self.fits or self.left_off_tokens > 0

    def removal(self, position: int) -> Removal | None:
        """The rule that keeps a message of the chat from being sent whole. None if it is."""
        packed, quirks = self.packed, self.packed.quirks
        if within(packed.spans, position):
            if quirks.clip is not None:
                message = self.chat.pieces[position].message
                is_whole = any(piece.message is message and piece.position == position for piece in self.clipped or ())
                return None if is_whole else "clipped"
            is_result = quirks.cleared and self.chat.role(position) == "tool"
            return "cleared" if is_result and bisect_left(self.chat.results, position) < quirks.cleared else None
        if within(quirks.unseen, position):
            return "unseen"
        if self.rule == "folded" and position >= packed.carried[0]:  # It came after all that the summary stands for.
            return "cleared" if self.logged else "truncated"
        return self.rule

    def holds(self, position: int) -> bool:
        return self.removal(position) is None

    def runs(self) -> list[Run]:
        """The chat up to the end of this request. Pictures and verdicts all take what is kept from here."""
        packed, quirks, end = self.packed, self.packed.quirks, self.turn.end
        edges = {0, packed.carried[0], *chain(*packed.spans, *quirks.unseen)}
        if quirks.cleared or quirks.clip is not None:
            singles = [*self.chat.results[: quirks.cleared], *(piece.position for piece in self.clipped or ())]
            edges |= {*singles, *(position + 1 for position in singles)}
        runs: list[Run] = []
        for start, after in pairwise([*sorted(edge for edge in edges if 0 <= edge < end), end]):
            removal = self.removal(start)
            runs.append(Run(runs.pop().start if runs and runs[-1].removal == removal else start, after, removal))
        return runs

    @property
    def faults(self) -> list[Fault]:
        chat, spans, clipped = self.chat, self.packed.spans, self.clipped
        present: dict[Fault, bool] = {
            "no_reply_room": self.sent and not self.fits,
            "lost_system": not {*chat.pinned} <= {*(self.pinned if clipped is None else clipped)},
            "lost_question": bool(self.turn.asked) and not self.holds(self.turn.question),
            "orphan": any(0 < start < end and chat.role(start) == "tool" for start, end in spans),
            "unseen": bool(self.packed.quirks.unseen),
            "clipped": clipped is not None,
        }
        return [fault for fault, found in present.items() if found]


class LeftOff(NamedTuple):
    piece: Piece
    rule: Removal
    since: int  # Every turn from this one on has gone without it.


@dataclass(frozen=True, eq=False)
class Replay:
    """A sequence of steps. In a simulation each is a turn, and in a log each is a call to the model."""

    counted: CountedScenario
    settings: Settings
    strategy: Strategy | None  # A log has none.
    steps: tuple[Record, ...]
    records: tuple[Record, ...]  # Each turn's last step.

    @property
    def is_log(self) -> bool:
        return self.strategy is None

    @property
    def framework(self) -> Framework | None:
        return self.strategy.framework if self.strategy else None

    def beside(self, other: Record) -> Record:
        """This replay's record at the moment of another's."""
        return self.steps[other.step - 1] if self.is_log and other.logged else self.at(other.turn.number)

    def back_from(self, record: Record) -> Iterator[Record]:
        """The record, and then the steps before it, the latest first."""
        yield record
        yield from (self.steps[index] for index in reversed(range(record.step - 1)))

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

    def left_off(self, record: Record, most: int) -> list[LeftOff]:
        """The first pieces of the chat that a step goes without, each with its rule and since when."""

        def since(position: int) -> int:
            def lacks(step: Record) -> bool:
                return step.chat is record.chat and position < step.turn.end and not step.holds(position)

            return min(step.turn.number for step in takewhile(lacks, self.back_from(record)))

        off = ((p, run.removal) for run in record.runs() if run.removal for p in range(run.start, run.end))
        return [LeftOff(record.chat.pieces[position], rule, since(position)) for position, rule in islice(off, most)]

    @lazy
    def first_loss(self) -> int | None:
        """The first turn that leaves something off or does not fit."""
        return next((record.turn.number for record in self.records if record.loses), None)
