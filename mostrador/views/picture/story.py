"""What the picture says of one product at any turn: its headline, its one line, and where each fact's pin is."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from babel.dates import format_date

from mostrador.analysis.facts.obedience import Obedience
from mostrador.analysis.facts.tracking import Status
from mostrador.base.lazy import lazy
from mostrador.engine.record import Record
from mostrador.language.text import printable, shorten
from mostrador.strategies.quirks import Quirks
from mostrador.views.findings import rules
from mostrador.views.findings.counter import (
    MARKS,
    counter_finding,
    on_a_real_window,
    product_habit,
    turns_sent,
    what_went,
)
from mostrador.views.findings.observed import observed_finding
from mostrador.views.findings.why import closest

if TYPE_CHECKING:  # A report uses this module to word itself.
    from mostrador.views.report import Report

MOST_PINS = 9
_QUOTE_CHARS = 110
_LOSSES: dict[Status | None, str] = {"gone": "fell_off", "summarized": "vague", "inexact": "inexact"}
# The line is about the fact that fares worst, since that is the one that tells the product apart.
_MOST_TELLING: tuple[Status, ...] = tuple(MARKS)


class Pin(NamedTuple):
    number: int  # The followed fact, from 1.
    status: Status
    on: str  # "message", "summary", or the name of a layer.
    # For a message, its position in the chat. For a memory, its index in the store.
    index: int = 0  # type: ignore[assignment]


class Line(NamedTuple):
    number: int  # The fact that it is about, from 1; 0 if it is about none.
    status: Status | None
    label: str
    verdict: str
    text: str

    def __str__(self) -> str:
        return " ".join(filter(None, (f"{self.label}:" if self.label else "", self.verdict, self.text)))


class Story:
    """It is told in the report's steps, from 1. Of the user's own chat, it says what would happen in this window."""

    def __init__(self, report: Report, product: str) -> None:
        self.report, self.product, self._tr = report, product, report.tr
        self._replay, self.records = report.replay(product), report.records(product)
        self._facts = report.facts.followed[:MOST_PINS]
        self._tracked = [report.facts.tracked(fact.text) for fact in self._facts]
        self._statuses = [report.statuses(fact, product) for fact in self._facts]
        self.quoted = {fact.text for fact in self._facts if not fact.label}  # The user's words that it has given away.
        self._labels = [self._quote(report.facts.label(fact), 44) for fact in self._facts]

    def _simulated(self, table: str, name: str, **values: object) -> str:
        window = self._replay.settings.window
        return self._tr(f"{table if self.report.is_our_story else 'would'}.{name}", window=window, **values)

    def _quote(self, text: str, characters: int) -> str:
        self.quoted.add(text)
        return shorten(printable(text), characters)

    @lazy
    def _lost_at(self) -> list[list[int]]:
        """For each fact and step: the turn after the last one that had it, word for word or from memory."""
        found = []
        for statuses in self._statuses:
            lost, each = 0, []
            for record, status in zip(self.records, statuses, strict=True):
                lost = (lost or record.turn.number) if status in _LOSSES else 0
                each.append(lost)
            found.append(each)
        return found

    def _said(self, step: int) -> list[tuple[int, Status]]:
        """The index and status of each fact that has been said. Losing one that is out of date is no loss."""
        turn = self.records[step - 1].turn.number
        said = [
            (index, status)
            for index, statuses in enumerate(self._statuses)
            if (status := statuses[step - 1])
            and not (status == "gone" and self.report.facts.replaced_by(self._facts[index], turn))
        ]
        if (summary := self.records[step - 1].summary) and summary.inferred:  # The least like any sentence comes first.
            said.sort(key=lambda fact: self._tracked[fact[0]].closest_sentence(summary).share)
        return said

    @lazy
    def _broken(self) -> list[Obedience]:
        return [rule for rule in rules.rules(self.report) if rule.broken]

    def _broken_by(self, step: int) -> Obedience | None:
        """What was observed comes before any simulation."""
        return next((rule for rule in self._broken if rule.broken[0] <= self.records[step - 1].turn.number), None)

    def headline(self, step: int) -> str:
        record, tr = self.records[step - 1], self._tr
        if rule := self._broken_by(step):
            return self.report.results.once(
                ("happened", rule.fact, tr.language), lambda: rules.what_happened(self.report, rule)
            )
        if not record.sent:
            return counter_finding(self._replay, record, tr)
        said = self._said(step)
        if record.logged:
            lost = next((self._labels[index] for index, status in said if status in ("inexact", "gone")), "")
            return observed_finding(self._replay, record, tr, lost)
        for index, status in said:
            if status in _LOSSES and self._tracked[index].in_chat(record):
                lost_at = self._lost_at[index][step - 1]
                return self._simulated("headline", _LOSSES[status], turn=lost_at, fact=self._labels[index])
        for index, status in said:
            if status == "stale" or (status == "gone" and self._tracked[index].origin):
                return self._simulated(
                    "headline", "stale" if status == "stale" else "other_chat", fact=self._labels[index]
                )
        if self.report.is_our_story:
            return tr("headline.turns_off" if record.left_off_tokens else "headline.fits")
        case, values = what_went(record)
        return self._simulated("headline", case, **values)

    def aside(self, step: int) -> str:
        """What stands beside the headline of the user's own chat."""
        if rule := self._broken_by(step):
            _, conclusion = rules.why(self.report, rule, self.records[step - 1].turn.number)
            return f"{conclusion} {self._tr('rule.advice_log' if self._replay.is_log else 'rule.advice')}"
        real = on_a_real_window(self.records[step - 1], self._replay.settings.window)
        return real.explain(self._tr) if real and not self.report.is_our_story else ""

    def line(self, step: int) -> Line:
        record, tr = self.records[step - 1], self._tr
        if not record.sent:
            return Line(0, "gone", "", tr("verdict.refused", over=max(self._replay.excess(record), 1)), "")
        if not (said := self._said(step)):
            return Line(0, None, "", "", self._what_it_sends(record))

        def how_telling(fact: tuple[int, Status]) -> tuple[int, bool]:
            index, status = fact
            return _MOST_TELLING.index(status), not self._tracked[index].in_chat(record)

        index, status = min(said, key=how_telling)
        if status == "verbatim" and record.left_off_tokens and not record.logged and not self.report.is_our_story:
            return Line(0, None, "", "", self._what_it_sends(record))
        text = self._what_is_left(index, status, step)
        if status == "stale":
            later = self.report.facts.replaced_by(self._facts[index], record.turn.number)
            text += f" · {tr('line.since', text=self._quote(later, _QUOTE_CHARS // 2))}"
        return Line(index + 1, status, self._labels[index], f"{tr(f'status.{status}')}.", text)

    def _what_it_sends(self, record: Record) -> str:
        """While no fact is at stake, this is what tells the products apart."""
        if record.logged or not record.left_off_tokens or record.packed.quirks != Quirks():
            return product_habit(self.report, self.product)
        turns = {"n": turns_sent(record), "of": record.chat.turns_before(record.turn) + 1}
        if record.summary and record.summary.sentences:
            return self._tr("sends.summary", **turns, text=self._quote(record.summary.sentences[0].text, _QUOTE_CHARS))
        if brought := len(record.memory.indexes) + len(record.retrieval.indexes):
            return self._tr("sends.brought", **turns, brought=brought)
        return self._tr("sends.no_notes" if self._replay.settings.memory else "sends.alone", **turns)

    def _what_is_left(self, index: int, status: Status, step: int) -> str:
        tracked, record, tr = self._tracked[index], self.records[step - 1], self._tr
        if status == "unknown":
            return tr("cause.unknown")
        if status == "inexact":
            return closest(self._quote(tracked.closest_sentence(record.summary).text, _QUOTE_CHARS), tr)
        if status == "summarized":
            return self._simulated("line", "summarized", text=self._quote(tracked.remains(record)[0], _QUOTE_CHARS))
        if status == "gone":
            if not (positions := tracked.in_chat(record)):
                return tr("line.other_chat" if tracked.origin else "line.not_brought")
            rule = record.removal(positions[-1])
            if record.logged:
                return tr("observed.no_trace" if rule == "folded" else "observed.blanked")
            named = rule if rule in ("truncated", "folded", "passed_over") else "removed"
            return self._simulated("line", named, turn=self._lost_at[index][step - 1])
        holder = tracked.holder(record)
        if holder and holder.source == "memory":
            entry = self.report.results.counted.store.entries[holder.position]
            month = format_date(entry.date, "MMMM", locale=tr.language) if entry.date else ""
            quote = self._quote(entry.text, _QUOTE_CHARS)
            return self._simulated("line", "dated_note" if month else "note", month=month, text=quote)
        return tr({"stale": "line.uncorrected", "retrieved": "line.retrieved"}.get(status, "line.verbatim"))

    def pins(self, step: int) -> list[Pin]:
        """A fact that this chat never said, and that nothing brings, has no block to be pinned on."""
        record, pins = self.records[step - 1], []
        for number, (tracked, statuses) in enumerate(zip(self._tracked, self._statuses, strict=True), 1):
            status = statuses[step - 1]
            holder = tracked.holder(record) if status not in (None, "unknown", *_LOSSES) else None
            if status and holder:
                on = {"chat": "message", "summary": "summary"}.get(holder.source, holder.layer)
                pins.append(Pin(number, status, on, holder.position))
            elif status == "gone" and (positions := tracked.in_chat(record)):
                pins.append(Pin(number, status, "message", positions[-1]))
            elif status and status != "gone":
                pins.append(Pin(number, status, "unlogged" if status == "unknown" else "summary"))
        return pins
