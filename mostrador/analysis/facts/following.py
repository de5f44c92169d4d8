"""The facts of one comparison: which are followed, what replaces each, and how each stands at every turn."""

from mostrador.analysis.comparison import Comparison
from mostrador.analysis.facts.picking import picked_facts
from mostrador.analysis.facts.tracking import Status, TrackedFact
from mostrador.base.interruption import checkpoint
from mostrador.base.lazy import lazy
from mostrador.engine.record import Record
from mostrador.engine.sized import SizedScenario
from mostrador.language.labels import label_for
from mostrador.language.matching import needle, overlap
from mostrador.language.statements import Statement
from mostrador.scenario import Fact

_MOST_REUSED = 200


class Facts:
    def __init__(self, comparison: Comparison, earlier: "Facts | None" = None) -> None:
        """Pass the facts from before a change, and a text that is unchanged is not searched again."""
        self.comparison = comparison
        self._tracked: dict[str, TrackedFact] = {}
        self._statuses: dict[tuple[Fact, str], list[Status | None]] = {}
        self._labels: dict[str, str] = {}
        if earlier and earlier.comparison.counted is comparison.counted and len(earlier._tracked) < _MOST_REUSED:
            self._tracked = earlier._tracked

    @lazy
    def followed(self) -> tuple[Fact, ...]:
        """Those that the scenario names, or else those that are picked for it. Sizes have none."""
        if isinstance(self.comparison.counted, SizedScenario):
            return ()
        return self.comparison.scenario.facts or picked_facts(self.comparison.counted)

    def tracked(self, text: str) -> TrackedFact:
        if text not in self._tracked:
            self._tracked[text] = TrackedFact(self.comparison.counted, text)
        return self._tracked[text]

    def label(self, fact: Fact) -> str:
        if not fact.label and fact.text not in self._labels:
            self._labels[fact.text] = label_for(fact.text, self.comparison.counted.reader)
        return fact.label or self._labels[fact.text]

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
        later = (self.comparison.counted.replacements.get(each) for each in said if each.turn == said[-1].turn)
        return next((each.text for each in later if each and each.turn <= turn), "")

    def _statements(self, text: str) -> list[Statement]:
        """The user's statements of this very text or, failing those, of a part of it or with it as a part."""
        if (wanted := needle(text)) not in self._by_text:
            self._by_text[wanted] = [each for each in self.comparison.counted.statements if overlap(each.text, text)]
        return self._by_text[wanted]

    @lazy
    def _by_text(self) -> dict[str, list[Statement]]:
        found: dict[str, list[Statement]] = {}
        for statement in self.comparison.counted.statements:
            found.setdefault(needle(statement.text), []).append(statement)
        return found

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

    def statuses(self, fact: Fact, product: str) -> list[Status | None]:
        """One for each turn."""
        if (fact, product) not in self._statuses:
            records = self.comparison.replay(product).records
            self._statuses[fact, product] = [self.status(fact, record) for record in records]
        return self._statuses[fact, product]
