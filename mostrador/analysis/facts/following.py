"""The facts of one scenario: which are followed, what replaces each, and how each stands at a step."""

from mostrador.analysis.facts.picking import picked_facts
from mostrador.analysis.facts.tracking import Status, TrackedFact
from mostrador.analysis.results import Results
from mostrador.base.interruption import checkpoint
from mostrador.engine.record import Record
from mostrador.language.labels import label_for
from mostrador.language.matching import needle, overlap
from mostrador.language.statements import Statement
from mostrador.scenario import Fact


class Facts:
    def __init__(self, results: Results, followed: tuple[Fact, ...] | None = None) -> None:
        """Unless they are given, the followed facts are those that the scenario names, or else some picked for it."""
        self.results, self.counted = results, results.counted
        self._followed = (results.scenario.facts or None) if followed is None else followed

    @property
    def followed(self) -> tuple[Fact, ...]:
        if self._followed is None:
            self._followed = self.results.once("picked", lambda: picked_facts(self.counted), lasting=True)
        return self._followed

    def tracked(self, text: str) -> TrackedFact:
        return self.results.once(("tracked", text), lambda: TrackedFact(self.counted, text), lasting=True)

    def label(self, fact: Fact) -> str:
        return fact.label or self.results.once(("label", fact.text), lambda: label_for(fact.text, self.counted.reader))

    def as_followed(self, text: str) -> Fact:
        """A fact with this text, and with what the user has said replaces it, if they have."""
        declared = (fact for fact in self.followed if fact.replaced_by is not None and overlap(fact.text, text))
        return Fact(text=text, replaced_by=next((fact.replaced_by for fact in declared), None))

    def replaced_by(self, fact: Fact, turn: int) -> str:
        """The statement that has replaced the fact by this turn: as the user declared it, or else our guess."""
        if fact.replaced_by is not None:
            return fact.replaced_by if fact.replaced_by and self.tracked(fact.replaced_by).said_by(turn) else ""
        said = [statement for statement in self._statements(fact.text) if statement.turn <= turn]
        # Only the last time that it was said counts, since a fact that is said again holds again.
        later = (self.counted.replacements.get(each) for each in said if each.turn == said[-1].turn)
        return next((each.text for each in later if each and each.turn <= turn), "")

    def _statements(self, text: str) -> list[Statement]:
        """The user's statements of this very text or, failing those, of a part of it or with it as a part."""
        statements = self.counted.statements

        def by_needle() -> dict[str, list[Statement]]:
            found: dict[str, list[Statement]] = {}
            for statement in statements:
                found.setdefault(needle(statement.text), []).append(statement)
            return found

        def find() -> list[Statement]:
            exact = self.results.once("statements", by_needle).get(needle(text))
            return exact or [each for each in statements if overlap(each.text, text)]

        return self.results.once(("statements", text), find)

    def status(self, fact: Fact, record: Record) -> Status | None:
        """The fact's state, or "stale" if it misleads. None before it is said.

        A replaced fact misleads when memory brings it as a note, or when its correction is not on the counter.
        """
        checkpoint()
        tracked, turn = self.tracked(fact.text), record.turn.number
        if not tracked.said_by(turn):
            return None
        state = tracked.state(record)
        if state == "gone" or not (later := self.replaced_by(fact, turn)):
            return state
        if state == "remembered":
            return state if tracked.edited_to else "stale"
        return "stale" if self.tracked(later).state(record) == "gone" else state
