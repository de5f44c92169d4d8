"""A still picture, and its marks as SVG."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from mostrador.language.text import printable
from mostrador.sharing.room import qr_source
from mostrador.views.paint import CLEAR, FONT, INK_AND_PAPER, PAPER, Look
from mostrador.views.stills.drawing import (
    HEIGHT,
    WIDTH,
    Badge,
    Bars,
    Box,
    Mark,
    QrCode,
    Run,
    Text,
    Wire,
    Words,
    footnote,
    heading,
)

_ANCHORS = {"left": "start", "center": "middle", "right": "end"}


class Still(NamedTuple):
    title: str  # Its finding.
    note: str  # Its assumptions.
    table: Sequence[Sequence[object]]
    marks: Sequence[Mark]  # What lies between those two on a slide.

    def as_image(self, look: Look) -> str:
        ink, paper = INK_AND_PAPER[look]
        sheet = [] if paper == CLEAR else [Box(0, 0, WIDTH, HEIGHT, PAPER)]
        marks = [*sheet, *heading(self.title), *self.marks, *footnote(self.note)]
        return to_svg(marks, WIDTH, HEIGHT, ink, paper if sheet else PAPER)


def to_svg(marks: Iterable[Mark], width: int, height: int, ink: str = "currentColor", paper: str = PAPER) -> str:
    """A white box is a gap, so it takes the color of the paper."""
    size = {"width": str(width), "height": str(height), "viewBox": f"0 0 {width} {height}"}
    root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": FONT, **size})

    def add(parent: Element, tag: str, **attributes: object) -> Element:
        written = {name: f"{v:.2f}" if isinstance(v, float) else str(v) for name, v in attributes.items() if v != ""}
        return SubElement(parent, tag, {name.replace("_", "-"): value for name, value in written.items()})

    def place(box: Box) -> dict[str, float]:
        return {"x": box.x, "y": box.y, "width": box.width, "height": box.height}

    def rect(box: Box) -> None:
        fill = paper if box.fill == PAPER else box.fill or "none"
        outline = {"stroke": box.outline, "stroke_width": 2} if box.outline else {}
        add(root, "rect", **place(box), rx=box.radius or "", fill=fill, **outline)

    def text(mark: Text) -> None:
        baseline, anchor = mark.y + mark.size * 0.35, _ANCHORS[mark.anchor]
        line = add(root, "text", x=mark.x, y=baseline, font_size=mark.size, text_anchor=anchor)
        for run in mark.runs:
            span = add(line, "tspan", fill=run.color or ink, font_weight="bold" if run.bold else "")
            span.text = printable(run.text)
        line.set("xml:space", "preserve")

    for mark in marks:
        if isinstance(mark, Text):
            text(mark)
        elif isinstance(mark, Words):
            for line in mark.lines():
                text(line)
        elif isinstance(mark, Wire):
            (x1, y1), (x2, y2) = mark.start, mark.end
            add(root, "line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=mark.color, stroke_width=4)
        elif isinstance(mark, QrCode):
            add(root, "image", **place(mark.box), href=qr_source(mark.url))
        elif isinstance(mark, Badge):
            half = mark.size / 2
            rect(Box(mark.x - half, mark.y - half, mark.size, mark.size, mark.fill, PAPER, 0 if mark.square else half))
            text(Text([Run(str(mark.number), PAPER, bold=True)], mark.x, mark.y, mark.size * 2 // 3, "center"))
        else:
            for box in mark.boxes() if isinstance(mark, Bars) else [mark]:
                rect(box)
    return tostring(root, encoding="unicode")
