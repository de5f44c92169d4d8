"""A snapshot: the scenario, and how it is being looked at. It is what a link restores."""

from typing import NamedTuple

from mostrador.base.errors import InputError
from mostrador.base.notes import Note, note
from mostrador.base.translation import Language
from mostrador.counting import tokenizers
from mostrador.engine.products import product_settings
from mostrador.scenario import OBSERVED, Scenario, Settings, View
from mostrador.scenario.examples import example
from mostrador.strategies import checked_name

PRIVATE_VIEW = ("text", "deck")  # Like the scenario's text, these enter a URL only through Share.


class Snapshot(NamedTuple):
    scenario: Scenario
    view: View = View()
    origin: tuple[str, Language] | None = None  # The example that this is, or is an edit of.

    @classmethod
    def of_example(cls, name: str, language: Language) -> "Snapshot":
        return cls(example(name, language).scenario, View(lang=language), (name, language))

    def same_text_as(self, other: "Snapshot") -> bool:
        fields = Scenario.model_fields.keys() - {"settings"}
        if self.scenario.settings.setups != other.scenario.settings.setups:  # Their names are the user's text.
            return False
        return all(getattr(self.scenario, name) == getattr(other.scenario, name) for name in fields) and all(
            getattr(self.view, name) == getattr(other.view, name) for name in PRIVATE_VIEW
        )

    def usable(self) -> tuple["Snapshot", list[Note]]:
        """With a built-in tokenizer in place of any that this machine lacks, and a notice of each."""
        scenario, view = self.scenario, self.view
        settings, fallback = scenario.settings, Settings().tokenizer
        checked_name(settings.strategy)
        if not scenario.observed and OBSERVED in (settings.strategy, *settings.columns):
            raise InputError("observed.no_log")
        for product in settings.columns:
            product_settings(product, settings)
        missing = [name for name in view.compare if name not in tokenizers.available()]
        try:
            tokenizers.get_tokenizer(settings.tokenizer)
        except InputError:
            missing.append(settings.tokenizer)
            scenario = scenario.tuned(tokenizer=fallback)
        view = view.but(compare=list(dict.fromkeys(fallback if name in missing else name for name in view.compare)))
        notices = [note("notice", "link.tokenizer", name=name, used=fallback) for name in dict.fromkeys(missing)]
        return self._replace(scenario=scenario, view=view), notices
