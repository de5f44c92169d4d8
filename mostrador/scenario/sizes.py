"""A chat that is known only by its sizes."""

from typing import Annotated

from pydantic import Field

from mostrador.base import limits
from mostrador.scenario.values import Name, Settings, Tokens, Value, Window

MOST_TURNS = limits.MESSAGES // 2


class Sizes(Value):
    """In tokens, each message's framing included. Links leave out the defaults, so they never change."""

    turns: Annotated[int, Field(ge=1, le=MOST_TURNS)] = 300
    question: Tokens = 50
    answer: Tokens = 600
    system: Tokens = 1000
    tools: Tokens = 0  # The definitions, which every request holds.
    results: Tokens = 0  # One tool call and its result, in every turn.
    memories: Tokens = 500  # What memory holds from earlier chats.
    document: Tokens = 0
    searched: bool = False  # Retrieval brings passages of the document. Otherwise it is sent whole.
    window: Window = 128_000
    own_window: bool = False  # The user chose it, so neither a model nor a preset replaces it.
    model: Name = ""

    @property
    def settings(self) -> Settings:
        return Settings(window=self.window, model=self.model).capped()

    def with_preset(self, preset: "Sizes") -> "Sizes":
        """A preset is a kind of chat. The model stays, and so does a window that it or the user chose."""
        window = self.window if self.own_window or self.model else preset.window
        return preset.but(model=self.model, window=window, own_window=self.own_window)


# Tokens in a page of a PDF: the fewest, the median and the most that were measured, rounded. See docs/what-if.md.
FEWEST_IN_A_PAGE, PAGE, MOST_IN_A_PAGE = 425, 630, 775

# Plausible sizes to start from. They are not measurements of any product.
PRESETS = {
    "chat": Sizes(),
    "pdf": Sizes(turns=200, document=50 * PAGE),
    "support": Sizes(
        turns=30, answer=150, system=3000, tools=1500, memories=200, document=200 * PAGE, searched=True, window=8192
    ),
    "agent": Sizes(turns=50, question=100, answer=300, system=3000, tools=10_000, results=5000, window=200_000),
}
