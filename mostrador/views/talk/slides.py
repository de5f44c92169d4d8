"""A slide, and the few parts that its picture is made of. They hold words and shares, and no pixels."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from mostrador.base.translation import Translator
from mostrador.sharing.snapshot import Snapshot
from mostrador.views.paint import MUTED
from mostrador.views.report import Report
from mostrador.views.stills.drawing import Mark

# The last two have no frame. A chat's items are bubbles.
CardLook = Literal["solid", "dashed", "chosen", "bare", "chat"]


class Item(NamedTuple):
    """A text in a card. It is `on` the counter, `off` it, or `cut` from it; or a `plain` remark, or a `loud` answer."""

    text: str
    look: Literal["on", "off", "cut", "plain", "loud"] = "on"
    label: str = ""
    color: str = ""  # Empty for the card's.
    pin: int = 0


class Card(NamedTuple):
    title: str
    items: Sequence[Item] = ()
    color: str = MUTED
    look: CardLook = "solid"
    inside: Part | None = None  # It comes before the items.


class Span(NamedTuple):
    """A stretch of a bar, in shares of the bar's width. One with no `fill` is not on the bar at this moment."""

    name: str
    x: float
    width: float
    fill: str
    ink: str = ""
    room: float = 0  # For its name, which stands in its middle and clear of any pin.
    is_stripe: bool = False  # It runs along the bottom of the others.


class Pin(NamedTuple):
    number: int
    x: float
    is_gone: bool


class Bar(NamedTuple):
    spans: Sequence[Span]
    alt: str
    label: str = ""  # To its left.
    value: str = ""  # After its last span.
    window: tuple[float, float] | None = None  # Where the counter starts and ends.
    pins: Sequence[Pin] = ()


class Bars(NamedTuple):
    rows: Sequence[Bar]
    height: float  # Of each, in lines' heights of the type.
    key: Sequence[tuple[str, str]] = ()  # Each color and its name.
    caption: str = ""


class Wired(NamedTuple):
    """Cards above a bar. From each card, a wire may lead to a share of the bar's width."""

    cards: Sequence[Card]
    ends: Sequence[float | None]
    bars: Bars


class Pieces(NamedTuple):
    texts: Sequence[str]
    scale: float = 1  # Of the type.


class Squares(NamedTuple):
    runs: Sequence[tuple[int, str]]  # How many squares in a row have each fill. An empty fill is unused room.
    columns: int
    caption: str
    key: Sequence[tuple[str, str]] = ()


class Guess(NamedTuple):
    turns: Sequence[int]
    answer: int
    is_revealed: bool


class Code(NamedTuple):
    url: str
    title: str
    caption: str


class Moving(NamedTuple):
    """The moving picture, with its slider. `still` gives the marks that stand for it on paper, below a height."""

    report: Report
    lead: str | None
    still: Callable[[float], Sequence[Mark]]


class Drawn(NamedTuple):
    """A picture that `views/stills` lays out, once for each width of screen, and once for paper."""

    drawings: Sequence[Mapping[str, object]]
    alt: str
    still: Callable[[float], Sequence[Mark]]


class Row(NamedTuple):
    """Parts side by side. On a phone they stand one above another."""

    parts: Sequence[Part]
    weights: Sequence[float] = ()
    has_arrows: bool = False


class Column(NamedTuple):
    parts: Sequence[Part]


Part = Card | Bars | Wired | Pieces | Squares | Guess | Code | Moving | Drawn | Row | Column


class Choice(NamedTuple):
    """One state of a slide."""

    label: str
    text: str
    picture: Part
    note: str = ""  # What its figures rest on.
    snapshot: Snapshot | None = None  # What it was worked out from.


class Slide(NamedTuple):
    title: str  # Under a moving picture's own headline, it serves on paper alone.
    choices: Sequence[Choice]
    invitation: str = ""  # What the choices try.
    pointing: str = ""  # For the speaker's notes: what to point at.
    step: int | None = None  # Its number in the Tour's links, which stays when the slides' order changes.
    page: str = ""  # Where it opens in the playground.
    first: int = 0  # The choice that it opens on.
    printed: int = 0  # The one that a deck shows.
    builds: bool = False  # Going on passes through its choices, so that a clicker reaches them.
    has_headline: bool = False  # Its moving picture says the finding of each turn.
    invites: str = ""  # What its QR code is for, if it has one.
    link: str = ""


class Talk(NamedTuple):
    slides: Sequence[Slide]
    tr: Translator
    texts: frozenset[str] = frozenset()  # Which of the user's texts it shows.


def parts_in(part: Part | None) -> Iterator[Part]:
    """The part, and all that it holds."""
    if part:
        yield part
    inner: Sequence[Part | None] = ()
    if isinstance(part, Row | Column):
        inner = part.parts
    elif isinstance(part, Wired):
        inner = (*part.cards, part.bars)
    elif isinstance(part, Card):
        inner = (part.inside,)
    for each in inner:
        yield from parts_in(each)
