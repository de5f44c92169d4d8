"""A chart as plain Plotly JSON with its finding and its numbers, and the same chart as a slide."""

import html
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from mostrador.language.text import printable
from mostrador.views.paint import CLEAR, FONT, GRID, INK_AND_PAPER, PAPER, Look, Paint
from mostrador.views.stills import drawing
from mostrador.views.stills.drawing import HEIGHT, SIDE, WIDTH, Run, Text

Json = dict[str, Any]
_ROOM_FOR_AN_AXIS = SIDE + 110  # Its title and its figures.
Table = Sequence[Sequence[object]]  # The first row is the header.


@dataclass(frozen=True)
class Chart:
    title: str  # Its finding, as plain text.
    note: str  # Its assumptions.
    data: list[Json]
    layout: Json
    table: Table
    height: int = 320

    def as_image(self, look: Look) -> Json:
        """A 1920x1080 figure that stands alone: title, legend and assumptions included."""
        title, note = drawing.heading(self.title), drawing.footnote(self.note)
        layout, top = enlarged(self, 28), drawing.bottom_of(title) + 130
        # Plotly moves the plot's left and bottom edges to fit its ticks, so these hang from its top right corner.
        corner = {"xref": "paper", "yref": "paper", "x": 1, "y": 1, "xshift": 2 * SIDE - WIDTH}
        around = [_annotation(line) | corner | {"yshift": top - line.y} for line in (*title, *note)]
        # Plotly makes room for a title only up to the image's very edge.
        left = _ROOM_FOR_AN_AXIS if layout["yaxis"]["title"].get("text") else SIDE
        layout["margin"] = {"l": left, "r": SIDE, "t": top, "b": 210}
        layout["annotations"] = [*layout.get("annotations", ()), *around]
        ink, paper = INK_AND_PAPER[look]
        font = {"size": 28, "color": ink, "family": FONT}
        layout |= {"width": WIDTH, "height": HEIGHT, "template": {}, "paper_bgcolor": paper, "font": font}
        return dict(inert({"data": self.data, "layout": layout}))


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
            "title": {**layout[name].get("title", {}), "font": font, "standoff": size // 2},
        }
    return layout | {
        "font": font,
        "showlegend": True,
        "legend": {**layout["legend"], "font": font},
        "uniformtext": {"mode": "hide", "minsize": layout["uniformtext"].get("minsize", 0) * size // 14},
    }


def _annotation(text: Text) -> Json:
    placing = {"xanchor": "left", "align": "left", "yanchor": "middle", "borderpad": 0}
    return label(styled(*text.runs), text.x, text.y, font={"size": text.size}, **placing)
