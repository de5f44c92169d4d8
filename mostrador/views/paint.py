"""The colors of layers, of facts' states and of paper, wherever they are drawn."""

from typing import Literal, NamedTuple

from mostrador.analysis.facts.tracking import Status
from mostrador.counting.layers import Layer

Look = Literal["light", "dark", "transparent"]
LOOKS: tuple[Look, ...] = ("light", "dark", "transparent")

INK, PAPER, MUTED, ALARM = "#1b1d22", "#ffffff", "#848a96", "#e5484d"
GONE = "#c62f34"  # The one color of a fact that is gone, on every chart and page.
PILE_COLOR = "#c9ccd3"  # What is left off.
CLEAR, GRID = "rgba(0,0,0,0)", "rgba(132,138,150,0.22)"
FONT = "Helvetica, Arial, sans-serif"  # An exported image cannot carry the page's own font.


class Paint(NamedTuple):
    fill: str
    text: str = INK
    pattern: str = ""


# Mostly Okabe and Ito's palette, which color-blind people can tell apart, and which suits light and dark.
LAYER_PAINT: dict[Layer, Paint] = {
    "system": Paint("#646b78", PAPER),
    "history": Paint("#0072b2", PAPER),
    "tools": Paint("#b84e00", PAPER),
    "reasoning": Paint("#56b4e9"),
    "memory": Paint("#d98bb6"),
    "retrieval": Paint("#22b088"),
    "question": Paint("#f0ab20"),
    "reply": Paint("#c5bff0"),
    "unlogged": Paint("#a8a08a"),
}
SUMMARY_PAINT = Paint("#00497a", PAPER)
CACHED_PAINT = Paint("#9fd0c7")
STATE_PAINT: dict[Status, Paint] = {
    "verbatim": LAYER_PAINT["history"],
    "remembered": LAYER_PAINT["memory"],
    "retrieved": LAYER_PAINT["retrieval"],
    "summarized": Paint("#8ecdf2"),
    "gone": Paint(GONE, PAPER),
    "stale": Paint("#f0ab20"),
    "inexact": Paint("#8ecdf2"),
    "unknown": LAYER_PAINT["unlogged"],
}
SERIES_PAINT = (
    Paint("#0072b2", PAPER),
    Paint("#f0ab20", pattern="/"),
    Paint("#22b088", pattern="."),
    Paint("#d98bb6", pattern="x"),
    Paint("#56b4e9", pattern="|"),
    Paint("#b84e00", PAPER, "-"),
)
INK_AND_PAPER: dict[Look, tuple[str, str]] = {
    "light": (INK, PAPER),
    "dark": ("#f2f3f5", "#111318"),
    "transparent": (INK, CLEAR),
}
PIECE_COLORS = ("#0072b2", "#f0ab20", "#22b088", "#d98bb6")  # Tokens take tints of these in turn.
