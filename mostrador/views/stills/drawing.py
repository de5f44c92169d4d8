"""The marks of a still picture, in pixels: boxes, stacked bars, pins and single lines of text, as SVG breaks none."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Literal, NamedTuple

from mostrador.language.text import printable

WIDTH, HEIGHT, SIDE = 1920, 1080, 80
LEADING = 1.25
NARROW_EMS = 45  # Under this width, a fact's name stands above its rows, and not beside them.
_SWATCH = "■\xa0"  # In a legend, it stays on the line of its name.


class Run(NamedTuple):
    text: str
    color: str = ""  # Empty for the slide's ink.
    bold: bool = False


class Text(NamedTuple):
    runs: Sequence[Run]
    x: float
    y: float  # Its middle.
    size: int
    anchor: Literal["left", "center", "right"] = "left"


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str = ""
    outline: str = ""
    radius: float = 0


class Words(NamedTuple):
    """Paragraphs that wrap inside a box. PowerPoint wraps them itself, so that they stay one text to edit."""

    paragraphs: Sequence[Run]
    box: Box
    size: int
    anchor: Literal["left", "center"] = "left"

    def lines(self) -> list[Text]:
        x = self.box.x + self.box.width / 2 * (self.anchor == "center")
        wrapped = (line for run in self.paragraphs for line in wrap([run], self.size, self.box.width + self.size, 0))
        ys = (self.box.y + self.size * LEADING * (index + 0.5) for index in count())
        return [Text(line, x, y, self.size, self.anchor) for line, y in zip(wrapped, ys, strict=False)]


class Wire(NamedTuple):
    start: tuple[float, float]
    end: tuple[float, float]
    color: str


class QrCode(NamedTuple):
    url: str
    box: Box


class Badge(NamedTuple):
    """A fact's numbered pin, around its center."""

    number: int
    x: float
    y: float
    fill: str
    size: int = 38
    square: bool = False  # As on the page, a fact that is gone differs in shape as well as color.


class Series(NamedTuple):
    name: str
    values: Sequence[int]  # One a row.
    fills: Sequence[str]


class Bars(NamedTuple):
    """Stacked bars, each in the middle of an equal band of the area. PowerPoint makes an editable chart of them."""

    area: Box
    most: int  # What the area's width stands for.
    thickness: float  # As a share of a band.
    rows: Sequence[str]
    series: Sequence[Series]

    def boxes(self) -> Iterator[Box]:
        band, unit = self.area.height / len(self.rows), self.area.width / self.most
        for row in range(len(self.rows)):
            x, y = self.area.x, self.area.y + band * (row + (1 - self.thickness) / 2)
            for _, values, fills in self.series:
                if values[row] and fills[row]:
                    yield Box(x, y, values[row] * unit, band * self.thickness, fills[row])
                x += values[row] * unit


Mark = Text | Words | Box | Badge | Bars | Wire | QrCode


def _ems(character: str) -> float:
    """About its width in DejaVu Sans, the wide font that stands in where there is no Arial."""
    if character in " iljI.,:;'’!|·\xa0":
        return 0.32
    if character in "ftr()-":
        return 0.41
    if character in "mwMW@%…—■✕≈" or unicodedata.east_asian_width(character) in "WF":
        return 1.0
    return 0.78 if character.isupper() or ord(character) > 0x24F or character in "<>=+#&~^" else 0.63


def width_of(runs: Sequence[Run], size: int) -> float:
    return size * sum(sum(map(_ems, run.text)) * (1.13 if run.bold else 1) for run in runs)


def wrap(runs: Sequence[Run], size: int, width: float, most_lines: int) -> list[list[Run]]:
    """Breaks between words, or inside a very long one. Past `most_lines`, unless that is 0, comes an ellipsis."""
    lines: list[list[Run]] = [[]]
    for run in runs:
        for word in re.findall(r"[^ ]{1,16} *| +", printable(run.text)):
            line = lines[-1]
            if line and width_of([*line, run._replace(text=word.rstrip())], size) > width - size:
                if len(lines) == most_lines:
                    line[-1] = line[-1]._replace(text=line[-1].text.rstrip() + "…")
                    return lines
                lines.append(line := [line.pop()] if line[-1].text == _SWATCH else [])
            if line and line[-1][1:] == run[1:]:
                line[-1] = run._replace(text=line[-1].text + word)
            else:
                line.append(run._replace(text=word))
    return lines


def paragraph(runs: Sequence[Run], x: float, top: float, size: int, width: float, most_lines: int) -> list[Text]:
    """In smaller type, down to three quarters of `size`, if that saves its end from being cut."""
    sizes = range(size, size * 3 // 4 - 1, -1)
    size = next((each for each in sizes if len(wrap(runs, each, width, most_lines + 1)) <= most_lines), sizes[-1])
    lines = wrap(runs, size, width, most_lines)
    return [Text(line, x, top + size * LEADING * (index + 0.5), size) for index, line in enumerate(lines)]


def bottom_of(lines: Sequence[Text]) -> float:
    return lines[-1].y + lines[-1].size * LEADING / 2


def heading(title: str) -> list[Text]:
    return paragraph([Run(title, bold=True)], SIDE, 48, 46, WIDTH - 2 * SIDE, 2 if len(title) < 150 else 3)


def footnote(note: str) -> list[Text]:
    return paragraph([Run(" · ".join(filter(None, ("Mostrador", note))))], SIDE, HEIGHT - 68, 22, WIDTH - 2 * SIDE, 2)


def numbers(axis: Box, last: int, size: int, written: Callable[[int], str]) -> Iterator[Text]:
    """As many round numbers as fit, each under the middle of its step."""
    room = axis.width / (size * (0.65 * len(written(last)) + 0.7))
    every = next(every for power in range(7) for unit in (1, 2, 5) if last / (every := unit * 10**power) <= room)
    for step in range(every, last + 1, every):
        yield Text([Run(written(step))], axis.x + axis.width * (step - 0.5) / last, axis.y, size, "center")


def key(entries: Sequence[tuple[str, str]]) -> list[Run]:
    """A legend, from each entry's color and name."""
    return [run for color, name in entries for run in (Run(_SWATCH, color), Run(f"{name}\xa0\xa0 "))]
