"""Notes: what the summarizer keeps of the turns that leave, before it is put into sentences."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import Literal, NamedTuple

from mostrador.base.translation import Language
from mostrador.counting.layers import Piece
from mostrador.language.clauses import Clause
from mostrador.language.phrases import can_be_read_aloud, project_name, subject_of
from mostrador.language.splitting import prose_sentences
from mostrador.language.statements import Statement, Statements
from mostrador.language.text import normalize

NoteKind = Literal["instruction", "project", "inherited", "fact", "subject", "tool", "opening"]

_SHARE_OF_FACTS = 60  # A summary quotes one fact for this many tokens of its budget, so that it stays readable.
_SHARE_OF_SUBJECTS = 35
_FEWEST_FACTS, _FEWEST_SUBJECTS, _MOST_SOURCES = 3, 5, 50
_NAMES_A_FORM = re.compile(r"\b(?:bullet|lists?\b|listas?\b|vineta|tables?\b|tablas?\b|emoji|markdown)")
_SAYS_A_LENGTH = {
    "short": re.compile(r"\b(?:short|brief|concis|cort[oa]|breve)"),
    "long": re.compile(r"\b(?:longer|detail|larg[oa]|detall)"),
}


class Source(NamedTuple):
    """A clause of the chat that a note stands for."""

    turn: int
    text: str


class Note(NamedTuple):
    kind: NoteKind
    text: str  # An instruction's topic, a name, a noun phrase, or a whole clause.
    sources: tuple[Source, ...] = ()
    statement: Statement | None = None


def notes_after(earlier: Sequence[Note], pieces: Sequence[Piece], said: Statements, language: Language) -> list[Note]:
    """The earlier notes and those on these pieces, except any that the pieces correct."""
    notes, last_turn = list(earlier), 0
    for last_turn, group in groupby(pieces, key=lambda piece: piece.turn):
        turn = list(group)
        answer = " ".join(p.message.text for p in turn if p.message.role == "assistant" and p.layer == "history")
        for piece in turn:
            notes += (Note("tool", call.name) for call in piece.message.calls)
            if piece.message.role == "user" and piece.layer == "history":
                sure = said.sure_at.get(last_turn, ())
                notes += (note for each in sure for note in _notes_on(each))
                notes += _opening(piece.message.text, sure) if piece.position == 0 else ()
                notes += _subject(piece, said.reader.read(piece.message.text), answer, language)

    def is_outdated(note: Note) -> bool:
        correction = said.replacements.get(note.statement) if note.statement else None
        return bool(correction and correction.turn <= last_turn)

    return [note for note in notes if not is_outdated(note)]


def _notes_on(statement: Statement) -> Iterator[Note]:
    clause, source = statement.clause, (Source(statement.turn, statement.text),)
    if name := project_name(clause.text):
        yield Note("project", name, source if clause.kind == "personal" else ())
    if clause.kind == "instruction":
        yield Note("instruction", _vague_topic(clause), source, statement)
    elif can_be_read_aloud(clause.text):
        yield Note("fact", clause.text, source, statement)


def _vague_topic(instruction: Clause) -> str:
    """The model's topic, unless the summary would then state as a fact what the words do not say."""
    said, length = normalize(instruction.text), _SAYS_A_LENGTH.get(instruction.topic)
    if instruction.sign == "role":
        return "role"
    if _NAMES_A_FORM.search(said):
        return "format"
    return "length" if length and not length.search(said) else instruction.topic


def _subject(piece: Piece, clauses: Sequence[Clause], answer: str, language: Language) -> Iterator[Note]:
    for clause in reversed(clauses):  # What a message asks usually comes last.
        if clause.kind == "chatter" and (subject := subject_of(clause.text, answer, language)):
            # A subject is the gist of a question. It is not the gist of a remark that happens to mention it.
            yield Note("subject", subject, (Source(piece.turn, clause.text),) * clause.text.endswith("?"))
            break


def _opening(text: str, sure: Sequence[Statement]) -> Iterator[Note]:
    """The chat's first sentence, unless it has a note of its own."""
    for start, end in islice(prose_sentences(text), 1):
        opening = text[start:end].strip().rstrip(".:")
        if can_be_read_aloud(opening) and not any(each.clause.start < end for each in sure):
            yield Note("opening", opening)


def by_importance(notes: Sequence[Note], budget: int) -> list[Note]:
    """The notes worth writing, the most important first. A tight budget cuts this list from its end."""
    merged: dict[tuple[NoteKind, str], Note] = {}
    for note in notes:
        key = note.kind, normalize(note.text.rpartition(" ")[2] if note.kind == "subject" else note.text)
        first = merged.get(key, note._replace(sources=()))
        merged[key] = first._replace(sources=(*first.sources, *note.sources)[:_MOST_SOURCES])

    def of(kind: NoteKind) -> list[Note]:
        return [note for note in merged.values() if note.kind == kind]

    facts = sorted(of("fact"), key=_lastingness, reverse=True)[: max(budget // _SHARE_OF_FACTS, _FEWEST_FACTS)]
    names = [note.text for note in of("project")]
    subjects = [note for note in reversed(of("subject")) if not any(name in note.text for name in names)]
    subjects = subjects[: max(budget // _SHARE_OF_SUBJECTS, _FEWEST_SUBJECTS)]
    project = of("project")[:1]
    has_more_to_say = project or facts or len(subjects) > 1 or of("instruction") or of("inherited")
    return [
        *of("instruction"),
        *project,
        *([] if has_more_to_say else of("opening")),
        *of("inherited"),
        *facts[:1],
        *subjects[:3],
        *facts[1:],
        *subjects[3:],
        *of("tool")[:5],
    ]


def _lastingness(note: Note) -> tuple[bool, bool, float]:
    """What the user asked to have remembered lasts longest, then their name, their project and their health."""
    clause = note.statement.clause if note.statement else None
    return (
        (clause.remember, clause.topic in ("name", "project", "health"), clause.confidence)
        if clause
        else (False, False, 0)
    )
