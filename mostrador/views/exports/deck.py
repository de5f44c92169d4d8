"""A PowerPoint file of real text, shapes and editable charts: a chat's comparison, or a talk."""

import io
from collections.abc import Iterable, Sequence
from typing import Any

from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.chart import XL_CHART_TYPE
from pptx.enum.shapes import MSO_CONNECTOR, MSO_SHAPE
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.oxml import parse_xml
from pptx.util import Emu, Pt

from mostrador.base.interruption import checkpoint
from mostrador.language.text import printable
from mostrador.sharing.room import is_local, qr_code
from mostrador.views.exports.workbook import ChartNumbers
from mostrador.views.findings.rules import rules
from mostrador.views.paint import INK, PAPER
from mostrador.views.report import Report
from mostrador.views.stills import drawing
from mostrador.views.stills.answers import answers_still
from mostrador.views.stills.counters import counter_still, products_still
from mostrador.views.stills.drawing import (
    HEIGHT,
    LEADING,
    SIDE,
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
)
from mostrador.views.stills.survival import survival_still
from mostrador.views.stills.svg import Still
from mostrador.views.talk.layout import as_still
from mostrador.views.talk.slides import Slide, Talk

_EMU_PER_PIXEL = 6350  # This makes a slide 13.3 inches wide, and a pixel half a point.
_ALIGNMENTS = {"left": (PP_ALIGN.LEFT, 0), "center": (PP_ALIGN.CENTER, 0.5), "right": (PP_ALIGN.RIGHT, 1)}
_PLOT_AREA = """<c:layout xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart"><c:manualLayout>
<c:layoutTarget val="inner"/><c:xMode val="edge"/><c:yMode val="edge"/>
<c:x val="0"/><c:y val="0"/><c:w val="1"/><c:h val="1"/></c:manualLayout></c:layout>"""


def to_pptx(report: Report, link: str) -> bytes:
    """`link` goes in each slide's notes."""
    stills = [counter_still(report), products_still(report)] if report.lead else [products_still(report)]
    if any(rule.is_told for rule in rules(report)):
        stills.insert(0, answers_still(report))
    stills += [survival_still(report, report.columns)] if report.fact else []
    return _deck((still, link) for still in stills)


def talk_to_pptx(talk: Talk) -> bytes:
    """A slide shows one of its choices, and its notes tell the others."""

    def notes(slide: Slide) -> str:
        others = (each for index, each in enumerate(slide.choices) if index != slide.printed and each.text)
        also = (talk.tr("slide.also", label=each.label, text=each.text) for each in others)
        link = talk.tr("export.open_live", link=slide.link) if slide.link else ""
        warning = talk.tr("slide.only_here") if slide.link and is_local(slide.link) else ""
        return "\n".join(map(printable, filter(None, (slide.pointing, *also, link, warning))))

    return _deck((as_still(slide, slide.choices[slide.printed]), notes(slide)) for slide in talk.slides)


def _deck(slides: Iterable[tuple[Still, str]]) -> bytes:
    """Each slide comes with its notes."""
    deck = Presentation()
    deck.slide_width, deck.slide_height = _lengths(WIDTH, HEIGHT)
    deck.core_properties.title = deck.core_properties.last_modified_by = "Mostrador"
    for still, notes in slides:
        checkpoint()
        _slide(deck, still).notes_slide.notes_text_frame.text = notes
    file = io.BytesIO()
    deck.save(file)
    return file.getvalue()


def _lengths(*pixels: float) -> list[Emu]:
    return [Emu(round(each * _EMU_PER_PIXEL)) for each in pixels]


def _color(text: str) -> Any:
    return RGBColor.from_string(text[1:].upper())  # type: ignore[no-untyped-call]


def _fill(fill: Any, color: str) -> None:
    if color:
        fill.solid()
        fill.fore_color.rgb = _color(color)
    else:
        fill.background()


def _write(frame: Any, runs: Sequence[Run], size: int, anchor: str) -> None:
    """Adds a paragraph."""
    frame.word_wrap, frame.auto_size, frame.vertical_anchor = True, MSO_AUTO_SIZE.NONE, MSO_ANCHOR.MIDDLE
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
    paragraph = frame.add_paragraph() if frame.text else frame.paragraphs[0]
    paragraph.alignment = _ALIGNMENTS[anchor][0]
    for run in runs:
        written = paragraph.add_run()
        written.text, font = printable(run.text), written.font
        font.name, font.size, font.bold, font.color.rgb = "Arial", Pt(size / 2), run.bold, _color(run.color or INK)


def _shape(slide: Any, kind: MSO_SHAPE, box: Box) -> Any:
    shape = slide.shapes.add_shape(kind, *_lengths(box.x, box.y, box.width, box.height))
    shape._element.remove(shape._element.xpath("p:style")[0])  # The theme's style has a shadow.
    _fill(shape.fill, box.fill)
    _fill(shape.line.fill, box.outline)
    shape.line.width = Pt(1)
    return shape


def _draw(slide: Any, marks: Sequence[Mark]) -> None:
    for mark in marks:
        if isinstance(mark, Text):
            width, height = drawing.width_of(mark.runs, mark.size) + mark.size / 2, mark.size * LEADING
            left = mark.x - width * _ALIGNMENTS[mark.anchor][1]
            box = slide.shapes.add_textbox(*_lengths(left, mark.y - height / 2, width, height))
            _write(box.text_frame, mark.runs, mark.size, mark.anchor)
        elif isinstance(mark, Badge):
            outline = Box(mark.x - mark.size / 2, mark.y - mark.size / 2, mark.size, mark.size, mark.fill, PAPER)
            number = [Run(str(mark.number), PAPER, bold=True)]
            pin = _shape(slide, MSO_SHAPE.RECTANGLE if mark.square else MSO_SHAPE.OVAL, outline)
            _write(pin.text_frame, number, mark.size * 2 // 3, "center")
        elif isinstance(mark, Words):
            frame = slide.shapes.add_textbox(*_lengths(*mark.box[:4])).text_frame
            for run in mark.paragraphs:
                _write(frame, [run], mark.size, mark.anchor)
        elif isinstance(mark, Wire):
            wire = slide.shapes.add_connector(MSO_CONNECTOR.STRAIGHT, *_lengths(*mark.start, *mark.end))
            wire._element.remove(wire._element.xpath("p:style")[0])
            _fill(wire.line.fill, mark.color)
            wire.line.width = Pt(2)
        elif isinstance(mark, QrCode):
            slide.shapes.add_picture(io.BytesIO(qr_code(mark.url)), *_lengths(*mark.box[:4]))
        elif isinstance(mark, Bars):
            _chart(slide, mark)
        elif mark.radius:
            _shape(slide, MSO_SHAPE.ROUNDED_RECTANGLE, mark).adjustments[0] = mark.radius / min(mark.width, mark.height)
        else:
            _shape(slide, MSO_SHAPE.RECTANGLE, mark)


def _slide(deck: Any, still: Still) -> Any:
    slide = deck.slides.add_slide(deck.slide_layouts.get_by_name("Title Only"))
    heading, lines = slide.shapes.title, drawing.heading(still.title)
    height = len(lines) * lines[0].size * LEADING
    area = _lengths(SIDE, drawing.bottom_of(lines) - height, WIDTH - 2 * SIDE, height)
    heading.left, heading.top, heading.width, heading.height = area
    words = " ".join(run.text.strip() for line in lines for run in line.runs)
    _write(heading.text_frame, [Run(words, bold=True)], lines[0].size, "left")
    heading.text_frame.paragraphs[0].line_spacing = Pt(lines[0].size * LEADING / 2)
    _draw(slide, [*still.marks, *drawing.footnote(still.note)])
    return slide


def _chart(slide: Any, bars: Bars) -> None:
    """A stacked bar chart that fills its frame, so that the rest of the drawing lines up with its bars."""
    plot, data = bars.area, ChartNumbers(bars.rows, [(series.name, series.values) for series in bars.series])
    frame = slide.shapes.add_chart(XL_CHART_TYPE.BAR_STACKED, *_lengths(plot.x, plot.y, plot.width, plot.height), data)
    chart = frame.chart
    chart.has_legend = chart.has_title = False
    chart.plots[0].gap_width = min(round(100 / bars.thickness - 100), 500)
    chart.plots[0].vary_by_categories = False
    chart.category_axis.reverse_order = True
    values = chart.value_axis
    values.minimum_scale, values.maximum_scale, values.has_major_gridlines = 0, bars.most, False
    values.visible = chart.category_axis.visible = False
    area = chart._chartSpace.chart.plotArea
    for layout in area.xpath("c:layout"):
        area.remove(layout)
    area.insert(0, parse_xml(_PLOT_AREA))
    for native, (_, _, fills) in zip(chart.series, bars.series, strict=True):
        _fill(native.format.fill, fills[0])
        for row, fill in enumerate(fills):
            if fill != fills[0]:
                _fill(native.points[row].format.fill, fill)
