"""Notes: what the summarizer keeps of the turns that leave, before it is put into sentences."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from mostrador.base.translation import Language
from mostrador.counting.layers import Piece
from mostrador.language.clauses import Clause, ClauseReader
from mostrador.language.phrases import given_name, own_name, proper_name, subject_of
from mostrador.language.statements import Statement, replacements, statements_in
from mostrador.language.text import normalize

NoteKind = Literal["instruction", "project", "name", "inherited", "fact", "subject", "tool", "opening"]

_SURE_ENOUGH_TO_QUOTE = 1.5  # In log odds. A clause that was cut badly seldom scores this high.
_LONGEST_QUOTE_CHARS = 160
_SHARE_OF_FACTS = 60  # A summary quotes one fact for this many tokens of its budget, so that it stays readable.
_SHARE_OF_SUBJECTS = 35
_FEWEST_FACTS, _FEWEST_SUBJECTS, _MOST_SOURCES = 3, 5, 50
_NAMES_THE_USER = re.compile(r"\b(?:me|\w+[aei]me|i|im|yo|soy)\b")


class Source(NamedTuple):
    """A clause of the chat that a note stands for."""

    position: int
    text: str


class Note(NamedTuple):
    kind: NoteKind
    text: str  # An instruction's topic, a name, a noun phrase, or a whole clause.
    sources: tuple[Source, ...] = ()
    statement: Statement | None = None


def take_notes(pieces: Sequence[Piece], reader: ClauseReader, language: Language) -> Iterator[Note]:
    for _, group in groupby(pieces, key=lambda piece: piece.turn):
        turn = list(group)
        answer = " ".join(p.message.text for p in turn if p.message.role == "assistant" and p.layer == "history")
        for piece in turn:
            yield from (Note("tool", call.name) for call in piece.message.calls)
            if piece.message.role == "user" and piece.layer == "history":
                yield from _notes_on(piece, reader.read(piece.message.text), answer, language)


def _notes_on(piece: Piece, clauses: Sequence[Clause], answer: str, language: Language) -> Iterator[Note]:
    for statement in statements_in(piece.message.text, clauses, piece.turn):
        clause = statement.clause
        if not clause.matters:
            continue
        source = (Source(piece.position, clause.text),)
        if name := _project_name(clause, answer):
            yield Note("project", name, source if clause.kind == "personal" else ())
        if clause.kind == "instruction":
            yield Note("instruction", clause.topic, source, statement)
        elif clause.topic == "name" and (name := own_name(clause.text)):
            yield Note("name", name, source)
        elif _can_be_quoted(clause) and (clause.remember or clause.confidence >= _SURE_ENOUGH_TO_QUOTE):
            yield Note("fact", clause.text, source, statement)
    for clause in reversed(clauses):  # What a message asks usually comes last.
        if clause.kind == "chatter" and (subject := subject_of(clause.text, answer, language)):
            # A subject is the gist of a question. It is not the gist of a remark that happens to mention it.
            yield Note("subject", subject, (Source(piece.position, clause.text),) * clause.text.endswith("?"))
            break
    if (
        piece.position == 0
        and clauses
        and clauses[0].kind == "foreign"
        and len(piece.message.text) <= _LONGEST_QUOTE_CHARS
    ):
        yield Note("opening", " ".join(piece.message.text.split()), (Source(0, piece.message.text),))


def _can_be_quoted(clause: Clause) -> bool:
    balanced = clause.text.count("(") == clause.text.count(")")
    return balanced and len(clause.text) <= _LONGEST_QUOTE_CHARS and " " in clause.text and not clause.text.isupper()


def _project_name(clause: Clause, answer: str) -> str:
    """A name that the user gives to something of theirs, if the answer takes it up."""
    name = ""
    if clause.topic == "project":
        name = given_name(clause.text)
    elif clause.topic == "naming" and not _NAMES_THE_USER.search(normalize(clause.text)):
        name = proper_name(clause.text)
    used = re.search(rf"\b{re.escape(name)}\b", answer, re.IGNORECASE) if name else None
    if used and used[0][0].isupper():
        return used[0]
    return name if name[:1].isupper() and (clause.topic == "project" or not answer) else ""


def added_to(earlier: Sequence[Note], new: Sequence[Note]) -> list[Note]:
    """All the notes, except those that a new one corrects."""
    settled = [note.statement for note in earlier if note.statement]
    outdated = replacements([*settled, *(note.statement for note in new if note.statement)], len(settled))
    return [note for note in (*earlier, *new) if note.statement not in outdated]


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
    subjects = of("subject")[::-1][: max(budget // _SHARE_OF_SUBJECTS, _FEWEST_SUBJECTS)]
    who = [*of("project")[:1], *of("name")[-1:], *of("opening")]
    return [
        *of("instruction"),
        *who,
        *of("inherited"),
        *facts[:1],
        *subjects[:3],
        *facts[1:],
        *subjects[3:],
        *of("tool")[:5],
    ]


def _lastingness(note: Note) -> tuple[bool, bool, float]:
    """What the user asked to have remembered lasts longest, then what they are doing and their health."""
    clause = note.statement.clause if note.statement else None
    return (clause.remember, clause.topic in ("project", "health"), clause.confidence) if clause else (False, False, 0)
