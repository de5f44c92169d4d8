"""The chat in full, a page at a time, cut into the sentences that the user can point at."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from mostrador.base.interruption import checkpoint
from mostrador.language.matching import needle
from mostrador.language.sentences import spans
from mostrador.language.text import contains, locate, normalize, shorten
from mostrador.views.report import Report

_PART_CHARS, _PARTS_A_PAGE, _PARTS_BEFORE = 4000, 30, 6
_NAMED = ("user", "assistant", "system", "memory", "document")
_WORDS = "hint search earlier later whole close follow_selection changed_by_selection changed unchanged unfollow"


class Pointing(NamedTuple):
    """What the user is looking for in the chat."""

    message: int = -1  # The one that they opened, numbered through all the chats.
    fact: str = ""  # A followed fact. Its message is then the one in view.
    asks_what_changed: bool = False  # The sentence that they point at replaces that fact.
    query: str = ""
    first: int | None = None  # The part that the page starts with, once they have turned it.


class _Part(NamedTuple):
    """A message or a document, or a stretch of a long one."""

    message: int
    source: str  # A role, "system", "memory" or "document".
    turn: int
    text: str
    whole: str


def _texts(report: Report) -> Iterator[tuple[str, int, str]]:
    """The source, the turn and the text of each message, and then of all else that can be followed."""
    scenario = report.scenario
    for chat in report.results.counted.chats:
        yield from ((piece.message.role, piece.turn, piece.message.text) for piece in chat.pieces if chat.turns)
    yield "system", 0, scenario.system
    yield from (("memory", 0, memory.text) for memory in scenario.memories)
    yield from (("document", 0, document.text) for document in scenario.documents)


def _parts(report: Report) -> Iterator[_Part]:
    for number, (source, turn, text) in enumerate(_texts(report)):
        start = 0
        while start < len(text):
            checkpoint()
            end = start + _PART_CHARS
            if end < len(text):
                breaks = (text.rfind(mark, start + _PART_CHARS // 2, end) + 1 for mark in ("\n", ". ", " "))
                end = next(filter(None, breaks), end)
            yield _Part(number, source, turn, text[start:end], text)
            start = end


def page(report: Report, pointing: Pointing) -> dict[str, Any]:
    """What `reader.js` draws."""
    tr, parts = report.tr, report.results.once("parts", lambda: list(_parts(report)), lasting=True)
    wanted = needle(pointing.fact)
    origin = next((part for part in parts if contains(normalize(part.text), wanted)), None) if wanted else None
    in_view = origin.message if origin else pointing.message
    suggested: Sequence[str] | None = None
    if pointing.asks_what_changed:
        asked_about = report.facts.as_followed(pointing.fact).but(replaced_by=None)
        suggested = report.facts.possible_changes(asked_about, report.results.turn_count)
        parts = [part for part in parts if part.source == "user" and part.turn > (origin.turn if origin else 0)]
        in_view = next((part.message for part in parts if any(each in part.text for each in suggested)), 0)
    if query := normalize(pointing.query):
        parts, in_view = [part for part in parts if query in normalize(part.text)], 0
    at = next((index for index, part in enumerate(parts) if part is origin), None)
    at = next((index for index, part in enumerate(parts) if part.message >= in_view), 0) if at is None else at
    first = max(at - _PARTS_BEFORE, 0) if pointing.first is None else pointing.first
    label = shorten(report.facts.label(report.facts.as_followed(pointing.fact)), 60) if pointing.fact else ""
    return {
        "title": tr("point.title_changed", text=label) if pointing.asks_what_changed else tr("point.title"),
        "words": {name: tr(f"point.{name}") for name in _WORDS.split()},
        "empty": tr("point.not_found" if query else "point.nothing_later"),
        "inView": in_view,
        "earlier": max(first - _PARTS_A_PAGE, 0) if first else None,
        "later": first + _PARTS_A_PAGE if first + _PARTS_A_PAGE < len(parts) else None,
        "parts": [_drawn(report, part, query, suggested) for part in parts[first : first + _PARTS_A_PAGE]],
        **pointing._asdict(),
    }


def _drawn(report: Report, part: _Part, query: str, suggested: Sequence[str] | None) -> dict[str, Any]:
    """Unless they are given, the suggested sentences are the user's instructions and facts."""
    text, role = part.text, part.source
    marked: dict[tuple[int, int], dict[str, object]] = {}
    if suggested is None:
        for number, fact in enumerate(report.facts.followed, 1):
            if span := locate(text, needle(fact.text)):
                marked[span] = {"fact": fact.text, "number": number}
        clauses = report.results.counted.reader.read(part.whole) if role == "user" else ()
        suggested = [clause.text for clause in clauses if clause.matters]
    for each in suggested:
        start = text.find(each)
        if start >= 0 and not any(a < start + len(each) and start < b for a, b in marked):
            marked[start, start + len(each)] = {"suggested": True}
    ends = {end for _, end in spans(text, casual=role == "user") if not any(a < end < b for a, b in marked)}
    cuts = list(pairwise(sorted({0, *ends, *(edge for span in marked for edge in span)})))
    if query:
        cuts = [(start, end) for start, end in cuts if query in normalize(text[start:end])] or cuts
    return {
        "message": part.message,
        "isUser": role == "user",
        "who": report.tr(f"point.{role}" if role in _NAMED else "point.other", turn=part.turn, role=role),
        "sentences": [{"text": text[start:end], **marked.get((start, end), {})} for start, end in cuts],
    }
