"""The facts of one comparison: which are followed, what replaces each, and how each stands at every turn."""

from mostrador.analysis.comparison import Comparison
from mostrador.analysis.facts.picking import followed_facts
from mostrador.analysis.facts.stale import suggested_replacements
from mostrador.analysis.facts.tracking import Status, TrackedFact
from mostrador.base.lazy import lazy
from mostrador.engine.record import Record
from mostrador.scenario import Fact

_MOST_REUSED = 200


class Facts:
    def __init__(self, comparison: Comparison, earlier: "Facts | None" = None) -> None:
        """Pass the facts from before a change, and a text that is unchanged is not searched again."""
        self.comparison = comparison
        self._tracked: dict[str, TrackedFact] = {}
        self._statuses: dict[tuple[Fact, str], list[Status | None]] = {}
        if earlier and earlier.comparison.counted is comparison.counted and len(earlier._tracked) < _MOST_REUSED:
            self._tracked = earlier._tracked

    @lazy
    def followed(self) -> tuple[Fact, ...]:
        return followed_facts(self.comparison.scenario)

    def tracked(self, text: str) -> TrackedFact:
        if text not in self._tracked:
            self._tracked[text] = TrackedFact(self.comparison.counted, text)
        return self._tracked[text]

    @lazy
    def replacements(self) -> dict[int, str]:
        """For the index of each outdated memory, the statement that replaces it."""
        replaced = suggested_replacements(self.comparison.counted)
        for fact in self.followed:
            if fact.replaced_by is not None:
                replaced |= dict.fromkeys(self.tracked(fact.text).entries, fact.replaced_by)
        return {index: text for index, text in replaced.items() if text}

    def correction(self, fact: Fact, turn: int) -> TrackedFact | None:
        """The statement that has replaced the fact by this turn."""
        text = fact.replaced_by
        if text is None:
            entries = self.tracked(fact.text).entries
            text = next((self.replacements[index] for index in entries if index in self.replacements), "")
        return self.tracked(text) if text and self.tracked(text).said_by(turn) else None

    def status(self, fact: Fact, record: Record) -> Status | None:
        """The fact's state, or "stale" if it is on the counter without its correction. None before it is said."""
        tracked, turn = self.tracked(fact.text), record.turn.number
        if not tracked.said_by(turn):
            return None
        state = tracked.state(record)
        correction = self.correction(fact, turn) if state != "gone" else None
        return "stale" if correction and correction.state(record) == "gone" else state

    def statuses(self, fact: Fact, product: str) -> list[Status | None]:
        """One for each turn."""
        if (fact, product) not in self._statuses:
            records = self.comparison.replay(product).records
            self._statuses[fact, product] = [self.status(fact, record) for record in records]
        return self._statuses[fact, product]
