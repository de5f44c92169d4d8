"""The one interface behind every strategy: a pure function from an `Ask` to a `Packed`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from mostrador.counting.chat import CountedChat, Span, Turn
from mostrador.counting.layers import Piece
from mostrador.recall.summarizer import Summarizer, Summary
from mostrador.scenario import Settings

Rule = Literal["truncated", "folded", "passed_over", "middle", "cleared"]


class Packed(NamedTuple):
    """What a strategy keeps of the chat, the current turn included."""

    spans: tuple[Span, ...]
    summary: Summary | None = None
    pinned: tuple[Piece, ...] | None = None  # None keeps the whole system prompt.
    carried: tuple[int, Summary | None] = (0, None)  # For the next turn: the first piece kept, the summary.
    folds: tuple[Summary, ...] = ()  # The summaries written during this turn.
    unseen: tuple[Span, ...] = ()  # Removed without being shown to the summarizer.
    cleared: int = 0  # How many of the chat's first tool results are blanked.
    clip: int | None = None  # Cut the request's start away, down to this many tokens.


class PackingTask(NamedTuple):
    chat: CountedChat
    turn: Turn
    settings: Settings
    summarizer: Summarizer
    previous: Packed | None  # The last turn of this chat.
    spare: int  # What the system prompt, the current turn and the reply leave. Budgets are shares of it.
    brought: int = 0  # What memory and retrieval take of that.
    at_least: Packed | None = None  # This same turn, packed when it had less room.

    @property
    def room(self) -> int:
        """The tokens left for history."""
        return self.spare - self.brought

    @property
    def carried(self) -> tuple[int, Summary | None]:
        return self.previous.carried if self.previous else (0, None)


@dataclass(frozen=True)
class Framework:
    """What a strategy that follows someone else's code says about itself."""

    title: str
    version: str
    fidelity: Literal["checked", "source", "style"]
    # Each option's default: a bool for a switch, and None for a number that follows the window.
    options: Mapping[str, int | bool | None] = field(default_factory=dict)
    snippet: Callable[[Settings], str] | None = None


@dataclass(frozen=True)
class Strategy:
    name: str
    pack: Callable[[PackingTask], Packed]
    rule: Rule = "truncated"  # What becomes of the messages that it leaves off.
    sequential: bool = False  # Whether a turn depends on how the earlier ones were packed.
    framework: Framework | None = None
