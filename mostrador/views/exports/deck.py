"""A PowerPoint file with native, editable charts: the counter, the three products and the survival map."""

import io
import re
from collections.abc import Sequence
from typing import Any

from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.dml.color import RGBColor
from pptx.enum.chart import XL_CHART_TYPE
from pptx.enum.dml import MSO_PATTERN
from pptx.enum.shapes import MSO_CONNECTOR
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.oxml import parse_xml
from pptx.util import Inches, Pt

from mostrador.engine.products import OWN
from mostrador.language.text import shorten
from mostrador.views.charts import survival
from mostrador.views.charts.bars import contents, scale, segments
from mostrador.views.charts.chart import ALARM, INK, MUTED, PAPER, STATE_PAINT, Paint
from mostrador.views.findings import counter
from mostrador.views.report import Report

WIDTH, HEIGHT, SIDE = 13.333, 7.5, 0.7
TOP, BOTTOM = 2.0, 6.8  # The chart's edges, in inches.
_MOST_SERIES = 250  # A PowerPoint chart holds at most 255 series.
_PLOT_AREA = """<c:layout xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart"><c:manualLayout>
<c:layoutTarget val="inner"/><c:xMode val="edge"/><c:yMode val="edge"/>
<c:x val="{x}"/><c:y val="0"/><c:w val="{width}"/><c:h val="{height}"/></c:manualLayout></c:layout>"""
_PLOT_HEIGHT = 0.91


def to_pptx(report: Report, link: str) -> bytes:
    """`link` goes in each slide's notes."""
    deck = Presentation()
    deck.slide_width, deck.slide_height = Inches(WIDTH), Inches(HEIGHT)
    deck.core_properties.title = deck.core_properties.last_modified_by = "Mostrador"
    _bars(_slide(deck, report, counter.counter_finding(report), link), report, [OWN])
    _bars(_slide(deck, report, counter.products_finding(report), link), report, report.columns)
    if rows := survival.rows(report, own=False):
        _survival(_slide(deck, report, survival.survival_finding(report, rows), link), report, rows)
    file = io.BytesIO()
    deck.save(file)
    return file.getvalue()


def _color(text: str) -> Any:
    return RGBColor.from_string(text[1:].upper())  # type: ignore[no-untyped-call]


def _printable(text: str) -> str:
    return re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", text)


def _write(frame: Any, lines: Sequence[str], size: int, *, bold: bool = False, color: str = INK) -> None:
    frame.word_wrap = True
    frame.margin_left = frame.margin_top = frame.margin_bottom = 0
    for number, line in enumerate(lines):
        paragraph = frame.add_paragraph() if number else frame.paragraphs[0]
        paragraph.alignment = PP_ALIGN.LEFT
        run = paragraph.add_run()
        run.text = _printable(line)
        run.font.size, run.font.bold, run.font.color.rgb = Pt(size), bold and not number, _color(color)


def _box(slide: Any, top: float, height: float) -> Any:
    return slide.shapes.add_textbox(Inches(SIDE), Inches(top), Inches(WIDTH - 2 * SIDE), Inches(height)).text_frame


def _slide(deck: Any, report: Report, title: str, link: str) -> Any:
    slide = deck.slides.add_slide(deck.slide_layouts.get_by_name("Title Only"))
    heading = slide.shapes.title
    heading.left, heading.top, heading.width, heading.height = map(Inches, (SIDE, 0.35, WIDTH - 2 * SIDE, 1.1))
    _write(heading.text_frame, [title], 26, bold=True)
    _write(_box(slide, 6.95, 0.3), [f"Mostrador · {counter.assumptions(report)}"], 12, color="#555b66")
    slide.notes_slide.notes_text_frame.text = link
    return slide


def _legend(slide: Any, entries: dict[str, Paint]) -> None:
    paragraph = _box(slide, 1.42, 0.35).paragraphs[0]
    paragraph._parent.word_wrap, paragraph._parent.margin_left = True, 0
    for name, paint in entries.items():
        for text, color in (("■ ", paint.fill), (f"{name}     ", INK)):
            run = paragraph.add_run()
            run.text, run.font.size, run.font.color.rgb = text, Pt(15), _color(color)


def _chart(slide: Any, data: Any, most: int, *, left: float, gap: int) -> Any:
    """A stacked bar chart whose plot area is pinned, so that text boxes line up with its bars."""
    frame = slide.shapes.add_chart(
        XL_CHART_TYPE.BAR_STACKED, *map(Inches, (SIDE, TOP, WIDTH - 2 * SIDE, BOTTOM - TOP)), data
    )
    chart = frame.chart
    chart.has_legend = chart.has_title = False
    chart.font.size = Pt(13)
    chart.plots[0].gap_width, chart.plots[0].vary_by_categories = gap, False
    chart.category_axis.reverse_order = True
    values = chart.value_axis
    values.minimum_scale, values.maximum_scale, values.has_major_gridlines = 0, most, False
    values.format.line.color.rgb = _color(MUTED)
    chart.category_axis._element.xpath("c:crosses")[0].set("val", "autoZero")
    values._element.xpath("c:crosses")[0].set("val", "max")  # Under the bars, though their order is reversed.
    area = chart._chartSpace.chart.plotArea
    for layout in area.xpath("c:layout"):
        area.remove(layout)
    area.insert(0, parse_xml(_PLOT_AREA.format(x=left, width=0.975 - left, height=_PLOT_HEIGHT)))
    return chart


def _fill(shape: Any, paint: Paint) -> None:
    fill = shape.format.fill
    if paint.pattern == "/":
        fill.patterned()
        fill.pattern = MSO_PATTERN.LIGHT_UPWARD_DIAGONAL
        fill.fore_color.rgb, fill.back_color.rgb = (
            _color("#56b4e9" if paint.text == PAPER else PAPER),
            _color(paint.fill),
        )
    else:
        fill.solid()
        fill.fore_color.rgb = _color(paint.fill)


def _label(point: Any, text: str, paint: Paint, size: int) -> None:
    run = point.data_label.text_frame.paragraphs[0].add_run()
    run.text, run.font.size, run.font.color.rgb = text, Pt(size), _color(paint.text)


def _bars(slide: Any, report: Report, products: Sequence[str]) -> None:
    tr, window, most = report.tr, report.settings.window, scale(report)
    columns = zip(*(segments(report.record(product)) for product in products), strict=True)
    series = {tr(f"layer.{column[0].name}"): column for column in columns if any(s.tokens for s in column)}
    data = CategoryChartData(number_format="#,##0")  # type: ignore[no-untyped-call]
    data.categories = [report.name(product) for product in products]
    for name, column in series.items():
        data.add_series(name, [segment.tokens for segment in column])  # type: ignore[no-untyped-call]
    chart = _chart(slide, data, most, left=0.005, gap=200)
    chart.category_axis.visible = False
    if window <= most:
        x = SIDE + (WIDTH - 2 * SIDE) * (0.005 + 0.97 * window / most)
        ends = (x, TOP, x, TOP + (BOTTOM - TOP) * _PLOT_HEIGHT)
        edge = slide.shapes.add_connector(MSO_CONNECTOR.STRAIGHT, *map(Inches, ends))
        edge.line.color.rgb, edge.line.width, edge.shadow.inherit = _color(ALARM), Pt(2), False
        label = slide.shapes.add_textbox(*map(Inches, (max(x - 1.9, SIDE), TOP, 1.9, 0.3))).text_frame
        _write(label, [tr("chart.window", n=window)], 14)
        label.paragraphs[0].alignment = PP_ALIGN.RIGHT
    for drawn, (name, column) in zip(chart.series, series.items(), strict=True):
        _fill(drawn, column[0].paint)
        for index, segment in enumerate(column):
            number = tr.number(segment.tokens)
            fitting = [
                text for text in (f"{name} {number}", number) if segment.tokens / most > 0.0095 * len(text) + 0.005
            ]
            if fitting:
                _label(drawn.points[index], fitting[0], segment.paint, 14)
    _legend(slide, {name: column[0].paint for name, column in series.items()})
    band = (BOTTOM - TOP) * _PLOT_HEIGHT / len(products)
    for index, product in enumerate(products):
        left_off = report.record(product).left_off_tokens
        heading = f"{report.name(product)}: {counter.product_habit(report, product)}"
        heading += f" ({tr('chart.left_off')}: {tr.number(left_off)})" if left_off else ""
        frame = _box(slide, TOP + band * (index + 1 / 3) - 0.56, 0.55)
        frame.vertical_anchor = MSO_ANCHOR.BOTTOM
        _write(frame, [heading, counter.verdict_line(report, product)], 15, bold=True)
        _write(_box(slide, TOP + band * (index + 2 / 3) + 0.01, 0.22), [contents(report, product)], 11)


def _survival(slide: Any, report: Report, rows: list[survival.Row]) -> None:
    """The nth series holds each row's nth run of turns, and each of its points is colored by its state."""
    tr, last = report.tr, report.turn_count
    stride = 1 if all(len(row.runs()) <= _MOST_SERIES for row in rows) else -(-last // _MOST_SERIES)
    runs = [row.runs(stride) for row in rows]
    data = CategoryChartData(number_format="0")  # type: ignore[no-untyped-call]
    # The product's name leads, so a fact that starts with "=" is never a formula in the chart's workbook.
    data.categories = [
        _printable(f"{report.name(row.product)} · {shorten(report.label(row.fact), 34)}") for row in rows
    ]
    for number in range(max(map(len, runs))):
        lengths = [row[number][2] if number < len(row) else 0 for row in runs]
        data.add_series(f"{tr('survival.run')} {number + 1}", lengths)  # type: ignore[no-untyped-call]
    chart = _chart(slide, data, last, left=0.27, gap=25)
    if last < 12:
        chart.value_axis.major_unit = 1
    shown = {}
    for number, drawn in enumerate(chart.series):
        drawn.format.fill.background()
        for index, row in enumerate(runs):
            state, _, length = row[number] if number < len(row) else (None, 0, 0)
            if state:
                name = f"{counter.MARKS[state]} {tr(f'status.{state}')}"
                shown[name] = STATE_PAINT[state]
                _fill(drawn.points[index], STATE_PAINT[state])
                if length > last / 40:
                    _label(drawn.points[index], name if length > last / 6 else name[0], STATE_PAINT[state], 12)
    _legend(slide, shown)
    _write(
        slide.shapes.add_textbox(*map(Inches, (3.0, BOTTOM - 0.33, 0.8, 0.3))).text_frame,
        [tr("word.turn")],
        13,
    )
