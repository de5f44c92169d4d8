"""A chart as plain Plotly JSON with its finding and its numbers, and the same chart as a slide."""

import html
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from mostrador.analysis.facts.tracking import Status
from mostrador.counting.layers import Layer

Json = dict[str, Any]
Table = Sequence[Sequence[object]]  # The first row is the header.
Look = Literal["light", "dark", "transparent"]
LOOKS: tuple[Look, ...] = ("light", "dark", "transparent")

INK, PAPER, MUTED, ALARM = "#1b1d22", "#ffffff", "#848a96", "#e5484d"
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
}
SUMMARY_PAINT = Paint("#00497a", PAPER, "/")
ANSWER_PAINT, CACHED_PAINT = Paint("#5b4fc4"), Paint("#f0e442", pattern="|")
STATE_PAINT: dict[Status, Paint] = {
    "verbatim": LAYER_PAINT["history"],
    "remembered": LAYER_PAINT["memory"]._replace(pattern="."),
    "retrieved": LAYER_PAINT["retrieval"]._replace(pattern="|"),
    "summarized": Paint("#8ecdf2", pattern="/"),
    "gone": Paint("#b4b9c2", pattern="x"),
    "stale": Paint("#f0ab20", pattern="-"),
}
SERIES_PAINT = (
    Paint("#0072b2", PAPER),
    Paint("#f0ab20", pattern="/"),
    Paint("#22b088", pattern="."),
    Paint("#d98bb6", pattern="x"),
    Paint("#56b4e9", pattern="|"),
    Paint("#b84e00", PAPER, "-"),
)


@dataclass(frozen=True)
class Chart:
    title: str  # Its finding, as plain text.
    note: str  # Its assumptions.
    data: list[Json]
    layout: Json
    table: Table
    height: int = 320
    products: Sequence[str] = ()  # For a chart of counters: on a page, their headings are text that can wrap.
    cache: bool = False


def plain(text: str) -> str:
    """Plotly reads some HTML in its labels, so any text that a user can set goes through here."""
    return html.escape("".join(c if c >= " " else " " for c in text), quote=False)


def marker(paint: Paint) -> Json:
    if not paint.pattern:
        return {"color": paint.fill}
    stripe = "rgba(255,255,255,0.26)" if paint.text == PAPER else "rgba(27,29,34,0.22)"
    pattern = {
        "shape": paint.pattern,
        "bgcolor": paint.fill,
        "fgcolor": stripe,
        "fgopacity": 1,
        "size": 8,
        "solidity": 0.22,
    }
    return {"color": paint.fill, "pattern": pattern}


def bar(name: str, paint: Paint, **trace: object) -> Json:
    """A bar trace whose label is drawn inside it, where there is room."""
    return {
        "type": "bar",
        "name": name,
        "marker": marker(paint),
        "textposition": "inside",
        "insidetextanchor": "middle",
        "textangle": 0,
        "insidetextfont": {"color": paint.text},
        **trace,
    }


def label(text: str, x: float, y: float, **options: object) -> Json:
    return {"text": text, "x": x, "y": y, "showarrow": False, **options}


def axis(title: str = "", /, **options: object) -> Json:
    return {
        "title": {"text": title},
        "fixedrange": True,
        "automargin": True,
        "zeroline": False,
        "gridcolor": GRID,
        **options,
    }


def frame(language: str, **layout: object) -> Json:
    """What every chart's layout shares. It sets no text color, so on screen the theme does."""
    return {
        "margin": {"l": 0, "r": 0, "t": 8, "b": 0},
        "paper_bgcolor": CLEAR,
        "plot_bgcolor": CLEAR,
        "separators": ",\xa0" if language == "es" else ".,",
        "uniformtext": {"mode": "hide", "minsize": 12},
        "legend": {
            "orientation": "h",
            "x": 0,
            "y": 1.02,
            "yanchor": "bottom",
            "traceorder": "normal",
            "itemclick": False,
            "itemdoubleclick": False,
        },
        "dragmode": False,
        **layout,
    }


def enlarged(chart: Chart, size: int) -> Json:
    """The chart's layout with its legend, in type of this size."""
    layout = dict(chart.layout)
    font = {"size": size}
    for name in ("xaxis", "yaxis"):
        layout[name] = {
            **layout[name],
            "tickfont": font,
            "title": {**layout[name].get("title", {}), "font": font},
        }
    return layout | {
        "font": font,
        "showlegend": True,
        "legend": {**layout["legend"], "font": font},
        "uniformtext": {"mode": "hide", "minsize": layout["uniformtext"].get("minsize", 0) * size // 14},
    }


def slide(chart: Chart, look: Look = "light") -> Json:
    """A 1920x1080 figure that stands alone: title, legend and assumptions included."""
    ink, paper = ("#f2f3f5", "#111318") if look == "dark" else (INK, PAPER if look == "light" else CLEAR)
    # Short enough for DejaVu Sans, the wide font that stands in where there is no Arial.
    lines = textwrap.wrap(chart.title, 68, max_lines=3, placeholder="…")
    top, bottom, side = 150 + 58 * len(lines), 170, 90
    layout = enlarged(chart, 28)
    note = {
        "text": "<br>".join(map(plain, textwrap.wrap(f"Mostrador · {chart.note}", 150, max_lines=2, placeholder="…"))),
        "font": {"size": 22},
        "align": "left",
        "opacity": 0.75,
        "showarrow": False,
    }
    corner = {
        "xref": "paper",
        "yref": "paper",
        "x": 1,
        "y": 0,
        "xanchor": "right",
        "yanchor": "top",
        "yshift": -105,
    }
    layout |= {
        "width": 1920,
        "height": 1080,
        "template": {},
        "paper_bgcolor": paper,
        "font": {"size": 28, "color": ink, "family": FONT},
        "margin": {"l": side, "r": side, "t": top, "b": bottom},
        "title": {
            "text": "<br>".join(f"<b>{plain(line)}</b>" for line in lines),
            "font": {"size": 40},
            "x": side / 1920,
            "y": 0.91,
            "xanchor": "left",
        },
        "annotations": [*layout.get("annotations", ()), note | corner],
    }
    return {"data": chart.data, "layout": layout}
