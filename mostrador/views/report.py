"""A scenario's results, at one turn and in one language. Pages, charts and exports ask it for all they show."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mostrador.analysis.billing.bill import Charge
from mostrador.analysis.comparison import Comparison
from mostrador.analysis.facts.diagnosis import Diagnosis, diagnose
from mostrador.analysis.facts.fixes import Fix, find_fixes, turns_left
from mostrador.analysis.facts.following import Facts
from mostrador.analysis.facts.picking import is_unreadable, suggestions
from mostrador.analysis.facts.tracking import TrackedFact
from mostrador.analysis.ranking import Ranked, rank_strategies
from mostrador.analysis.whatif import compare_sizes
from mostrador.base.lazy import lazy
from mostrador.base.translation import Translator
from mostrador.counting.tokenizers import Tokenizer
from mostrador.engine.products import OWN, product_name, product_settings
from mostrador.engine.record import Record, Replay
from mostrador.engine.sized import SizedScenario
from mostrador.language.matching import needle
from mostrador.language.statements import Statement
from mostrador.language.text import printable
from mostrador.live.asking import from_earlier_versions
from mostrador.recall.memory import MemoryEntry
from mostrador.scenario import OBSERVED, Fact, Scenario, Settings, View, Written
from mostrador.scenario.sizes import Sizes


class StoredMemory(NamedTuple):
    """An entry of memory, and what one product did with it at the report's turn."""

    entry: MemoryEntry
    brought: bool
    in_history: bool
    rank: int | None
    replaced_by: str


@dataclass(frozen=True)
class Report:
    facts: Facts
    view: View

    @classmethod
    def of(cls, scenario: Scenario, view: View | None = None) -> "Report":
        return cls(Facts(Comparison(scenario)), view or View())

    @classmethod
    def of_sizes(cls, view: View) -> "Report":
        """The What if page's, for the view's sizes."""
        return cls(Facts(compare_sizes(view.sizes, view.sizes.settings)), view)

    def changed(self, scenario: Scenario, view: View) -> "Report":
        """The report after a change. Whatever the change leaves valid is not worked out again."""
        if scenario is self.scenario:
            return Report(self.facts, view)
        return Report(Facts(Comparison(scenario, self.comparison), self.facts), view)

    def seen(self, **view: object) -> "Report":
        """The same results with part of the view changed, such as the turn."""
        return Report(self.facts, self.view.model_copy(update={"request": None} | view if "turn" in view else view))

    def under(self, tokenizer: str) -> "Report":
        """The same scenario, counted by another tokenizer."""
        return Report(Facts(self.comparison.under(tokenizer)), self.view)

    # What is being looked at.

    @lazy
    def tr(self) -> Translator:
        return Translator(self.view.lang or "en")

    @property
    def comparison(self) -> Comparison:
        return self.facts.comparison

    @property
    def scenario(self) -> Scenario:
        return self.comparison.scenario

    @property
    def settings(self) -> Settings:
        return self.scenario.settings

    @property
    def sizes(self) -> Sizes | None:
        """What the scenario was made from, if it has sizes and no text."""
        counted = self.comparison.counted
        return counted.sizes if isinstance(counted, SizedScenario) else None

    @property
    def turn_count(self) -> int:
        return self.comparison.turn_count

    @property
    def turn(self) -> int:
        if self.view.request and self.requests:
            return self.requests[self.request - 1].turn.number
        return min(self.view.turn or self.turn_count, self.turn_count)

    @property
    def requests(self) -> tuple[Record, ...]:
        """Each call to the model, when the user's own product is what a log says. Otherwise none."""
        return self.replay().requests if self.settings.strategy == OBSERVED else ()

    @property
    def request(self) -> int:
        """The one in view, from 1: as chosen, or else the last one made by the end of the turn."""
        if self.view.request:
            return min(self.view.request, len(self.requests))
        return max(bisect_right(self.requests, self.turn, key=lambda record: record.turn.number), 1)

    @property
    def chat_starts(self) -> list[int]:
        """The first turn of each chat."""
        return [chat.turns[0].number for chat in self.comparison.counted.chats if chat.turns]

    @property
    def tokenizer(self) -> Tokenizer:
        return self.comparison.counted.framing.tokenizer

    def count(self, text: str) -> int:
        """The tokens of a text alone."""
        return self.comparison.counted.framing.text(text)

    # The products.

    @property
    def columns(self) -> tuple[str, ...]:
        return self.settings.columns

    @property
    def products(self) -> tuple[str, ...]:
        """The columns, then the user's own."""
        return tuple(dict.fromkeys((*self.columns, OWN)))

    @property
    def distinct_products(self) -> tuple[str, ...]:
        """The same, without the user's own where it repeats a column and is not the one chosen."""
        repeats = self.settings in (product_settings(product, self.settings) for product in self.columns)
        return self.columns if repeats and OWN not in (self.product, *self.columns) else self.products

    @property
    def product(self) -> str:
        """The one that a page about a single product shows."""
        return self.view.product if self.view.product in self.products else OWN if self.requests else self.columns[0]

    def name(self, product: str) -> str:
        """No two products have the same, since charts and pickers tell them apart by it."""
        name = self._given_name(product)
        is_taken = any(self._given_name(other) == name for other in self.products if other != product)
        is_setup = product in self.settings.setups and product in self.columns
        return f"{name} ({self.columns.index(product) + 1})" if is_setup and is_taken else name

    def _given_name(self, product: str) -> str:
        if setup := self.settings.setups.get(product):
            return " ".join(printable(setup.name).split() or printable(product).split())
        return product_name(OBSERVED if product == OWN and self.requests else product, self.tr)

    def replay(self, product: str = OWN) -> Replay:
        return self.comparison.replay(product)

    def record(self, product: str = OWN) -> Record:
        if product == OWN and self.requests:
            return self.requests[self.request - 1]
        return self.replay(product).at(self.turn)

    def window(self, product: str = OWN) -> int:
        return self.replay(product).settings.window

    def charges(self, product: str) -> list[Charge]:
        return self.comparison.charges(product)

    def ranking(self) -> list[Ranked]:
        return rank_strategies(self.facts, self.turn)

    # The facts.

    @property
    def followed(self) -> tuple[Fact, ...]:
        return self.facts.followed

    @property
    def fact(self) -> Fact | None:
        """The one that a page about a single fact shows."""
        return self.followed[min(self.view.fact, len(self.followed) - 1)] if self.followed else None

    def label(self, fact: Fact) -> str:
        return self.facts.label(fact)

    @property
    def is_unreadable(self) -> bool:
        """Whether the chat is in a language in which no fact can be found."""
        return is_unreadable(self.comparison.counted)

    def suggestions(self) -> list[str]:
        return suggestions(self.comparison.counted)

    def found_facts(self) -> list[Statement]:
        """Every instruction and personal fact up to this turn, each once."""
        first_said: dict[str, Statement] = {}
        for statement in self.comparison.counted.statements:
            if statement.turn <= self.turn:
                first_said.setdefault(needle(statement.text), statement)
        return list(first_said.values())

    def tracked(self, text: str) -> TrackedFact:
        return self.facts.tracked(text)

    def diagnosis(self, product: str, fact: Fact) -> Diagnosis:
        return diagnose(self.facts, product, fact, self.turn)

    def fixes(self, product: str, fact: Fact) -> list[Fix]:
        return find_fixes(self.facts, product, fact, self.turn, self.diagnosis(product, fact))

    def turns_left(self, product: str, fact: Fact) -> int | None:
        if self.replay(product).requests:  # A log has no turns to come.
            return None
        return turns_left(self.replay(product), self.tracked(fact.text), self.record(product))

    def from_earlier_versions(self, saved: Sequence[Written]) -> list[Written]:
        return from_earlier_versions(self.comparison, saved)

    # Memory.

    @property
    def memory_entries(self) -> list[MemoryEntry]:
        """All that memory holds by the end."""
        return self.comparison.counted.store.entries

    def stored_memories(self, product: str) -> Iterator[StoredMemory]:
        """The entries that exist at this turn, oldest first."""
        store, record = self.comparison.counted.store, self.record(product)
        brought, in_history = set(record.memories), store.in_history(record.chat, record.packed.spans)
        ranks = {index: rank for rank, index in enumerate(record.memory.ranking.top.tolist(), 1)}
        for index, entry in enumerate(store.entries[: store.size(self.turn)]):
            replaced_by = self.facts.replaced_by(self.facts.as_followed(entry.text), self.turn)
            yield StoredMemory(entry, index in brought, bool(in_history[index]), ranks.get(index), replaced_by)
