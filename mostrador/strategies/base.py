"""The interface of every strategy: a pure function that is given a `PackingTask` and returns what it `Packed`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from mostrador.counting.chat import CountedChat, Span, Turn
from mostrador.language.bm25 import Ranking
from mostrador.recall.summarizer import Summarizer, Summary
from mostrador.scenario import Settings
from mostrador.strategies.quirks import Framework, Quirks

Rule = Literal["truncated", "folded", "passed_over", "middle", "cleared"]
Spans = tuple[Span, ...]


class Packed(NamedTuple):
    """What a strategy keeps of the chat. Most strategies set only `spans`."""

    spans: Spans  # The runs of messages that are sent, the current turn included.
    summary: Summary | None = None  # Sent before them.
    carried: tuple[int, Summary | None] = (0, None)  # For the next turn: the first message kept, and the summary.
    folds: tuple[Summary, ...] = ()  # The summaries written during this turn.
    ranking: Ranking = Ranking()  # The earlier turns, if the strategy chose among them.
    quirks: Quirks = Quirks()


class PackingTask(NamedTuple):
    """One turn to pack: its chat, and how much room there is."""

    chat: CountedChat
    turn: Turn
    settings: Settings
    summarizer: Summarizer
    previous: Packed | None  # How this chat's last turn was packed.
    spare: int  # The tokens that the system prompt, the current turn and the reply leave. Budgets are shares of it.
    brought: int = 0  # How many of those memory and retrieval take.

    @property
    def room(self) -> int:
        """The tokens left for history."""
        return self.spare - self.brought

    @property
    def carried(self) -> tuple[int, Summary | None]:
        """What the last turn handed on: the first message that it kept, and its summary."""
        return self.previous.carried if self.previous else (0, None)


@dataclass(frozen=True)
class Strategy:
    name: str
    pack: Callable[[PackingTask], Packed]
    rule: Rule = "truncated"  # What becomes of the messages that it leaves off.
    sequential: bool = False  # Whether a turn depends on how the earlier ones were packed.
    framework: Framework | None = None
    # Whether it cuts only when the room is full, and until then hands on just what it was handed.
    cuts_when_full: bool = False
    # Memory tries several amounts of room on each turn. `preview` gives the spans alone, if that is quicker.
    # `repack` is for a strategy that might, given more room, drop some of the spans that it kept with less.
    preview: Callable[[PackingTask], Spans] | None = None
    repack: Callable[[PackingTask, Spans], Packed] | None = None


def capped(tokens: int, cap: int | None) -> int:
    return tokens if cap is None else min(tokens, cap)
