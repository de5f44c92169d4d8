"""One scenario under several products. Each replay and each fact's trail is worked out once, on demand."""

from mostrador.analysis.billing.bill import Charge, charges
from mostrador.analysis.facts.picking import followed_facts
from mostrador.analysis.facts.stale import suggested_replacements
from mostrador.analysis.facts.tracking import Status, TrackedFact
from mostrador.base.lazy import lazy
from mostrador.engine.counted_scenario import CountedScenario
from mostrador.engine.products import OWN, product_settings
from mostrador.engine.record import Record, Replay
from mostrador.engine.replay import replay_with
from mostrador.scenario import Fact, Scenario

_NOT_IN_THE_PANTRY = {"settings", "facts", "answers"}
_MOST_TRAILS = 200


class Comparison:
    def __init__(self, scenario: Scenario, earlier: "Comparison | None" = None) -> None:
        """With `earlier`, whatever the change leaves valid is not counted again."""
        self.scenario = scenario
        self.settings = scenario.settings
        self.counted: CountedScenario
        self._replays: dict[str, Replay] = {}
        self._charges: dict[str, list[Charge]] = {}
        self._standings: dict[tuple[Fact, str], list[Status | None]] = {}
        self._others: dict[str, Comparison] = {}
        self._inherited: dict[str, Replay] = {}
        self._trails: dict[str, TrackedFact] = {}
        if earlier and _same_pantry(earlier.scenario, scenario):
            self.counted, self._inherited = earlier.counted, earlier._replays
            self._trails = earlier._trails if len(earlier._trails) < _MOST_TRAILS else {}
        else:
            self.counted = CountedScenario(scenario)

    @property
    def turn_count(self) -> int:
        return self.counted.turn_count

    def replay(self, product: str = OWN) -> Replay:
        if product not in self._replays:
            settings = product_settings(product, self.settings)
            known = (*self._replays.values(), *self._inherited.values())
            same = next((replay for replay in known if replay.settings == settings), None)
            self._replays[product] = same or replay_with(self.counted, settings)
        return self._replays[product]

    def record(self, product: str, turn: int | None) -> Record:
        return self.replay(product).at(turn)

    def under(self, tokenizer: str) -> "Comparison":
        """The same scenario, counted by another tokenizer."""
        if tokenizer == self.settings.tokenizer:
            return self
        if tokenizer not in self._others:
            self._others[tokenizer] = Comparison(self.scenario.tuned(tokenizer=tokenizer))
        return self._others[tokenizer]

    def charges(self, product: str) -> list[Charge]:
        if product not in self._charges:
            self._charges[product] = charges(self.replay(product))
        return self._charges[product]

    @lazy
    def facts(self) -> tuple[Fact, ...]:
        return followed_facts(self.scenario)

    def tracked(self, text: str) -> TrackedFact:
        if text not in self._trails:
            self._trails[text] = TrackedFact(self.counted, text)
        return self._trails[text]

    @lazy
    def replacements(self) -> dict[int, str]:
        """For each outdated entry of the store, the statement that replaces it."""
        replaced = suggested_replacements(self.counted)
        for fact in self.facts:
            if fact.replaced_by is not None:
                replaced |= dict.fromkeys(self.tracked(fact.text).entries, fact.replaced_by)
        return {place: text for place, text in replaced.items() if text}

    def correction(self, fact: Fact, turn: int) -> TrackedFact | None:
        """The statement that has replaced the fact by this turn."""
        text = fact.replaced_by
        if text is None:
            text = next((self.replacements[p] for p in self.tracked(fact.text).entries if p in self.replacements), "")
        return self.tracked(text) if text and self.tracked(text).said_by(turn) else None

    def status(self, fact: Fact, record: Record) -> Status | None:
        """The fact's state, unless it is stale. None before it is said."""
        tracked, turn = self.tracked(fact.text), record.turn.number
        if not tracked.said_by(turn):
            return None
        state = tracked.state(record)
        correction = self.correction(fact, turn) if state != "gone" else None
        return "stale" if correction and correction.state(record) == "gone" else state

    def statuses(self, fact: Fact, product: str) -> list[Status | None]:
        if (fact, product) not in self._standings:
            self._standings[fact, product] = [self.status(fact, record) for record in self.replay(product).records]
        return self._standings[fact, product]


def _same_pantry(one: Scenario, other: Scenario) -> bool:
    counted_alike = all(
        getattr(one.settings, name) == getattr(other.settings, name) for name in ("tokenizer", "carry_reasoning")
    )
    fields = Scenario.model_fields.keys() - _NOT_IN_THE_PANTRY
    return counted_alike and all(getattr(one, name) == getattr(other, name) for name in fields)
