"""A chart as plain Plotly JSON with its finding and its numbers, and the same chart as a slide."""

import html
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from mostrador.analysis.facts.tracking import Status
from mostrador.counting.layers import Layer
from mostrador.language.text import printable
from mostrador.views.charts import drawing
from mostrador.views.charts.drawing import HEIGHT, SIDE, WIDTH, Badge, Box, Drawing, Run, Text

Json = dict[str, Any]
Table = Sequence[Sequence[object]]  # The first row is the header.
Look = Literal["light", "dark", "transparent"]
LOOKS: tuple[Look, ...] = ("light", "dark", "transparent")

INK, PAPER, MUTED, ALARM = "#1b1d22", "#ffffff", "#848a96", "#e5484d"
GONE = "#c62f34"  # The one color of a fact that is gone, on every chart and page.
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
ANSWER_PAINT, CACHED_PAINT = Paint("#5b4fc4"), Paint("#f0e442")
STATE_PAINT: dict[Status, Paint] = {
    "verbatim": LAYER_PAINT["history"],
    "remembered": LAYER_PAINT["memory"],
    "retrieved": LAYER_PAINT["retrieval"],
    "summarized": Paint("#8ecdf2"),
    "gone": Paint(GONE, PAPER),
    "stale": Paint("#f0ab20"),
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
    draw: Callable[[], Drawing] | None = None  # For a chart whose slide is laid out here, and not by Plotly.


class Styled(str):
    """Text in which Plotly is to read the tags. Only this module makes it."""


def inert(figure: Any) -> Any:
    """Plotly reads some HTML in its labels. Every figure goes through here on its way to a page or an image."""
    if isinstance(figure, dict):
        return {name: inert(value) for name, value in figure.items()}
    if isinstance(figure, list | tuple):
        return list(map(inert, figure))
    if isinstance(figure, str):
        return str(figure) if isinstance(figure, Styled) else html.escape(printable(figure), quote=False)
    return figure


def styled(*runs: Run) -> Styled:
    def written(run: Run) -> str:
        words = f"<b>{inert(run.text)}</b>" if run.bold else inert(run.text)
        return f'<span style="color:{run.color}">{words}</span>' if run.color else words

    return Styled("".join(map(written, runs)))


def lines(*texts: str) -> Styled:
    return Styled("<br>".join(map(inert, texts)))


def hover(template: str) -> Styled:
    """A hover template without the trace's name beside it."""
    return Styled(f"{inert(template)}<extra></extra>")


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


def _annotation(text: Text) -> Json:
    # LibreOffice drops an ordinary space at the end of a run.
    words = styled(*(run._replace(text=re.sub(" $", "\xa0", run.text)) for run in text.runs))
    # LibreOffice prints the runs of a centered SVG text on each other, so the text is also aligned to its anchor.
    placing = {"xanchor": text.anchor, "align": text.anchor, "yanchor": "middle", "borderpad": 0}
    return label(words, text.x, text.y, font={"size": text.size}, **placing)


def _shape(kind: str, box: Box) -> Json:
    corners = {"x0": box.x, "x1": box.x + box.width, "y0": box.y, "y1": box.y + box.height}
    line = {"color": box.outline or CLEAR, "width": 2 if box.outline else 0}
    return {"type": kind, **corners, "fillcolor": box.fill or CLEAR, "line": line}


def _drawn(marks: Sequence[drawing.Mark], paper: str) -> Json:
    """A layout whose axes count pixels from the top left corner."""
    shapes, labels = [], []
    for mark in marks:
        if isinstance(mark, Text):
            labels.append(_annotation(mark))
        elif isinstance(mark, Badge):
            corner = mark.x - mark.size / 2, mark.y - mark.size / 2
            outline = Box(*corner, mark.size, mark.size, mark.fill, PAPER)
            shapes.append(_shape("rect" if mark.square else "circle", outline))
            number = [Run(str(mark.number), PAPER, bold=True)]
            labels.append(_annotation(Text(number, mark.x, mark.y, mark.size * 2 // 3, "center")))
        else:  # A white box is a gap, so it takes the color of the paper.
            shapes.append(_shape("rect", mark._replace(fill=paper) if mark.fill == PAPER and paper != CLEAR else mark))
    return {
        "margin": {"l": 0, "r": 0, "t": 0, "b": 0},
        "plot_bgcolor": CLEAR,
        "xaxis": {"visible": False, "range": [0, WIDTH]},
        "yaxis": {"visible": False, "range": [HEIGHT, 0]},
        "shapes": shapes,
        "annotations": labels,
    }


def slide(chart: Chart, look: Look = "light") -> Json:
    """A 1920x1080 figure that stands alone: title, legend and assumptions included."""
    ink, paper = ("#f2f3f5", "#111318") if look == "dark" else (INK, PAPER if look == "light" else CLEAR)
    title, note = drawing.heading(chart.title), drawing.footnote(chart.note)
    if chart.draw:
        data, layout = [], _drawn([*title, *chart.draw().marks, *note], paper)
    else:
        data, layout, top = chart.data, enlarged(chart, 28), drawing.bottom_of(title) + 130
        # Plotly moves the plot's left and bottom edges to fit its ticks, so these hang from its top right corner.
        corner = {"xref": "paper", "yref": "paper", "x": 1, "y": 1, "xshift": 2 * SIDE - WIDTH}
        around = [_annotation(line) | corner | {"yshift": top - line.y} for line in (*title, *note)]
        layout["margin"] = {"l": SIDE, "r": SIDE, "t": top, "b": 190}
        layout["annotations"] = [*layout.get("annotations", ()), *around]
    font = {"size": 28, "color": ink, "family": FONT}
    layout |= {"width": WIDTH, "height": HEIGHT, "template": {}, "paper_bgcolor": paper, "font": font}
    return dict(inert({"data": data, "layout": layout}))
