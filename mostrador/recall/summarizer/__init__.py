"""A rolling summary by rule: a deterministic stand-in for the model that a real product would ask.

Each fold adds notes on the turns that leave, wears the older notes one step further, and then wears
all of them, least important first, until they fit. Nothing that has worn off comes back.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from mostrador.base.translation import Language, Translator
from mostrador.counting.framing import Framing
from mostrador.counting.layers import Piece
from mostrador.language.sentences import sentences
from mostrador.recall.summarizer.notes import PLAIN, PRIORITY, TOPIC, VAGUE, WHOLE, Note, take_notes
from mostrador.scenario import Message, Role, Written
from mostrador.scenario.request_body import digest

__all__ = ["Summarizer", "Summary"]

_TOPICS_SHARE = 0.3  # Of the budget, for the closing list of topics, when sentences compete for it.
_MOST_OVERTAKEN = 8  # Once this many weightier notes are mere topics, no lesser one is tried as a sentence.


@dataclass(frozen=True, eq=False)
class Summary:
    piece: Piece | None  # None when not even a heading and a topic fit.
    notes: tuple[tuple[Note, int], ...]  # Each with its wear.
    language: Language
    role: Role
    heading: str
    budget: int
    folds: int
    read: tuple[Piece, ...]  # What the summarizer was shown for this fold, the last summary included.
    digest: str
    written: Written | None = None  # Set when a model or the user wrote it.
    inferred: bool = False  # Some of its words are not ours, so their origin is unknown.

    @property
    def tokens(self) -> int:
        return self.piece.tokens if self.piece else 0

    @property
    def text(self) -> str:
        return self.piece.message.text if self.piece else ""


class Summarizer:
    def __init__(self, framing: Framing, written: Sequence[Written] = ()) -> None:
        self._framing = framing
        self._written: Mapping[str, Written] = {summary.digest: summary for summary in written}
        self._last: Summary | None = None

    def fold(
        self,
        previous: Summary | None,
        pieces: Sequence[Piece],
        *,
        budget: int,
        language: Language,
        role: Role = "system",
        heading: str = "",
    ) -> Summary:
        """The summary of the last summary and these pieces, within the budget, framing included."""
        read = (*([previous.piece] if previous and previous.piece else []), *pieces)
        folds = previous.folds + 1 if previous else 1
        last = self._last  # A turn is packed again once memory's size is known.
        if last and (last.read, last.budget, last.folds) == (read, budget, folds):
            return last
        key = digest([(piece.message.role, piece.message.text) for piece in read], budget)
        heading = heading or f"{Translator(language)('summary.heading')} "
        empty = Summary(None, (), language, role, heading, budget, folds, read, key)
        if written := self._written.get(key):
            self._last = self._quote(replace(empty, written=written, inferred=True), written.text, budget)
        else:
            old = [(note, level + (level < VAGUE)) for note, level in previous.notes] if previous else []
            seen = {note.said for note, _ in old}
            new = {note.said: note for note in take_notes(pieces, language) if note.said not in seen}
            notes = (*old, *((note, WHOLE) for note in new.values()))
            inferred = any(note.place < 0 for note, _ in notes)
            self._last = self.squeeze(replace(empty, notes=notes, inferred=inferred), budget)
        return self._last

    def squeeze(self, summary: Summary, budget: int) -> Summary:
        """The same summary, worn until it fits."""
        if summary.written:
            return self._quote(summary, summary.written.text, budget)
        words = Translator(summary.language)
        levels = dict(summary.notes)
        # Among equals the newest lasts longest, except instructions: the first one sets the rules.
        order = sorted(levels, key=lambda n: (PRIORITY.index(n.kind), -n.place if n.kind == "instruction" else n.place))
        room = budget - self.piece(summary, "").tokens
        self._wear(levels, order, room)
        while levels:
            piece = self.piece(summary, _write(levels, words))
            if piece.tokens <= budget:
                return replace(summary, piece=piece, notes=tuple(levels.items()))
            # The estimate fell short: drop a topic, or else turn the least important sentence into one.
            kept = [note for note in order if note in levels]
            topics = [note for note in kept if levels[note] == TOPIC]
            if topics:
                del levels[topics[0]]
            else:
                levels[kept[0]] = TOPIC
        return replace(summary, piece=None, notes=())

    def _wear(self, levels: dict[Note, int], order: list[Note], room: int) -> None:
        """Settle each note's wear, and drop the notes that get no room."""

        def cost(note: Note, level: int) -> int:
            return self._framing.text(f" {note.form(level)}") + (level == TOPIC)

        for floor in (WHOLE, PLAIN):
            left = room
            if all((left := left - cost(note, max(levels[note], floor))) >= 0 for note in reversed(order)):
                levels.update({note: max(level, floor) for note, level in levels.items()})
                return
        left, as_topics = room - int(room * _TOPICS_SHARE), list[Note]()
        for note in reversed(order):
            level = max(levels[note], VAGUE)
            # An answer stays a sentence only while everything that the user said is one too.
            outranked = len(as_topics) >= (1 if note.kind in ("answer", "tool") else _MOST_OVERTAKEN)
            if level == VAGUE and left > 5 and not outranked and cost(note, level) <= left:
                levels[note] = level
                left -= cost(note, level)
            else:
                as_topics.append(note)
        left += int(room * _TOPICS_SHARE) - 6  # The list's own opening words.
        named = set()
        asked = any(note.kind not in ("answer", "tool") for note in order)
        for note in as_topics:
            adds_a_subject = note.kind not in ("answer", "tool") or not asked  # An answer's is its question's.
            if left > 1 and adds_a_subject and note.form(TOPIC) not in named and cost(note, TOPIC) <= left:
                levels[note] = TOPIC
                left -= cost(note, TOPIC)
                named.add(note.form(TOPIC))
            else:
                del levels[note]

    def _quote(self, summary: Summary, text: str, budget: int) -> Summary:
        """Someone else's summary, cut at a sentence if it is over the budget."""
        found, body, used = sentences(text), text.strip(), 0
        if self.piece(summary, body).tokens > budget:
            found = [sentence for sentence in found if (used := used + self._framing.text(sentence)) <= budget]
            while found and self.piece(summary, " ".join(found)).tokens > budget:
                found.pop()
            body = " ".join(found)
        notes = tuple((Note(sentence.rstrip("."), "personal", -1, summary.language), WHOLE) for sentence in found)
        return replace(summary, piece=self.piece(summary, body) if body else None, notes=notes)

    def piece(self, summary: Summary, body: str) -> Piece:
        """The summary's message, with this text under its heading."""
        message = Message(role=summary.role, text=summary.heading + body)
        return Piece(message, "history", self._framing.message(message), "summary", summary.folds)


def _write(levels: Mapping[Note, int], words: Translator) -> str:
    said = [note.form(level) for note, level in levels.items() if level < TOPIC]
    if topics := [note.form(TOPIC) for note, level in levels.items() if level == TOPIC]:
        said.append(words("summary.also" if said else "summary.topics", topics=words.listing(topics)))
    return " ".join(said)
