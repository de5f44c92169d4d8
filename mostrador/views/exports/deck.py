"""A PowerPoint file with native, editable charts: the counter, the three products and the survival map."""

import io
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.chart import XL_CHART_TYPE
from pptx.enum.shapes import MSO_SHAPE
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.oxml import parse_xml
from pptx.util import Emu, Pt

from mostrador.language.text import printable, shorten
from mostrador.views.charts import drawing, survival
from mostrador.views.charts.bars import counter_chart, products_chart
from mostrador.views.charts.blocks import counters, scale, segments
from mostrador.views.charts.chart import INK, PAPER, STATE_PAINT, Chart
from mostrador.views.charts.drawing import HEIGHT, LEADING, SIDE, WIDTH, Badge, Box, Drawing, Mark, Run, Text
from mostrador.views.exports.workbook import ChartNumbers
from mostrador.views.report import Report

_EMU_PER_PIXEL = 6350  # This makes a slide 13.3 inches wide, and a pixel half a point.
_ALIGNMENTS = {"left": (PP_ALIGN.LEFT, 0), "center": (PP_ALIGN.CENTER, 0.5), "right": (PP_ALIGN.RIGHT, 1)}
_MOST_SERIES = 250  # A PowerPoint chart holds at most 255 series.
_PLOT_AREA = """<c:layout xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart"><c:manualLayout>
<c:layoutTarget val="inner"/><c:xMode val="edge"/><c:yMode val="edge"/>
<c:x val="0"/><c:y val="0"/><c:w val="1"/><c:h val="1"/></c:manualLayout></c:layout>"""


def to_pptx(report: Report, link: str) -> bytes:
    """`link` goes in each slide's notes."""
    deck = Presentation()
    deck.slide_width, deck.slide_height = _lengths(WIDTH, HEIGHT)
    deck.core_properties.title = deck.core_properties.last_modified_by = "Mostrador"
    for chart in [counter_chart(report), products_chart(report)] if report.lead else [products_chart(report)]:
        _bars(_slide(deck, report, chart.title, link), report, chart)
    if rows := survival.rows(report, own=False):
        title = survival.survival_finding(report, rows)
        _survival(_slide(deck, report, title, link), report, rows, survival.survival_drawing(report, title, rows))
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
    frame.word_wrap, frame.auto_size, frame.vertical_anchor = True, MSO_AUTO_SIZE.NONE, MSO_ANCHOR.MIDDLE
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
    paragraph = frame.paragraphs[0]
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
        elif not mark.charted:
            _shape(slide, MSO_SHAPE.RECTANGLE, mark)


def _slide(deck: Any, report: Report, title: str, link: str) -> Any:
    slide = deck.slides.add_slide(deck.slide_layouts.get_by_name("Title Only"))
    heading, lines = slide.shapes.title, drawing.heading(title)
    height = len(lines) * lines[0].size * LEADING
    area = _lengths(SIDE, drawing.bottom_of(lines) - height, WIDTH - 2 * SIDE, height)
    heading.left, heading.top, heading.width, heading.height = area
    words = " ".join(run.text.strip() for line in lines for run in line.runs)
    _write(heading.text_frame, [Run(words, bold=True)], lines[0].size, "left")
    heading.text_frame.paragraphs[0].line_spacing = Pt(lines[0].size * LEADING / 2)
    _draw(slide, drawing.footnote(report.assumptions))
    slide.notes_slide.notes_text_frame.text = link
    return slide


def _chart(slide: Any, data: ChartNumbers, most: int, drawn: Drawing) -> Any:
    """A stacked bar chart that fills its frame, so that the rest of the drawing lines up with its bars."""
    plot = drawn.plot
    frame = slide.shapes.add_chart(XL_CHART_TYPE.BAR_STACKED, *_lengths(plot.x, plot.y, plot.width, plot.height), data)
    chart = frame.chart
    chart.has_legend = chart.has_title = False
    chart.plots[0].gap_width = min(round(100 / drawn.thickness - 100), 500)
    chart.plots[0].vary_by_categories = False
    chart.category_axis.reverse_order = True
    values = chart.value_axis
    values.minimum_scale, values.maximum_scale, values.has_major_gridlines = 0, most, False
    values.visible = chart.category_axis.visible = False
    area = chart._chartSpace.chart.plotArea
    for layout in area.xpath("c:layout"):
        area.remove(layout)
    area.insert(0, parse_xml(_PLOT_AREA))
    _draw(slide, drawn.marks)
    return chart


def _bars(slide: Any, report: Report, chart: Chart) -> None:
    columns = zip(*(segments(report.record(product)) for product in chart.products), strict=True)
    series = [column for column in columns if any(segment.tokens for segment in column)]
    data = ChartNumbers(
        [report.name(product) for product in chart.products],
        [(report.tr(f"layer.{column[0].name}"), [segment.tokens for segment in column]) for column in series],
    )
    native = _chart(slide, data, scale(report, chart.products[0]), counters(report, chart.title, chart.products))
    for drawn, column in zip(native.series, series, strict=True):
        _fill(drawn.format.fill, column[0].paint.fill)


def _survival(slide: Any, report: Report, rows: list[survival.Row], drawn: Drawing) -> None:
    """The nth series holds each row's nth run of turns, and each of its points is colored by its state."""
    tr, last = report.tr, report.results.turn_count
    stride = 1 if all(len(row.runs()) <= _MOST_SERIES for row in rows) else -(-last // _MOST_SERIES)
    runs = [row.runs(stride) for row in rows]
    lengths = zip_longest(*([length for _, _, length in row] for row in runs), fillvalue=0)
    data = ChartNumbers(
        [f"{report.name(row.product)} · {shorten(report.facts.label(row.fact), 34)}" for row in rows],
        [(f"{tr('survival.run')} {number}", each) for number, each in enumerate(lengths, 1)],
    )
    for number, series in enumerate(_chart(slide, data, last, drawn).series):
        series.format.fill.background()
        for index, row in enumerate(runs):
            if number < len(row) and (state := row[number][0]):
                _fill(series.points[index].format.fill, STATE_PAINT[state].fill)
