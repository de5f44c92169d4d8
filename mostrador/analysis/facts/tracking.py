"""Tracking one fact: the messages, memories and passages that hold it, and from those its state at a turn."""

import re
from bisect import bisect_left
from typing import Literal, NamedTuple

from mostrador.base.lazy import lazy
from mostrador.counting.chat import CountedChat
from mostrador.counting.layers import Piece
from mostrador.engine.counted_scenario import CountedScenario
from mostrador.engine.record import Record, Replay
from mostrador.language.matching import needle, overlap, says
from mostrador.language.text import contains, content_words, normalize, subject, terms
from mostrador.recall.summarizer import Summary

# "unknown": a summary that is not ours took its place. Shared words do not tell whether it says the same.
State = Literal["verbatim", "remembered", "retrieved", "summarized", "gone", "unknown"]
# "stale": it is on the counter, and out of date. "inexact": that summary can be read, and lacks its exact words.
Status = State | Literal["stale", "inexact"]
STATES: tuple[State, ...] = ("verbatim", "remembered", "retrieved", "summarized", "gone")
_WORDS_FOR_A_LOSS = 3  # With fewer main words, a paraphrase can well share none.
_OF_A_RULE = re.compile(
    r"\b(?:not?|never|always|must|should|only|avoid\w*|without|(?:do|ca|wo|does)n.?t|limits?|forbid\w*|rules?|user|prefer\w*|ask\w*"
    r"|instruct\w*|constraints?|nunca|siempre|debe\w*|solo|sin|evit\w+|prohib\w+|reglas?|usuari[oa]|pid\w+|instrucci\w+)\b"
)


class Closest(NamedTuple):
    text: str = ""
    share: float = 0  # Of the fact's words.


class TrackedFact:
    def __init__(self, counted: CountedScenario, text: str) -> None:
        self.counted, self.text, self.needle = counted, text, needle(text)
        self._checked: dict[str, bool] = {}
        self._closest: dict[Summary, Closest] = {}
        self._speaks_of_a_rule: dict[Summary, bool] = {}
        self.positions: dict[CountedChat, list[int]] = {
            chat: [position for position, normalized in enumerate(chat.normalized) if says(normalized, self.needle)]
            for chat in counted.chats
        }
        self.documents = [
            index for index, normalized in enumerate(counted.normalized_documents) if says(normalized, self.needle)
        ]

    def is_in(self, piece: Piece) -> bool:
        text = piece.message.text
        if text not in self._checked:
            self._checked[text] = says(normalize(text), self.needle)
        return self._checked[text]

    def _was_stored_as(self, text: str, turn: int) -> bool:
        """Whether a memory of this text holds the fact, or was written from a clause of it."""
        return says(normalize(text), self.needle) or (turn in self._turns and contains(self.needle, needle(text)))

    @lazy
    def _turns(self) -> set[int]:
        return {chat.pieces[position].turn for chat, positions in self.positions.items() for position in positions}

    @lazy
    def entries(self) -> list[int]:
        """The index of each memory of the fact. One that the user has edited is still its memory."""
        return [
            index
            for index, entry in enumerate(self.counted.store.entries)
            if any(self._was_stored_as(text, entry.turn) for text in {entry.text, entry.original})
        ]

    @lazy
    def edited_to(self) -> str:
        """What its memory says now, if the user has changed those words."""
        entries = [self.counted.store.entries[index] for index in self.entries]
        return next((entry.text for entry in entries if not self._was_stored_as(entry.text, entry.turn)), "")

    @property
    def was_stored_beforehand(self) -> bool:
        store = self.counted.store
        deleted = any(self._was_stored_as(text, turn) for text, turn in store.deleted if not turn)
        return deleted or any(store.entries[index].turn == 0 for index in self.entries)

    @lazy
    def was_deleted(self) -> bool:
        """Whether the user deleted its memory."""
        return not self.entries and any(self._was_stored_as(*deleted) for deleted in self.counted.store.deleted)

    @lazy
    def passages(self) -> list[tuple[int, ...]]:
        """Each passage that holds the fact or, where it crosses a cut, each run of passages."""
        passages = self.counted.library.passages if self.documents else []
        texts = {index: normalize(p.text) for index, p in enumerate(passages) if p.document in self.documents}
        for size in range(1, len(self.needle) // 40 + 3):
            runs = (tuple(range(first, first + size)) for first in texts if first + size - 1 in texts)
            if found := [run for run in runs if contains(" ".join(texts.get(p, "") for p in run), self.needle)]:
                return found
        return []

    @lazy
    def origin(self) -> Piece | None:
        """The first message of a chat that says it."""
        return next((chat.pieces[positions[0]] for chat, positions in self.positions.items() if positions), None)

    @lazy
    def first_turn(self) -> int | None:
        """The first turn whose request could hold it; None if it was never said."""
        if self.documents or self.was_stored_beforehand:
            return 1
        for chat, positions in self.positions.items():
            if chat.turns and any(map(self.is_in, chat.pinned)):
                return chat.turns[0].number
            if positions:
                said = chat.pieces[positions[0]].turn
                return said + (positions[0] >= chat.turns[said - chat.turns[0].number].end)
        return next((self.counted.store.entries[index].turn + 1 for index in self.entries), None)

    def said_by(self, turn: int) -> bool:
        return self.first_turn is not None and self.first_turn <= turn

    @lazy
    def _by_first_turn(self) -> dict[int, list[int]]:
        """A setup with another model has chats of its own, whose messages are in the same positions."""
        return {chat.turns[0].number: positions for chat, positions in self.positions.items() if chat.turns}

    def in_chat(self, record: Record) -> list[int]:
        """The pieces of this turn's chat that say it, up to the question."""
        positions = self._by_first_turn[record.chat.turns[0].number]
        return positions[: bisect_left(positions, record.turn.end)]

    def holder(self, record: Record) -> Piece | None:
        """The first piece of the request that holds the fact word for word, by the order of the states."""
        if record.clipped is not None:
            found = list(filter(self.is_in, record.clipped))
        else:
            chat, summary = record.chat, record.packed.summary
            found = list(filter(self.is_in, (*record.pinned, *record.turn.thoughts, *self.counted.documents)))
            found += [summary.piece] if summary and summary.piece and self.is_in(summary.piece) else []
            positions = self.in_chat(record)
            for start, end in reversed(record.packed.spans if positions else ()):
                inside = positions[bisect_left(positions, start) : bisect_left(positions, end)]
                found += [chat.pieces[position] for position in inside if record.holds(position)]
            if record.memories:
                found += [self.counted.store.entries[index].piece for index in record.memories if index in self.entries]
            if record.passages:
                picked = (run for run in self.passages if set(run) <= set(record.passages))
                found += [self.counted.library.passages[run[0]].piece for run in picked]
        return min(found, key=lambda piece: STATES.index(_state_in(piece)), default=None)

    def remains(self, record: Record) -> list[str]:
        """The sentences of our summary that stand for the fact."""
        if not record.summary or not self.in_chat(record):
            return []
        return [
            sentence.text
            for sentence in record.summary.sentences
            if any(source.turn in self._turns and overlap(source.text, self.text) for source in sentence.stands_for)
        ]

    def closest_sentence(self, summary: Summary | None) -> Closest:
        """The one that has most of the fact's words, for the user to judge. Empty if none has any."""
        if summary and summary not in self._closest:
            words = list(filter(None, map(subject, set(content_words(self.text)))))
            shared = {}
            for sentence in summary.sentences:
                theirs = set(terms(sentence.text))
                shared[sentence.text] = sum(not theirs.isdisjoint(word) for word in words)
            best = max(shared, key=lambda text: (shared[text], -len(text)), default="")
            self._closest[summary] = Closest(best, shared[best] / len(words)) if shared.get(best) else Closest()
        return self._closest[summary] if summary else Closest()

    def state(self, record: Record) -> State:
        """The first state that holds. A request that is never sent puts nothing on the counter."""
        if not record.sent:
            return "gone"
        if piece := self.holder(record):
            return _state_in(piece)
        if self.remains(record):
            return "summarized"
        is_not_ours = (record.logged and record.logged.compaction) or (record.summary and record.summary.inferred)
        is_folded = is_not_ours and "folded" in map(record.removal, self.in_chat(record))
        return "unknown" if is_folded and not (record.logged and self._left_no_trace(record.summary)) else "gone"

    def _left_no_trace(self, summary: Summary | None) -> bool:
        """An agent's summary seldom drops a rule, and often rewords it. So this asks for one with no rule at all."""
        if not summary or not summary.piece or self.closest_sentence(summary).share:
            return False
        if summary not in self._speaks_of_a_rule:
            self._speaks_of_a_rule[summary] = bool(_OF_A_RULE.search(normalize(summary.piece.message.text)))
        return not self._speaks_of_a_rule[summary] and len(subject(self.text)) >= _WORDS_FOR_A_LOSS

    def states(self, replay: Replay) -> list[State | None]:
        """One for each turn; None before the fact is said."""
        return [self.state(record) if self.said_by(record.turn.number) else None for record in replay.records]


def _state_in(piece: Piece) -> State:
    return "remembered" if piece.layer == "memory" else "retrieved" if piece.layer == "retrieval" else "verbatim"
