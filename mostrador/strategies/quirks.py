"""What only real frameworks do to a request, and what each says about itself. A strategy of our own needs neither."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from mostrador.counting.chat import Span
from mostrador.counting.layers import Piece
from mostrador.scenario import Settings


class Quirks(NamedTuple):
    pinned: tuple[Piece, ...] | None = None  # What is left of the system prompt. None keeps all of it.
    unseen: tuple[Span, ...] = ()  # Removed without being shown to the summarizer.
    cleared: int = 0  # How many of the chat's first tool results are blanked.
    clip: int | None = None  # Cut the request's start away, down to this many tokens.


@dataclass(frozen=True)
class Framework:
    title: str
    version: str
    fidelity: Literal["checked", "source", "style"]
    # Each option's default: a bool for a switch, and None for a number that follows the window.
    options: Mapping[str, int | bool | None] = field(default_factory=dict)
    snippet: Callable[[Settings], str] | None = None
