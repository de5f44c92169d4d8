"""A rolling summary: a deterministic stand-in for the model that a real product would ask.

A fold adds notes on the turns that leave to the notes of the last summary, and writes the most important ones that
fit the budget. A note that was left out never comes back.
"""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from mostrador.base.lazy import lazy
from mostrador.base.translation import Language, Translator
from mostrador.counting.framing import Framing
from mostrador.counting.layers import Piece
from mostrador.language.sentences import sentences
from mostrador.language.statements import Statements
from mostrador.recall.summarizer.notes import Note, by_importance, notes_after
from mostrador.recall.summarizer.prose import Sentence, write
from mostrador.scenario import Message, Role, Written
from mostrador.scenario.request_body import digest

__all__ = ["Summarizer", "Summary"]


@dataclass(frozen=True, eq=False)
class Summary:
    language: Language
    role: Role
    heading: str
    budget: int
    folds: int  # How many times it has been written.
    read: tuple[Piece, ...]  # What the summarizer was shown for this fold, the last summary included.
    digest: str
    piece: Piece | None = None  # None when not even its heading and one sentence fit.
    notes: tuple[Note, ...] = ()
    sentences: tuple[Sentence, ...] = ()
    written: Written | None = None  # Set when a model or the user wrote it.

    @property
    def tokens(self) -> int:
        return self.piece.tokens if self.piece else 0

    @property
    def text(self) -> str:
        return self.piece.message.text if self.piece else ""

    @lazy
    def inferred(self) -> bool:
        """Some of its sentences are not ours, so nothing records which facts they stand for."""
        return any(sentence.inferred for sentence in self.sentences)


class Summarizer:
    def __init__(self, framing: Framing, statements: Callable[[], Statements], written: Sequence[Written] = ()) -> None:
        """The statements are asked for only at the first fold, which most strategies never make."""
        self._framing, self._statements = framing, statements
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
        last = self._last  # A turn is packed again once memory's size is known, and often asks for the same fold.
        if last and (last.read, last.budget, last.folds) == (read, budget, folds):
            return last
        key = digest([(piece.message.role, piece.message.text) for piece in read], budget)
        heading = heading or f"{Translator(language)('summary.heading')} "
        blank = Summary(language, role, heading, budget, folds, read, key, written=self._written.get(key))
        if blank.written:
            notes = [Note("inherited", sentence) for sentence in sentences(blank.written.text)]
        else:
            notes = notes_after(previous.notes if previous else (), pieces, self._statements(), language)
        self._last = self.squeeze(replace(blank, notes=tuple(notes)), budget)
        return self._last

    def squeeze(self, summary: Summary, budget: int) -> Summary:
        """The same summary, with as many of its notes as fit."""
        ranked = list(summary.notes) if summary.written else by_importance(summary.notes, summary.budget)
        order = {(note.kind, note.text): index for index, note in reversed(list(enumerate(summary.notes)))}

        def with_first(count: int) -> Summary:
            notes = ranked[:count] if summary.written else sorted(ranked[:count], key=lambda n: order[n.kind, n.text])
            written = tuple(write(notes, Translator(summary.language)))
            body = " ".join(sentence.text for sentence in written)
            if summary.written and count == len(ranked):
                body = summary.written.text.strip()  # Whole, it keeps its own line breaks.
            return replace(summary, notes=tuple(notes), sentences=written, piece=self.piece(summary, body))

        if (whole := with_first(len(ranked))).tokens <= budget:
            return whole
        fitting = bisect_left(range(1, len(ranked)), True, key=lambda count: with_first(count).tokens > budget)
        return with_first(fitting) if fitting else replace(summary, piece=None, notes=(), sentences=())

    def piece(self, summary: Summary, body: str) -> Piece:
        """The summary's message, with this text under its heading."""
        message = Message(role=summary.role, text=summary.heading + body)
        return Piece(message, "history", self._framing.message(message), "summary", summary.folds)
