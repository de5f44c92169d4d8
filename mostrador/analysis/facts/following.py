"""The facts of one scenario: which are followed, what replaces each, and how each stands at a step."""

from mostrador.analysis.facts.obedience import obedience
from mostrador.analysis.facts.picking import picked_facts
from mostrador.analysis.facts.tracking import Status, TrackedFact
from mostrador.analysis.results import Results
from mostrador.base.interruption import checkpoint
from mostrador.engine.record import Record
from mostrador.language.corrections import may_change
from mostrador.language.labels import label_for
from mostrador.language.matching import LONGEST_FACT_CHARS, needle, overlap
from mostrador.language.splitting import prose_sentences
from mostrador.language.statements import Statement
from mostrador.scenario import Fact

_MOST_POSSIBLE_CHANGES = 3


class Facts:
    def __init__(self, results: Results, only: tuple[Fact, ...] | None = None) -> None:
        self.results, self.counted, self._only = results, results.counted, only

    @property
    def followed(self) -> tuple[Fact, ...]:
        """Those that the scenario names, or else the sure ones, with any broken rule first."""
        scenario = self.results.scenario
        if self._only is not None:
            return self._only
        if scenario.facts or not scenario.picks_facts:
            return scenario.facts
        return self.results.once("picked", self._picked, lasting=True)

    def _picked(self) -> tuple[Fact, ...]:
        return tuple(sorted(picked_facts(self.counted), key=lambda fact: not obedience(self, fact).broken))

    def tracked(self, text: str) -> TrackedFact:
        return self.results.once(("tracked", text), lambda: TrackedFact(self.counted, text), lasting=True)

    def label(self, fact: Fact) -> str:
        return fact.label or label_for(fact.text)

    def as_followed(self, text: str) -> Fact:
        """A fact with this text, and with what the user has said replaces it, if they have."""
        declared = (fact for fact in self.followed if fact.replaced_by is not None and overlap(fact.text, text))
        return Fact(text=text, replaced_by=next((fact.replaced_by for fact in declared), None))

    def replaced_by(self, fact: Fact, turn: int) -> str:
        """The statement that has replaced the fact by this turn: as the user declared it, or a sure correction."""
        if fact.replaced_by is not None:
            return fact.replaced_by if fact.replaced_by and self.tracked(fact.replaced_by).said_by(turn) else ""
        replacements, statements = self.counted.statements.replacements, self._statements(fact.text)
        if replacements.keys().isdisjoint(statements):  # The usual case, and it is asked at every step.
            return ""
        said = [statement for statement in statements if statement.turn <= turn]
        # Only the last time that it was said counts, since a fact that is said again holds again.
        later = (replacements.get(each) for each in said if each.turn == said[-1].turn)
        return next((each.text for each in later if each and each.turn <= turn), "")

    def possible_changes(self, fact: Fact, turn: int) -> list[str]:
        """The user's latest sentences that may have replaced it, until they say whether one did."""
        return self.results.once(("changes", fact, turn), lambda: self._possible_changes(fact, turn))

    def _possible_changes(self, fact: Fact, turn: int) -> list[str]:
        origin = self.tracked(fact.text).origin
        if not origin or fact.replaced_by is not None:
            return []
        found: list[str] = []
        for later in (each for chat in self.counted.chats for each in chat.turns if origin.turn < each.number <= turn):
            checkpoint()
            text = "\n\n".join(piece.message.text for piece in later.typed)
            sentences = (text[start:end].strip() for start, end in prose_sentences(text))
            found += (each for each in sentences if len(each) <= LONGEST_FACT_CHARS and may_change(fact.text, each))
        return list(dict.fromkeys(found))[-_MOST_POSSIBLE_CHANGES:]

    def _statements(self, text: str) -> list[Statement]:
        """The user's statements of this very text or, failing those, of a part of it or with it as a part."""
        statements = self.counted.statements.all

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
        if state == "unknown":
            return "inexact" if record.summary else state
        if state == "gone" or not (later := self.replaced_by(fact, turn)):
            return state
        if state == "remembered":
            return state if tracked.edited_to else "stale"
        return "stale" if self.tracked(later).state(record) == "gone" else state
