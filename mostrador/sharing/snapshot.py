"""A snapshot: the scenario, and how it is being looked at. It is what a link restores."""

from typing import Annotated, NamedTuple

from pydantic import Field

from mostrador import tokenizers
from mostrador.errors import InputError
from mostrador.examples import example
from mostrador.i18n import Language
from mostrador.products import OWN, product_settings
from mostrador.scenario import Name, Scenario, Settings, Text, Value
from mostrador.strategies import get_strategy

PAGES = ("counter", "products", "why", "tokens", "cost", "tour")


class View(Value):
    lang: Language | None = None  # None follows the browser.
    turn: Annotated[int, Field(ge=1)] | None = None  # None is the last.
    present: bool = False
    zoom: bool = False
    product: Name = ""  # The one that the Why and Cost pages are about; each has its own default.
    fact: Annotated[int, Field(ge=0)] = 0
    whole: bool = True
    step: Annotated[int, Field(ge=1)] = 1
    choice: Annotated[int, Field(ge=0)] = 0  # What is being tried in the tour's step.
    compare: Annotated[tuple[Name, ...], Field(max_length=6)] = ("o200k_base", "cl100k_base", "r50k_base")
    whitespace: bool = False
    text: Text = ""  # The Tokens page's own text.
    deck: Annotated[tuple[Text, ...], Field(max_length=100)] = ()  # A speaker's list of links.
    slide: Annotated[int, Field(ge=0)] = 0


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
        return all(getattr(self.scenario, name) == getattr(other.scenario, name) for name in fields) and all(
            getattr(self.view, name) == getattr(other.view, name) for name in PRIVATE_VIEW
        )

    def usable(self) -> tuple["Snapshot", list[InputError]]:
        """With a built-in tokenizer in place of any that this machine lacks, and a notice of each."""
        scenario, view = self.scenario, self.view
        settings, fallback = scenario.settings, Settings().tokenizer
        get_strategy(settings.strategy)
        for product in (*settings.columns, view.product or OWN):
            product_settings(product, settings)
        missing = [name for name in view.compare if name not in tokenizers.available()]
        try:
            tokenizers.get_tokenizer(settings.tokenizer)
        except InputError:
            missing.append(settings.tokenizer)
            scenario = scenario.tuned(tokenizer=fallback)
        view = view.but(compare=list(dict.fromkeys(fallback if name in missing else name for name in view.compare)))
        notices = [InputError("link.tokenizer", name=name, used=fallback) for name in dict.fromkeys(missing)]
        return self._replace(scenario=scenario, view=view), notices
