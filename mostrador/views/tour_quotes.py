"""The real text that a step of the tour shows beside its picture."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from mostrador.language.text import shorten
from mostrador.scenario.examples import written_replies
from mostrador.views.report import Report

_MOST_CHARS = 130
_SUMMARY_CHARS = 260
_AROUND_CHARS = 150


class Quote(NamedTuple):
    label: str
    text: str
    layer: str | None  # Whose color it takes. It has none if it is off the counter.
    marks: tuple[tuple[int, str], ...] = ()  # The facts to highlight, each with its pin's number, or 0 for no pin.


def quotes(report: Report, kinds: Sequence[str]) -> list[Quote]:
    return [quote for kind in kinds for quote in _KINDS[kind](report)]


def _marks(report: Report, text: str) -> tuple[tuple[int, str], ...]:
    facts = enumerate((fact.text.rstrip(".") for fact in report.facts.followed), 1)
    return tuple((number, fact) for number, fact in facts if fact in text)


def _sent(report: Report, source: str, layer: str, most_chars: int = _MOST_CHARS, most: int = 1) -> Iterator[Quote]:
    """The request's first messages from one source."""
    pieces = [piece for piece in report.record().request.pieces() if piece.source == source]
    if text := "\n".join(shorten(piece.message.text, most_chars) for piece in pieces[:most]):
        yield Quote(report.tr(f"tour_quote.{layer}"), text, layer, _marks(report, text))


def _question(report: Report) -> Iterator[Quote]:
    if asked := report.record().turn.asked:
        text = asked.message.text
        yield Quote(report.tr("tour_quote.question"), text, "question", _marks(report, text))


def _oldest(report: Report) -> Iterator[Quote]:
    """Where the model starts to read, unless it starts at a summary."""
    if not report.record().summary:
        for quote in _sent(report, "chat", "history", most=2):
            yield quote._replace(label=report.tr("tour_quote.oldest"))


def _facts(report: Report) -> Iterator[Quote]:
    """The followed facts, and whether the messages that first said them are still sent."""
    record, text = report.record(), " ".join(fact.text for fact in report.facts.followed)
    said_at = report.facts.tracked(report.facts.followed[0].text).in_chat(record)
    where = "other_chat" if not said_at else "kept" if record.holds(said_at[0]) else "left_off"
    yield Quote(report.tr(f"tour_quote.{where}"), text, "history" if where == "kept" else None, _marks(report, text))


def _passages(report: Report) -> Iterator[Quote]:
    if report.record().passages:
        yield from _sent(report, "passage", "retrieval")
    else:
        text = shorten(report.scenario.documents[0].text, _MOST_CHARS)
        yield Quote(report.tr("tour_quote.unsent_document"), text, None)


def _document(report: Report) -> Iterator[Quote]:
    """The sentence that answers the question, among its neighbors."""
    document, fact = report.scenario.documents[0], report.facts.followed[0].text
    before, _, after = " ".join(document.text.split()).partition(fact)
    text = f"… {before[-_AROUND_CHARS:].partition(' ')[2]}{fact} {shorten(after, _AROUND_CHARS)}"
    yield Quote(document.name, text, "retrieval", ((0, fact),))


def _replies(report: Report) -> Iterator[Quote]:
    """Each product's last reply. None was written for an earlier turn, which shows what was said instead."""
    if report.turn < report.results.turn_count:
        rules = " ".join(
            fact.text for fact in report.facts.followed if not fact.replaced_by and _is_held(report, fact.text)
        )
        yield Quote(report.tr("tour_quote.kept"), rules, "history", _marks(report, rules))
        yield from _sent(report, "memory", "memory")
        yield from _question(report)
        return
    for product, reply in written_replies(report.scenario).items():
        yield Quote(report.tr("tour_quote.reply", product=report.name(product)), reply, "reply")


def _is_held(report: Report, fact: str) -> bool:
    return report.facts.tracked(fact).holder(report.record()) is not None


_KINDS: dict[str, Callable[[Report], Iterator[Quote]]] = {
    "system": lambda report: _sent(report, "system", "system"),
    "summary": lambda report: _sent(report, "summary", "summary", _SUMMARY_CHARS),
    "memory": lambda report: _sent(report, "memory", "memory", most=2),
    "question": _question,
    "oldest": _oldest,
    "facts": _facts,
    "passages": _passages,
    "document": _document,
    "replies": _replies,
}
