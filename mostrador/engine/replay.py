"""The replay: builds each turn's request the way a product would, and records it."""

from collections.abc import Iterator, Sequence

import numpy as np

from mostrador.counting.chat import CountedChat, Turn
from mostrador.counting.framing import Framing, priming
from mostrador.counting.layers import Layers, Piece
from mostrador.engine.counted_scenario import CountedScenario
from mostrador.engine.record import Record, Replay, lay_out, within
from mostrador.language.bm25 import Indexes
from mostrador.recall.summarizer import Summarizer
from mostrador.scenario import Scenario, Settings
from mostrador.strategies import get_strategy
from mostrador.strategies.base import Packed, PackingTask, Strategy

_BATCH = 32
_NOTHING: Indexes = np.zeros(0, dtype=np.intp)


def replay(scenario: Scenario) -> Replay:
    """Every turn's request under the scenario's own settings.

    >>> replay(Scenario(question="hello")).at(1).prompt_tokens
    8
    """
    return replay_with(CountedScenario(scenario), scenario.settings)


def replay_with(counted: CountedScenario, settings: Settings, *, only: int | None = None) -> Replay:
    """Replay under other settings. With `only`, just the turns that this one depends on."""
    strategy = get_strategy(settings.strategy)
    records: list[Record] = []
    for chat in counted.chats:
        turns = chat.turns
        if only is not None:
            last = only - turns[0].number if turns else -1
            if not 0 <= last < len(turns):
                continue
            turns = turns[0 if strategy.sequential or settings.large_steps else last : last + 1]
        product = _Product(counted, chat, settings, strategy)
        previous = None
        for turn, passages, memories in product.searches(turns):
            records.append(product.build(turn, previous, passages, memories))
            previous = records[-1].packed
    return Replay(counted, settings, strategy, tuple(records))


class _Product:
    """Builds the requests of one chat."""

    def __init__(self, counted: CountedScenario, chat: CountedChat, settings: Settings, strategy: Strategy) -> None:
        self.counted, self.chat, self.settings, self.strategy = counted, chat, settings, strategy
        self.summarizer = Summarizer(counted.framing, counted.scenario.summaries)
        self.priming = priming(settings.model)
        self.definitions = self._definitions(chat.pinned)
        self.documents = sum(piece.tokens for piece in counted.documents)
        self.reserved = settings.reply + settings.reasoning
        self.free = (
            settings.window - self.reserved - chat.pinned_tokens - self.definitions - self.documents - self.priming
        )
        self.remembers = settings.memory and bool(counted.store.entries)
        self.retrieves = settings.retrieval and bool(counted.library.passages)

    def searches(self, turns: Sequence[Turn]) -> Iterator[tuple[Turn, Indexes, Indexes]]:
        """Each turn with its passages and memories, best first. One kind of work at a time runs much faster."""
        for first in range(0, len(turns), _BATCH):
            batch = turns[first : first + _BATCH]
            passages = memories = [_NOTHING] * len(batch)
            queries = [turn.query for turn in batch] if self.retrieves or self.remembers else []
            if self.retrieves:
                passages = [self.counted.library.ranked(query) for query in queries]
            if self.remembers:
                memories = [self.counted.store.ranked(q, turn.number) for q, turn in zip(queries, batch, strict=True)]
            yield from zip(batch, passages, memories, strict=True)

    def build(self, turn: Turn, previous: Packed | None, matches: Indexes, entries: Indexes) -> Record:
        spare = self.free - self.chat.tokens(turn.question, turn.end)
        if turn.thoughts:
            spare -= sum(piece.tokens for piece in turn.thoughts)
        task = PackingTask(self.chat, turn, self.settings, self.summarizer, previous, spare)
        if spare <= 0 or not (self.remembers or self.retrieves):
            return self._record(turn, self.strategy.pack(task), (), ())

        passages: list[int] = []
        if self.retrieves:
            library = self.counted.library
            passages = library.pick(matches, spare * self.settings.retrieval_share // 100)
            task = task._replace(brought=sum(library.passages[place].piece.tokens for place in passages))
        packed, memories = self._remember(task, entries) if self.remembers else (self.strategy.pack(task), [])
        return self._record(turn, packed, tuple(sorted(memories)), tuple(sorted(passages)))

    def _remember(self, task: PackingTask, entries: Indexes) -> tuple[Packed, list[int]]:
        """Memory skips what history holds, and history gets what memory leaves, so the two are settled together."""
        store, chat = self.counted.store, self.chat
        budget = min(task.spare * self.settings.memory_share // 100, task.room)
        packed = self.strategy.pack(task._replace(brought=task.brought + budget))
        picked = store.pick(entries, store.held(chat, packed.spans), budget)
        while True:
            used = sum(store.entries[place].piece.tokens for place in picked)
            wider = self.strategy.pack(task._replace(brought=task.brought + used, at_least=packed))
            if wider.spans == packed.spans:
                return wider, picked
            packed, held = wider, store.held(chat, wider.spans)
            if not held[picked].any():
                return packed, picked
            picked = [place for place in picked if not held[place]]

    def _record(self, turn: Turn, packed: Packed, memories: tuple[int, ...], passages: tuple[int, ...]) -> Record:
        chat = self.chat
        tokens = dict.fromkeys(Layers._fields, 0)
        history = packed.summary.tokens if packed.summary else 0
        sums = chat.sums
        for start, end in packed.spans:
            history += sums[end] - sums[start]
        for layer, totals in chat.layer_sums.items():
            tokens[layer] = sum(totals[end] - totals[start] for start, end in packed.spans)
            history -= tokens[layer]
        asked = turn.asked.tokens if turn.asked and within(packed.spans, turn.question) else 0
        tokens["history"], tokens["question"] = history - asked, asked
        for piece in (*(chat.pinned if packed.pinned is None else packed.pinned), *turn.thoughts):
            tokens[piece.layer] += piece.tokens
        for place in memories:
            tokens["memory"] += self.counted.store.entries[place].piece.tokens
        for place in passages:
            tokens["retrieval"] += self.counted.library.passages[place].piece.tokens
        tokens["retrieval"] += self.documents
        if packed.cleared:
            tokens["tools"] -= chat.cleared_sums[packed.cleared]

        definitions, clipped = self.definitions, None
        # The definitions' cost depends on the first system message, which is nearly always the pinned one.
        unusual = definitions and (
            packed.pinned is not None or not any(p.message.role == "system" for p in chat.pinned)
        )
        if unusual or packed.clip is not None:
            draft = Record(chat, turn, packed, memories, passages, Layers(), 0, fits=False, sent=False)
            pieces = lay_out(self.counted, self.settings, draft)
            if packed.clip is not None:
                budget = packed.clip - self.priming - self._definitions(())
                pieces = _clip(pieces, budget, chat.framing)
                clipped, tokens = tuple(pieces), dict.fromkeys(tokens, 0)
                for piece in pieces:
                    tokens[piece.layer] += piece.tokens
            definitions = self._definitions(pieces)
        tokens["tools"] += definitions
        tokens["question"] += self.priming

        prompt, window = sum(tokens.values()), self.settings.window
        tokens["reasoning"] += self.settings.reasoning
        tokens["reply"] = self.settings.reply
        fits = prompt + self.reserved <= window
        sent = fits or (self.strategy.framework is not None and prompt < window)
        return Record(chat, turn, packed, memories, passages, Layers(*tokens.values()), prompt, fits, sent, clipped)

    def _definitions(self, pieces: Sequence[Piece]) -> int:
        first_system = next((piece.message for piece in pieces if piece.message.role == "system"), None)
        return self.counted.framing.toolbox(self.counted.scenario.toolbox, first_system)


def _clip(pieces: Sequence[Piece], budget: int, framing: Framing) -> list[Piece]:
    """The request's tail. The message that the cut falls in keeps its framing and the end of its text."""
    kept: list[Piece] = []
    for piece in reversed(pieces):
        if piece.tokens > budget:
            room = budget - piece.tokens + framing.text(piece.message.text)
            if room > 0:
                message = piece.message.but(text=framing.tokenizer.tail(piece.message.text, room))
                kept.append(piece._replace(message=message, tokens=framing.message(message)))
            break
        kept.append(piece)
        budget -= piece.tokens
    return kept[::-1]
