"""Notes, put into sentences in the third person.

Each sentence is a frame of ours from `locales/summary.toml`, filled with names, noun phrases or whole clauses in
quotation marks. No sentence of the user's has words cut out of it, so the result is grammatical by construction.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mostrador.base.translation import Translator
from mostrador.recall.summarizer.notes import Note, NoteKind, Source


class Sentence(NamedTuple):
    text: str
    stands_for: tuple[Source, ...] = ()
    inferred: bool = False  # Someone else wrote it, so only its words can tell what it stands for.


def write(notes: Sequence[Note], tr: Translator) -> Iterator[Sentence]:
    """What the chat is about, who the user is, how they want answers, and the subjects covered."""

    def of(kind: NoteKind) -> list[Note]:
        return [note for note in notes if note.kind == kind]

    def sentence(frame: str, about: Sequence[Note], items: Sequence[str], **values: str) -> Sentence:
        sources = tuple(source for note in about for source in note.sources)
        return Sentence(tr(f"summary.{frame}", items=tr.listing(items), **values), sources)

    yield from (Sentence(note.text, inferred=True) for note in of("inherited"))
    for kind in ("project", "opening"):
        yield from (sentence(kind, [note], [note.text]) for note in of(kind))
    if facts := of("fact"):
        yield sentence("facts", facts, [tr("word.quoted", text=note.text) for note in facts])
    # An instruction turns vague: only what it was about is left.
    lengths = [note for note in of("instruction") if note.text in ("short", "long")]
    if lengths:
        yield sentence(lengths[-1].text, lengths[-1:], [])
    if others := [note for note in of("instruction") if note not in lengths]:
        yield sentence(
            "more_preferences" if lengths else "preferences", others, [tr(f"vague.{n.text}") for n in others]
        )
    if subjects := of("subject"):
        yield sentence("subjects", subjects, [note.text for note in subjects])
    if tools := of("tool"):
        yield sentence("tools", tools, [note.text for note in tools])
    if not notes:
        yield Sentence(tr("summary.nothing"))
