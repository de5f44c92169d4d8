"""How a scenario is being looked at: the turn, the language, and what each page has chosen."""

from typing import Annotated

from pydantic import Field

from mostrador.base.translation import Language
from mostrador.scenario.sizes import Sizes
from mostrador.scenario.values import Name, Text, Value

MOST_MOMENTS = 100


class View(Value):
    lang: Language | None = None  # None follows the browser.
    turn: Annotated[int, Field(ge=1)] | None = None  # None is the last.
    request: Annotated[int, Field(ge=1)] | None = None  # Of a log, from 1. It takes the place of the turn.
    other_turn: Annotated[int, Field(ge=1)] | None = None  # What if has its own turn. This is the one out of view.
    present: bool = False
    panel: Name = ""  # The open tab of the page, by its translation key. Empty is the first.
    zoom: bool = False
    product: Name = ""  # The one that the Why and Cost pages are about; each has its own default.
    fact: Annotated[int, Field(ge=0)] = 0
    answer: Annotated[int, Field(ge=1)] | None = None  # The turn whose answer Why shows. None is the first broken one.
    whole: bool = True
    step: Annotated[int, Field(ge=0)] = 0  # Of the tour, whose opening story is 0.
    choice: Annotated[int, Field(ge=0)] = 0  # What is being tried in the tour's step.
    own_story: bool = False  # The tour tells this scenario, as its user asked. Otherwise it holds none of it.
    compare: Annotated[tuple[Name, ...], Field(max_length=6)] = ("o200k_base", "cl100k_base", "r50k_base")
    whitespace: bool = False
    sizes: Sizes = Sizes()  # The What if page's.
    text: Text = ""  # The Tokens page's own text.
    deck: Annotated[tuple[Text, ...], Field(max_length=MOST_MOMENTS)] = ()  # A speaker's list of links.
    page_only: bool = False  # The presenter view shows this page, although there is a list.
    slide: Annotated[int, Field(ge=0)] = 0

    def of_new_chat(self) -> "View":
        return self.but(turn=None, request=None, fact=0, answer=None, own_story=False)

    def with_other_turn(self) -> "View":
        """On the way to What if, or back from it."""
        return self.but(turn=self.other_turn, other_turn=self.turn)
