"""A fact's trail: every place that holds it, and from those and a turn's record, its state."""

from bisect import bisect_left
from typing import Literal

from mostrador.facts.picking import needle
from mostrador.language.words import contains, fold, terms
from mostrador.layers import Piece
from mostrador.lazy import lazy
from mostrador.pantry import Pantry
from mostrador.record import Record, Replay
from mostrador.summarizer.notes import Note
from mostrador.thread import Thread

State = Literal["verbatim", "remembered", "retrieved", "summarized", "gone"]
Standing = State | Literal["stale"]  # On the counter, while the statement that replaces it is not.
STATES: tuple[State, ...] = ("verbatim", "remembered", "retrieved", "summarized", "gone")


class Trail:
    def __init__(self, pantry: Pantry, text: str) -> None:
        self.pantry, self.text, self.needle = pantry, text, needle(text)
        self.terms = frozenset(terms(text))
        self._checked: dict[str, bool] = {}
        self._survives: dict[tuple[Note, int], bool] = {}
        self.places: dict[Thread, list[int]] = {
            thread: [place for place, folded in enumerate(thread.folded) if contains(folded, self.needle)]
            for thread in pantry.threads
        }
        self.documents = [
            place for place, folded in enumerate(pantry.folded_documents) if contains(folded, self.needle)
        ]

    def is_in(self, piece: Piece) -> bool:
        text = piece.message.text
        if text not in self._checked:
            self._checked[text] = contains(fold(text), self.needle)
        return self._checked[text]

    @lazy
    def entries(self) -> list[int]:
        """The memories that hold the fact, or one of its sentences."""
        store = self.pantry.store
        sources = {thread.pieces[place].turn for thread, places in self.places.items() for place in places}
        return [
            place
            for place, entry in enumerate(store.entries)
            if contains(fold(entry.text), self.needle)
            or (entry.turn in sources and contains(self.needle, needle(entry.text)))
        ]

    @lazy
    def passages(self) -> list[tuple[int, ...]]:
        """Each passage that holds the fact or, where it crosses a cut, each run of passages."""
        passages = self.pantry.library.passages if self.documents else []
        texts = {place: fold(p.text) for place, p in enumerate(passages) if p.document in self.documents}
        for size in range(1, len(self.needle) // 40 + 3):
            runs = (tuple(range(first, first + size)) for first in texts if first + size - 1 in texts)
            if found := [run for run in runs if contains(" ".join(texts.get(p, "") for p in run), self.needle)]:
                return found
        return []

    @lazy
    def origin(self) -> Piece | None:
        """The first message of a chat that says it."""
        return next((thread.pieces[places[0]] for thread, places in self.places.items() if places), None)

    @lazy
    def first_turn(self) -> int | None:
        """The first turn whose request could hold it; None if it was never said."""
        if self.documents or any(self.pantry.store.entries[place].turn == 0 for place in self.entries):
            return 1
        for thread, places in self.places.items():
            if thread.turns and any(map(self.is_in, thread.pinned)):
                return thread.turns[0].number
            if places:
                said = thread.pieces[places[0]].turn
                return said + (places[0] >= thread.turns[said - thread.turns[0].number].end)
        return next((self.pantry.store.entries[place].turn + 1 for place in self.entries), None)

    def said_by(self, turn: int) -> bool:
        return self.first_turn is not None and self.first_turn <= turn

    def in_chat(self, record: Record) -> list[int]:
        """The pieces of this turn's chat that say it, up to the question."""
        places = self.places[record.thread]
        return places[: bisect_left(places, record.turn.end)]

    def holder(self, record: Record) -> Piece | None:
        """The first piece of the request that holds the fact word for word, by the order of the states."""
        if record.clipped is not None:
            found = list(filter(self.is_in, record.clipped))
        else:
            thread, summary = record.thread, record.packed.summary
            found = list(filter(self.is_in, (*record.pinned, *record.turn.thoughts, *self.pantry.documents)))
            found += [summary.piece] if summary and summary.piece and self.is_in(summary.piece) else []
            places = self.in_chat(record)
            for start, end in reversed(record.packed.spans if places else ()):
                inside = places[bisect_left(places, start) : bisect_left(places, end)]
                found += [thread.pieces[place] for place in inside if not record.is_cleared(place)]
            if record.memories:
                found += [self.pantry.store.entries[place].piece for place in record.memories if place in self.entries]
            if record.passages:
                picked = (run for run in self.passages if set(run) <= set(record.passages))
                found += [self.pantry.library.passages[run[0]].piece for run in picked]
        return min(found, key=lambda piece: STATES.index(_state_in(piece)), default=None)

    def remains(self, record: Record) -> list[str]:
        """What the summary still says of it. Of someone else's summary, only its words can be judged."""
        summary = record.packed.summary
        if not summary or not (places := self.in_chat(record)):
            return []
        folded = places[0] < record.packed.carried[0]
        return [
            note.form(level)
            for note, level in summary.notes
            if (note.place in places or (note.place < 0 and folded)) and self._shares_words(note, level)
        ]

    def _shares_words(self, note: Note, level: int) -> bool:
        if (note, level) not in self._survives:
            self._survives[note, level] = not self.terms.isdisjoint(terms(note.gist(level)))
        return self._survives[note, level]

    def state(self, record: Record) -> State:
        """The first state that holds. A request that is never sent puts nothing on the counter."""
        if not record.sent:
            return "gone"
        if piece := self.holder(record):
            return _state_in(piece)
        return "summarized" if self.remains(record) else "gone"

    def states(self, replay: Replay) -> list[State | None]:
        """One for each turn; None before the fact is said."""
        return [self.state(record) if self.said_by(record.turn.number) else None for record in replay.records]


def _state_in(piece: Piece) -> State:
    return "remembered" if piece.layer == "memory" else "retrieved" if piece.layer == "retrieval" else "verbatim"
