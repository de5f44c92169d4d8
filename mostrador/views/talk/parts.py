"""Parts of slides that are read from a record: its counter as a bar, and what the product keeps outside the model."""

from collections.abc import Collection, Mapping, Sequence

from babel.dates import format_date

from mostrador.counting.layers import Piece
from mostrador.engine.products import OWN
from mostrador.engine.record import shown_layers
from mostrador.language.text import printable, shorten
from mostrador.recall.memory import MemoryEntry
from mostrador.views.paint import CACHED_PAINT, INK, LAYER_PAINT, PILE_COLOR, Paint
from mostrador.views.picture.frames import PILE
from mostrador.views.report import Report
from mostrador.views.segments import segments
from mostrador.views.stills import bar
from mostrador.views.talk.slides import Bar, Bars, Card, Item, Pin, Span

COLORS = {layer: paint.fill for layer, paint in LAYER_PAINT.items()}
_MOST_ITEMS = 3
_PIN_WIDTH = 0.06  # As a share of the narrowest bar.
_LONGEST = 0.8  # Of a row's width. The rest is for the value after it.


def excerpt(text: str, characters: int) -> str:
    return shorten(printable(text[: characters * 8]), characters)


def said(piece: Piece, characters: int) -> str:
    """A message's start, or the tools that it calls."""
    return excerpt(piece.message.text or ", ".join(call.name for call in piece.message.calls), characters)


def _room_for_name(span: Span, pins: Sequence[Pin]) -> float:
    return min([span.width, *(2 * abs(pin.x - span.x - span.width / 2) - _PIN_WIDTH for pin in pins)])


def counter_bar(
    report: Report, product: str = OWN, *, pile: bool = False, hidden: Collection[str] = (), cached: int = 0
) -> Bar:
    """With `pile`, what is left off lies before the window, and the facts have pins. `hidden` names segments."""
    tr, record, window = report.tr, report.record(product), report.window(product)
    scale = max(record.total, window)
    start = PILE * scale * 1.03 if pile else 0
    whole, x, spans = start + scale, start, list[Span]()
    for segment in segments(record):
        fill = "" if segment.name in hidden else segment.paint.fill
        spans.append(Span(report.layer_name(segment.name), x / whole, segment.tokens / whole, fill, segment.paint.text))
        x += segment.tokens
    spans.append(Span("", start / whole, cached / whole, CACHED_PAINT.fill, is_stripe=True))
    pins = []
    if pile:
        blocks, edge = bar.lay_out(record, scale), PILE * scale
        depth = max(-blocks[0].x, 0)
        spans.append(Span(tr("chart.off"), (edge - depth) / whole, depth / whole, PILE_COLOR, INK))
        for pin in report.story(product).pins(report.step):
            if block := bar.pinned(pin, blocks):
                middle = (edge if block.x < 0 else start) + block.x + block.width / 2
                pins.append(Pin(pin.number, max(middle / whole, _PIN_WIDTH / 3), pin.status == "gone"))
    spans = [span._replace(room=_room_for_name(span, pins)) for span in spans]
    layers = {layer: 0 if layer in hidden else tokens for layer, tokens in shown_layers(record.layers).items()}
    listed = ", ".join(f"{tr(f'layer.{layer}')} {tokens}" for layer, tokens in layers.items())
    return Bar(spans, f"{report.name(product)}: {listed}", window=(start / whole, (start + window) / whole), pins=pins)


def counter_bars(
    report: Report, height: float, product: str = OWN, *, pile: bool = False, hidden: Collection[str] = ()
) -> Bars:
    """One counter, with its size above it and its layers' tokens below."""
    tr, record = report.tr, report.record(product)
    shown = [each for each in segments(record) if each.tokens and each.name not in hidden]
    key = [(each.paint.fill, f"{report.layer_name(each.name)} {tr.number(each.tokens)}") for each in shown]
    caption = tr("slide.counter", used=sum(each.tokens for each in shown), window=report.window(product))
    return Bars([counter_bar(report, product, pile=pile, hidden=hidden)], height, key, caption)


def middle_of(bars: Bars, name: str) -> float | None:
    """Where a wire meets the span with this name, if it is on the bar."""
    found = (span for span in bars.rows[0].spans if span.name == name and span.width and span.fill)
    return next((span.x + span.width / 2 for span in found), None)


def measured_rows(rows: Sequence[tuple[str, Sequence[tuple[float, Paint]], str]], height: float) -> Bars:
    """Bars on one scale, from each row's label, its amounts with their paints, and its value in words."""
    most = max((sum(amount for amount, _ in amounts) for _, amounts, _ in rows), default=0) / _LONGEST or 1
    bars = []
    for label, amounts, value in rows:
        spans, x = [], 0.0
        for amount, paint in amounts:
            spans.append(Span("", x / most, amount / most, paint.fill))
            x += amount
        bars.append(Bar(spans, f"{label}: {value}", label, value))
    return Bars(bars, height)


def dated(entry: MemoryEntry, report: Report, characters: int) -> str:
    month = format_date(entry.date, "MMMM", locale=report.tr.language).capitalize() if entry.date else ""
    return ": ".join(filter(None, (month, excerpt(entry.text, characters))))


def _picked_first(
    report: Report, texts: Mapping[int, str], picked: Collection[int], total: int, more: str
) -> list[Item]:
    """Every one that was picked is shown or counted. `texts` has the first few of those, and of the others."""
    on = [index for index in texts if index in picked][:_MOST_ITEMS]
    off = [index for index in texts if index not in picked][: max(_MOST_ITEMS - len(on), 1)]
    items = [Item(texts[index], "on" if index in picked else "off") for index in sorted((*on, *off))]
    if len(picked) > len(on):
        items.append(Item(report.tr(more, n=len(picked) - len(on))))
    if rest := total - len(picked) - len(off):
        items.append(Item(report.tr(more, n=rest), "off"))
    return items


def _first_few(picked: Sequence[int], total: int) -> list[int]:
    return sorted({*picked[:_MOST_ITEMS], *range(min(total, len(picked) + _MOST_ITEMS))})


def notebook(report: Report, product: str = OWN, characters: int = 60, *, after_turn: bool = False) -> Card:
    """The memory at this turn, with the notes that it brings. After the turn, it also has those written in it."""
    tr, replay, record = report.tr, report.replay(product), report.record(product)
    if not replay.settings.memory or replay.is_log:
        return Card(tr("slide.notebook"), [Item(tr("slide.no_memory"), "plain")], COLORS["memory"], "dashed")
    store = replay.counted.store
    size = store.size(record.turn.number + after_turn)
    texts = {index: dated(store.entries[index], report, characters) for index in _first_few(record.memories, size)}
    items = _picked_first(report, texts, set(record.memories), size, "slide.more_notes")
    return Card(tr("slide.notebook"), items or [Item(tr("slide.no_notes"), "plain")], COLORS["memory"])


def files(report: Report, product: str = OWN, characters: int = 60) -> Card:
    """The passages of the documents, with those that this turn brings. A document that is sent whole is one item."""
    tr, counted, picked = report.tr, report.replay(product).counted, report.record(product).passages
    passages = counted.library.passages
    texts = {index: excerpt(passages[index].text, characters) for index in _first_few(picked, len(passages))}
    whole = {-1 - index: said(piece, characters) for index, piece in enumerate(counted.documents)}
    items = _picked_first(report, whole | texts, {*whole, *picked}, len(whole) + len(passages), "slide.more_passages")
    if not items:
        return Card(tr("slide.files"), [Item(tr("slide.no_files"), "plain")], COLORS["retrieval"], "dashed")
    return Card(tr("slide.files"), items, COLORS["retrieval"])


def unlit(card: Card) -> Card:
    """The same card, with nothing of it on the counter."""
    return card._replace(items=[item._replace(look="off") if item.look != "plain" else item for item in card.items])
