"""The counter on a slide: a block for each message, the pile left off, the facts' pins and each product's line."""

from collections.abc import Iterator, Sequence

from mostrador.engine.products import OWN
from mostrador.engine.record import Record
from mostrador.language.text import shorten
from mostrador.views.findings.cost import cached_finding
from mostrador.views.paint import CACHED_PAINT, GONE, INK, LAYER_PAINT, MUTED, PAPER, PILE_COLOR
from mostrador.views.picture.frames import PILE
from mostrador.views.picture.story import MOST_PINS, Line, Pin
from mostrador.views.report import Report
from mostrador.views.segments import segments, turn_table
from mostrador.views.stills import bar, drawing
from mostrador.views.stills.drawing import HEIGHT, SIDE, WIDTH, Badge, Bars, Box, Mark, Run, Series, Text, paragraph
from mostrador.views.stills.svg import Still

_USERS_HISTORY = "#3d97cb"
_VERDICT_COLORS = {"gone": GONE, "stale": "#b06f00", "summarized": "#1f83c0", "inexact": "#1f83c0"}
_THINNEST, _PIN, _PILE_GAP = 7, 40, 12  # In pixels.


class _Counter:
    """What is drawn over and around one product's bar."""

    def __init__(self, record: Record, scale: int, area: Box) -> None:
        self._record, self._scale, self._area = record, scale, area
        self._blocks, self._per_token = bar.lay_out(record, scale), area.width / scale

    def _stretch(self, x: float, width: float, fill: str = "") -> Box:
        left = self._area.x + x * self._per_token - _PILE_GAP * (x < 0)
        return self._area._replace(x=left, width=width * self._per_token, fill=fill)

    def blocks(self, reply: str) -> Iterator[Mark]:
        """A gap parts two blocks, unless they are too thin to tell apart."""
        if (first := self._blocks[0]).x < 0:
            yield self._stretch(first.x, max(-first.x, 3 / self._per_token), PILE_COLOR)
        parted, name = 0.0, [Run(reply, LAYER_PAINT["reply"].text)]
        for block in self._blocks:
            box = self._stretch(block.x, block.width, _USERS_HISTORY)
            is_users = block.segment == "history" and block.piece and block.piece.message.role == "user"
            if is_users and box.width >= _THINNEST:
                yield box
            if box.x - parted >= _THINNEST and block.x not in (first.x, 0):
                yield box._replace(x=box.x - 1, width=2, fill=PAPER)
                parted = box.x
            if block.segment == "reply" and drawing.width_of(name, 24) < box.width:
                yield Text(name, box.x + box.width / 2, box.y + box.height / 2, 24, "center")
        if knee := bar.bend(self._record, self._scale):
            gap = self._stretch(-knee, 0, PAPER)
            yield gap._replace(x=gap.x - 11, width=22)
            yield Text([Run("//", MUTED, bold=True)], gap.x, gap.y + 15, 22, "center")

    def window(self, window: int, cached: int) -> Iterator[Box]:
        x, y, width, height, *_ = self._stretch(0, min(window, self._scale))
        if cached:
            yield Box(x, y + height * 0.8, cached * self._per_token, height * 0.2, CACHED_PAINT.fill)
        yield Box(x - 3, y - 5, width + 3, height + 10, outline=MUTED)
        if window <= self._scale:
            yield Box(x + width - 2, y - 9, 5, height + 18, GONE)

    def pins(self, pins: Sequence[Pin]) -> Iterator[Badge]:
        """Pins that would cover each other are stacked, or else stand side by side, on their own side of the edge."""
        area, edge = self._area, self._area.x - _PILE_GAP / 2
        found = ((block, pin) for pin in pins if (block := bar.pinned(pin, self._blocks)))
        wanted = sorted((self._stretch(block.x, 0).x + block.width * self._per_token / 2, pin) for block, pin in found)
        for low, high in ((0.0, edge), (edge, area.x + area.width + 1)):
            stacks: list[tuple[float, list[Pin]]] = []
            for x, pin in (each for each in wanted if low <= each[0] < high):
                if not stacks or x - stacks[-1][0] >= _PIN / 2 or (len(stacks[-1][1]) + 1) * _PIN > area.height:
                    stacks.append((x, []))
                stacks[-1][1].append(pin)
            last = max(low + _PILE_GAP / 2, SIDE) - _PIN / 2
            for index, (x, stack) in enumerate(stacks):
                last = min(max(x, last + _PIN), high - _PIN * (len(stacks) - index - 0.5))
                for row, pin in enumerate(stack):
                    gone, y = pin.status == "gone", area.y + area.height / 2 + _PIN * (row - (len(stack) - 1) / 2)
                    yield Badge(pin.number, last, y, GONE if gone else INK, square=gone)


def _facts(report: Report, top: float) -> tuple[list[Mark], float]:
    """What each pin stands for, in three columns, and where they end."""
    marks: list[Mark] = []
    column, end = (WIDTH - 2 * SIDE) / 3, top
    for index, fact in enumerate(report.facts.followed[:MOST_PINS]):
        x, y = SIDE + column * (index % 3), top + 42 * (index // 3)
        (line,) = paragraph([Run(shorten(report.facts.label(fact), 44))], x + 42, y, 26, column - 46, 1)
        marks += [Badge(index + 1, x + 16, y + 18, INK, 32), line._replace(y=y + 18)]
        end = y + 42
    return marks, end


def _line(report: Report, product: str, line: Line, bottom: float) -> Iterator[Mark]:
    runs = [
        Run(f"{report.name(product)}: ", bold=True),
        Run(report.tr("export.quoted", text=line.label) + " " if line.label else ""),
        Run(f"{line.verdict} " if line.verdict else "", _VERDICT_COLORS.get(line.status or "", ""), bold=True),
        Run(line.text),
    ]
    indent = 48 if line.number else 0
    lines = paragraph(runs, SIDE + indent, 0, 28, WIDTH - 2 * SIDE - indent, 2)
    lines = [each._replace(y=each.y + bottom - drawing.bottom_of(lines)) for each in lines]
    if line.number:
        gone = line.status == "gone"
        yield Badge(line.number, SIDE + 18, lines[0].y, GONE if gone else INK, 34, square=gone)
    yield from lines


def _legend(report: Report, product: str, scale: int, cached: int, top: float) -> list[Text]:
    """The bar in words, from left to right. A narrow segment would otherwise have only its color."""
    tr, record = report.tr, report.record(product)
    entries = [
        (PILE_COLOR, tr("chart.off"), record.left_off_tokens),
        *((each.paint.fill, report.layer_name(each.name), each.tokens) for each in segments(record)),
        (CACHED_PAINT.fill, tr("chart.cached"), cached),
    ]
    named = [(color, f"{name} {tr.number(tokens)}") for color, name, tokens in entries if tokens]
    window = report.window(product)
    runs = drawing.key([*named, (GONE, tr("chart.window" if window <= scale else "chart.window_beyond", n=window))])
    return paragraph(runs, SIDE, top, 24, WIDTH - 2 * SIDE, 1)


def _bars(report: Report, products: Sequence[str], area: Box, scale: int, thickness: float) -> Bars:
    columns = zip(*(segments(report.record(product)) for product in products), strict=True)
    series = [
        Series(report.layer_name(each[0].name), [part.tokens for part in each], [part.paint.fill for part in each])
        for each in columns
        if any(part.tokens for part in each)
    ]
    return Bars(area, scale, thickness, list(map(report.name, products)), series)


def counter_marks(report: Report, products: Sequence[str], top: float, cached: int = 0) -> list[Mark]:
    """One product has every pin. Each of several has only that of its line, which says what it stands for."""
    is_alone = len(products) == 1
    marks, top = _facts(report, top + 16) if is_alone else ([], top + 16)
    scales = [bar.scale(report, product, products) for product in products]
    records = [report.record(product) for product in products]
    pile = min(max(record.left_off_tokens / scale for record, scale in zip(records, scales, strict=True)), PILE)
    left = SIDE + (max((WIDTH - 2 * SIDE) * pile / (1 + pile) + _PILE_GAP, 4 * _PIN) if pile else 0)
    band = (HEIGHT - 70 - top - 22) / len(products)
    height, first_band = min(band - 138, 440), Box(left, top + 22, WIDTH - SIDE - left, band)
    # A chart has one axis, so bars of different scales are a chart each.
    groups = [products] if len(set(scales)) == 1 else [[product] for product in products]
    for index, group in enumerate(groups):
        area = first_band._replace(y=first_band.y + band * index, height=band * len(group))
        marks.append(_bars(report, group, area, scales[index], height / band))
    for index, product in enumerate(products):
        area = first_band._replace(y=first_band.y + band * (index + 0.5) - height / 2, height=height)
        counter, story = _Counter(records[index], scales[index], area), report.story(product)
        marks += [*counter.blocks(report.tr("layer.reply")), *counter.window(report.window(product), cached)]
        line = story.line(report.step)
        pins = [pin for pin in story.pins(report.step) if is_alone or pin.number == line.number]
        marks += [*counter.pins(pins), *_line(report, product, line, area.y - 14)]
        marks += _legend(report, product, scales[index], cached, area.y + height + 11)
    return marks


def _still(report: Report, title: str, products: Sequence[str], cached: int = 0) -> Still:
    marks = counter_marks(report, products, drawing.bottom_of(drawing.heading(title)), cached)
    table = turn_table(report, ((product, report.record(product)) for product in products))
    return Still(title, report.assumptions, table, marks)


def counter_still(report: Report) -> Still:
    story = report.story(OWN)
    still = _still(report, story.headline(report.step), [OWN])
    return still._replace(note=" · ".join(filter(None, (still.note, story.aside(report.step)))))


def products_still(report: Report) -> Still:
    return _still(report, report.finding, report.columns)


def cached_still(report: Report) -> Still:
    cached = report.results.cached_tokens(report.product, report.record(report.product))
    still = _still(report, cached_finding(report), [report.product], cached)
    header, row = still.table
    return still._replace(table=[[*header, "cached_tokens"], [*row, cached]])
