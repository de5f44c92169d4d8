"""The replay of a log: no strategy decides anything, since the log says what each request held, and its size."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate, groupby, pairwise

from mostrador.base.errors import InputError
from mostrador.base.interruption import checkpoint
from mostrador.counting.chat import CountedChat, Span, Turn
from mostrador.counting.layers import Layer, Layers, Piece
from mostrador.engine.bringing import Brought
from mostrador.engine.counted_scenario import CountedScenario
from mostrador.engine.record import Logged, Record, Replay
from mostrador.engine.request import Excerpt, Request
from mostrador.language.sentences import sentences
from mostrador.recall.summarizer import Summary
from mostrador.recall.summarizer.prose import Sentence
from mostrador.scenario import Compaction, Message, Observed, Settings
from mostrador.strategies.base import Packed
from mostrador.strategies.quirks import Quirks


def replay_log(counted: CountedScenario, settings: Settings) -> Replay:
    """A turn's record is that of its last request, leaving aside any that asks for a summary."""
    log = counted.scenario.observed
    if not log or len(counted.chats) != 1 or not counted.turn_count:
        raise InputError("observed.no_log")
    builder, chat = _Builder(counted, log), counted.chats[0]
    requests = [builder.record(each.end, each.prompt_tokens, number) for number, each in enumerate(log.requests, 1)]
    last_of = {
        each.turn.number: each for each, about in zip(requests, log.requests, strict=True) if not about.summarizes
    }
    ends = [record.turn.end for record in requests]
    records = tuple(
        last_of.get(turn.number) or builder.unsent(turn, bisect_right(ends, turn.question)) for turn in chat.turns
    )
    settings = settings.but(window=log.window or settings.window, memory=False, retrieval=False)
    if not requests:  # A log with no call in it still has its prompts to step through.
        records = tuple(record._replace(step=record.turn.number) for record in records)
    return Replay(counted, settings, None, tuple(requests) or records, records)


def adding_up(counted: dict[Layer, int], logged: int) -> Layers:
    """Our layers, made to add up to the log's figure: the rest is `unlogged`, and an excess is scaled away.

    >>> adding_up({"history": 6, "tools": 3}, 20).unlogged
    11
    >>> adding_up({"history": 6, "tools": 3}, 4)[1:3]
    (2, 2)
    """
    total = sum(counted.values())
    if total <= logged:
        return Layers(**{**counted, "unlogged": logged - total})
    return Layers(**dict(zip(counted, divided(logged, list(counted.values())), strict=True)))


def divided(total: int, weights: list[int]) -> list[int]:
    """Whole parts in proportion to the weights, which add up to the total."""
    whole = max(sum(weights), 1)
    return [end - start for start, end in pairwise(edge * total // whole for edge in accumulate(weights, initial=0))]


class _Builder:
    def __init__(self, counted: CountedScenario, log: Observed) -> None:
        self._counted, self._log, self._chat = counted, log, counted.chats[0]
        said = counted.scenario.chats[0]
        carried = counted.scenario.settings.carry_reasoning
        is_piece = (
            index >= len(said.opening) and (carried or message.kind != "reasoning")
            for index, message in enumerate(said.messages)
        )
        # A log counts messages. The chat's pieces leave out the system prompt and, as a rule, reasoning.
        self._positions = list(accumulate(is_piece, initial=0))
        self._is_piece = [after > before for before, after in zip(self._positions, self._positions[1:], strict=False)]
        self._compactions = sorted(log.compactions, key=lambda compaction: compaction.at)
        self._summaries = [_summary(each, n, self._chat) for n, each in enumerate(self._compactions, 1)]
        self._first_steps = [log.requests_before(each) + 1 for each in self._compactions]

    def _position(self, index: int) -> int:
        return self._positions[min(index, len(self._positions) - 1)]

    def _pieces(self, indexes: tuple[int, ...]) -> set[int]:
        return {self._position(index) for index in indexes if index < len(self._is_piece) and self._is_piece[index]}

    def _pinned_after(self, compaction: Compaction) -> tuple[Piece, ...]:
        """The scenario's own system prompt, and those of the chat's opening messages that a compaction kept."""
        own = int(bool(self._counted.scenario.system.strip()))
        indexed = enumerate(self._chat.pinned, -own)
        return tuple(piece for index, piece in indexed if not 0 <= index < compaction.at or index in compaction.kept)

    def unsent(self, turn: Turn, requests_before: int) -> Record:
        """A prompt that was interrupted, or that came after the log ended: what it would have been sent with."""
        return self.record(bisect_left(self._positions, turn.end), None, requests_before + 1, turn)

    def record(self, index: int, logged: int | None, step: int, turn: Turn | None = None) -> Record:
        checkpoint()
        chat, end, is_unsent = self._chat, turn.end if turn else self._position(index), turn is not None
        turn = turn or chat.turns[max(bisect_right(chat.starts, end - 1) - 1, 0)]
        done = bisect_right(self._compactions, index, key=lambda compaction: compaction.at)
        done = done if is_unsent else bisect_right(self._first_steps, step, hi=done)
        compaction, summary = (self._compactions[done - 1], self._summaries[done - 1]) if done else (None, None)
        start = self._position(compaction.at) if compaction else 0
        kept = sorted(position for position in self._pieces(compaction.kept) if position < start) if compaction else []
        clearings = (clearing for clearing in self._log.clearings if clearing.at <= index)
        cleared = sorted({p for each in clearings for p in self._pieces(each.results) if start <= p < end})
        spans = (*_runs(kept), *((a + 1, b) for a, b in zip([start - 1, *cleared], [*cleared, end], strict=True)))
        pinned = self._pinned_after(compaction) if compaction else None
        packed = Packed(
            tuple(span for span in spans if span[0] < span[1]), summary, (start, summary), quirks=Quirks(pinned)
        )
        turn = turn._replace(
            end=end,
            answer=turn.answer if turn.answer and turn.answer.position == end else None,
            thoughts=tuple(piece for piece in turn.thoughts if start <= piece.position < end),
        )
        request = Request(tuple(_parts(chat, turn, packed, cleared)), self._counted.scenario.toolbox, chat.framing)
        tokens = request.tokens_by_layer()
        prompt = sum(tokens.values()) if logged is None else logged
        since = self._first_steps[done - 1] if compaction else 0
        usage = None if is_unsent else self._log.requests[step - 1].usage
        about = Logged(logged is not None, sum(tokens.values()) > prompt, compaction, since, usage)
        layers = adding_up(tokens, prompt)
        return Record(
            step, chat, turn, request, packed, "folded", Brought(), Brought(), layers, prompt, True, True, about
        )


def _runs(positions: list[int]) -> Iterator[Span]:
    for _, group in groupby(enumerate(positions), key=lambda each: each[1] - each[0]):
        run = [position for _, position in group]
        yield run[0], run[-1] + 1


def _parts(chat: CountedChat, turn: Turn, packed: Packed, cleared: list[int]) -> Iterator[Piece | Excerpt]:
    """In order: the system prompt, what a compaction kept, its summary, and the messages since."""
    start = packed.carried[0]
    singles = [(chat.cleared_totals.pieces[position], 1) for position in cleared]  # Each replaces a message.
    singles += [(piece, 0) for piece in turn.thoughts]  # Reasoning goes before the message at its position.
    if turn.asked and any(a <= turn.question < b for a, b in packed.spans):
        singles.append((turn.asked._replace(layer="question"), 1))
    if packed.summary and packed.summary.piece:
        singles.insert(0, (packed.summary.piece._replace(position=start), 0))
    yield from chat.pinned if packed.quirks.pinned is None else packed.quirks.pinned
    done = 0
    for piece, takes in sorted(singles, key=lambda single: (single[0].position, single[1])):
        if done < piece.position:
            yield Excerpt(chat.totals, packed.spans, done, piece.position)
        yield piece
        done = piece.position + takes
    yield Excerpt(chat.totals, packed.spans, done, turn.end)


def _summary(compaction: Compaction, number: int, chat: CountedChat) -> Summary | None:
    if not compaction.summary:
        return None
    message = Message(role="user", text=compaction.summary)
    piece = Piece(message, "history", chat.framing.message(message), "summary", number)
    written = tuple(Sentence(text, inferred=True) for text in sentences(compaction.summary.replace("**", "")))
    return Summary("en", "user", "", piece.tokens, number, (), "", piece, sentences=written)
