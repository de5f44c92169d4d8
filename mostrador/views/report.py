"""A scene: a comparison, seen at one turn and in one language. Sentences, charts and exports are made from it."""

from dataclasses import dataclass

from mostrador.analysis.comparison import Comparison
from mostrador.analysis.facts.diagnosis import Diagnosis, diagnose
from mostrador.base.lazy import lazy
from mostrador.base.translation import Translator
from mostrador.engine.products import OWN, product_name
from mostrador.engine.record import Record
from mostrador.scenario import Fact, Settings, View


@dataclass(frozen=True)
class Report:
    comparison: Comparison
    view: View

    @lazy
    def tr(self) -> Translator:
        return Translator(self.view.lang or "en")

    @property
    def settings(self) -> Settings:
        return self.comparison.settings

    @property
    def turn(self) -> int:
        last = self.comparison.turn_count
        return min(self.view.turn or last, last)

    @property
    def columns(self) -> tuple[str, ...]:
        return self.settings.columns

    @property
    def products(self) -> tuple[str, ...]:
        """The columns, then the user's own."""
        return tuple(dict.fromkeys((*self.columns, OWN)))

    @property
    def product(self) -> str:
        """The one that a page about a single product shows."""
        return self.view.product if self.view.product in self.products else self.columns[0]

    @property
    def fact(self) -> Fact | None:
        facts = self.comparison.facts
        return facts[min(self.view.fact, len(facts) - 1)] if facts else None

    def record(self, product: str = OWN) -> Record:
        return self.comparison.record(product, self.turn)

    def name(self, product: str) -> str:
        return product_name(product, self.tr)

    def diagnosis(self, product: str, fact: Fact) -> Diagnosis:
        return diagnose(self.comparison, product, fact, self.turn)

    def seen(self, **view: object) -> "Report":
        return Report(self.comparison, self.view.model_copy(update=view))
