"""A scenario's results, and a cursor: the step, the product and the fact in view, in one language."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from mostrador.analysis.facts.diagnosis import Diagnosis, diagnose
from mostrador.analysis.facts.following import Facts
from mostrador.analysis.facts.tracking import Status
from mostrador.analysis.results import Results
from mostrador.base.lazy import lazy
from mostrador.base.translation import Translator
from mostrador.engine.products import OWN, product_name, product_settings
from mostrador.engine.record import Record, Replay
from mostrador.language.text import printable
from mostrador.scenario import OBSERVED, Fact, Scenario, Settings, View
from mostrador.scenario.examples import is_our_story
from mostrador.views.findings import counter
from mostrador.views.picture.story import Story


@dataclass(frozen=True)
class Report:
    results: Results
    view: View
    # For a slide that is about some facts alone. Unlike a change of what is followed, it changes no request.
    pinned: tuple[Fact, ...] | None = None

    page: ClassVar[str] = "products"  # Where a link from its slides leads.
    lead: ClassVar[str | None] = OWN  # The product that is drawn large, beside its chat.

    @classmethod
    def of(cls, scenario: Scenario, view: View | None = None) -> "Report":
        return cls(Results(scenario), view or View())

    def but(self, **view: object) -> Self:
        return replace(self, view=self.view.model_copy(update=view))

    @lazy
    def tr(self) -> Translator:
        return Translator(self.view.lang or "en")

    @lazy
    def facts(self) -> Facts:
        return Facts(self.results, self.pinned)

    @property
    def is_our_story(self) -> bool:
        return self.results.once("our story", lambda: is_our_story(self.scenario))

    @property
    def scenario(self) -> Scenario:
        return self.results.scenario

    @property
    def settings(self) -> Settings:
        return self.results.settings

    # The cursor.

    @property
    def timeline(self) -> Replay:
        """The replay whose steps the cursor moves through: the log if it is shown, and otherwise any."""
        return self.replay(OWN if self.settings.strategy == OBSERVED else self.columns[0])

    @lazy
    def step(self) -> int:
        """From 1. In a log, a turn stands for the last step made by its end."""
        timeline = self.timeline
        if self.view.request and timeline.is_log:
            return min(self.view.request, len(timeline.steps))
        turn = min(self.view.turn or self.results.turn_count, timeline.at().turn.number)
        return max(bisect_right(timeline.steps, turn, key=lambda record: record.turn.number), 1)

    @property
    def turn(self) -> int:
        return self.timeline.steps[self.step - 1].turn.number

    def place_of(self, step: int) -> dict[str, int | None]:
        """The fields of the view that put the cursor on a step. Addresses call a log's step its `request`."""
        place = max(step, 1) if step < len(self.timeline.steps) else None
        return {"turn": None, "request": place} if self.timeline.is_log else {"turn": place, "request": None}

    @property
    def product(self) -> str:
        """The one that a page about a single product shows."""
        usual = OWN if self.settings.strategy == OBSERVED else self.columns[0]
        return self.view.product if self.view.product in self.products else usual

    @property
    def fact(self) -> Fact | None:
        """The one that a page about a single fact shows."""
        followed = self.facts.followed
        return followed[min(self.view.fact, len(followed) - 1)] if followed else None

    # The products.

    @property
    def columns(self) -> tuple[str, ...]:
        return self.settings.columns

    @property
    def products(self) -> tuple[str, ...]:
        """The columns, then the user's own."""
        return tuple(dict.fromkeys(filter(None, (*self.columns, self.lead))))

    @property
    def distinct_products(self) -> tuple[str, ...]:
        """The same, without the user's own where it repeats a column and is not the one chosen."""
        repeats = self.settings in (product_settings(product, self.settings) for product in self.columns)
        return self.columns if repeats and OWN not in (self.product, *self.columns) else self.products

    def name(self, product: str) -> str:
        """No two products have the same, since charts and pickers tell them apart by it."""
        name = self._given_name(product)
        is_taken = any(self._given_name(other) == name for other in self.products if other != product)
        is_setup = product in self.settings.setups and product in self.columns
        return f"{name} ({self.columns.index(product) + 1})" if is_setup and is_taken else name

    def _given_name(self, product: str) -> str:
        if setup := self.settings.setups.get(product):
            return " ".join(printable(setup.name).split() or printable(product).split())
        if (log := self.scenario.observed) and product_settings(product, self.settings).strategy == OBSERVED:
            return printable(log.agent) or product_name(OBSERVED, self.tr)
        return product_name(product, self.tr)

    def layer_name(self, layer: str) -> str:
        """A document that is sent whole is in the retrieval layer, though nothing retrieves it."""
        return self.tr(
            "layer.document" if layer == "retrieval" and self.results.counted.documents else f"layer.{layer}"
        )

    def replay(self, product: str = OWN) -> Replay:
        return self.results.replay(product)

    def window(self, product: str = OWN) -> int:
        return self.replay(product).settings.window

    def record(self, product: str = OWN) -> Record:
        """At the cursor."""
        return self.replay(product).beside(self.timeline.steps[self.step - 1])

    def records(self, product: str) -> Sequence[Record]:
        """At each step."""
        replay = self.replay(product)
        return list(map(replay.beside, self.timeline.steps)) if self.timeline.is_log else replay.records

    def statuses(self, fact: Fact, product: str) -> list[Status | None]:
        """At each step."""
        key = ("statuses", fact, self.results.requests_key(self.replay(product).settings))
        return self.results.once(key, lambda: [self.facts.status(fact, each) for each in self.records(product)])

    def diagnosis(self, product: str, fact: Fact) -> Diagnosis:
        return diagnose(self.facts, fact, self.replay(product), self.record(product))

    # What it says. A report of another kind says other things.

    def story(self, product: str) -> Story:
        return Story(self, product)

    @property
    def finding(self) -> str:
        """About the three columns."""
        return counter.products_finding(self)

    @property
    def assumptions(self) -> str:
        return counter.assumptions(self)
