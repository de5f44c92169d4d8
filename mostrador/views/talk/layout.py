"""A slide on paper: its text and its picture as marks, for PowerPoint and for an image."""

from collections.abc import Callable, Sequence
from functools import singledispatch
from itertools import accumulate, count, groupby
from typing import NamedTuple

from mostrador.views.paint import GONE, INK, INK_AND_PAPER, LAYER_PAINT, MUTED, PAPER, PIECE_COLORS, Look
from mostrador.views.stills import drawing
from mostrador.views.stills.drawing import (
    HEIGHT,
    LEADING,
    SIDE,
    WIDTH,
    Badge,
    Box,
    Mark,
    QrCode,
    Run,
    Text,
    Wire,
    Words,
)
from mostrador.views.stills.svg import Still
from mostrador.views.talk import slides
from mostrador.views.talk.slides import Bar, Card, Choice, Drawn, Item, Moving, Part, Row, Slide

_TEXT_SIZE, _LARGEST, _SMALLEST = 32, 36, 12
_FLOOR = HEIGHT - 84  # The footnote is below it.
_UNUSED = 0.13  # How much gray tints what is empty or off the counter.


def _mixed(color: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(color[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(first * share + second * (1 - share)) for first, second in pairs).hex()


class _Room(NamedTuple):
    """Where a part goes. It takes the height that it needs, and a card at least `least`."""

    x: float
    y: float
    width: float
    size: int
    look: Look
    least: float = 0

    def tint(self, color: str, share: float) -> str:
        return _mixed(color, INK_AND_PAPER["dark"][1] if self.look == "dark" else PAPER, share)

    def inset(self, across: float, down: float) -> "_Room":
        return self._replace(x=self.x + across, y=self.y + down, width=self.width - 2 * across, least=0)


Laid = tuple[list[Mark], float]  # The marks, and their height.
Block = Callable[[_Room], Laid]


def as_still(slide: Slide, choice: Choice, look: Look = "light") -> Still:
    """The picture takes the largest type in which it fits."""
    top = drawing.bottom_of(drawing.heading(slide.title))
    text, height = _words(Run(choice.text))(_Room(SIDE, top + 10, WIDTH - 2 * SIDE, _TEXT_SIZE, look))
    top += height + 10
    if isinstance(choice.picture, Moving | Drawn):
        return Still(slide.title, choice.note, (), [*text, *choice.picture.still(top)])
    for size in range(_LARGEST, _SMALLEST - 1, -1):
        room = _Room(SIDE, top + 20, WIDTH - 2 * SIDE, size, look)
        if (spare := _FLOOR - room.y - _lay(choice.picture, room)[1]) >= 0:
            break
    marks, _ = _lay(choice.picture, room._replace(y=room.y + max(spare, 0) / 2))
    return Still(slide.title, choice.note, (), [*text, *marks])


def _words(*runs: Run, scale: float = 1, centered: bool = False) -> Block:
    def lay(room: _Room) -> Laid:
        lines = [run._replace(text=line) for run in runs for line in run.text.splitlines() if line.strip()]
        box, size = Box(room.x, room.y, room.width, 0), round(room.size * scale)
        words = Words(lines, box, size, "center" if centered else "left")
        height = len(words.lines()) * size * LEADING
        return [words._replace(box=box._replace(height=height))] if lines else [], height

    return lay


def _part(part: Part | None) -> Block:
    return lambda room: _lay(part, room) if part else ([], 0)


def _stacked(blocks: Sequence[Block], room: _Room, gap: float) -> Laid:
    """One under another. A block with nothing in it takes no gap."""
    marks, y = list[Mark](), room.y
    for block in blocks:
        laid, height = block(room._replace(y=y, least=0))
        marks, y = marks + laid, y + (height and height + gap * room.size)
    return marks, max(y - room.y - gap * room.size, 0)


def _key(key: Sequence[tuple[str, str]], after: str = "") -> Block:
    def lay(room: _Room) -> Laid:
        lines = drawing.paragraph([*drawing.key(key), Run(after)], room.x, room.y, room.size, room.width, 2)
        return (list(lines), drawing.bottom_of(lines) - room.y) if key or after else ([], 0)

    return lay


@singledispatch
def _lay(part: object, room: _Room) -> Laid:
    raise TypeError(type(part))


@_lay.register
def _column(column: slides.Column, room: _Room) -> Laid:
    return _stacked(list(map(_part, column.parts)), room, 0.9)


@_lay.register
def _row(row: Row, room: _Room) -> Laid:
    weights, gap = row.weights or [1] * len(row.parts), room.size * (2.4 if row.has_arrows else 0.9)
    widths = [(room.width - gap * (len(weights) - 1)) * weight / sum(weights) for weight in weights]
    lefts = accumulate((width + gap for width in widths), initial=room.x)
    cells = [room._replace(x=x, width=width) for x, width in zip(lefts, widths, strict=False)]
    heights = [_lay(part, cell)[1] for part, cell in zip(row.parts, cells, strict=True)]
    marks, tallest = list[Mark](), max(heights)
    for part, cell, height in zip(row.parts, cells, heights, strict=True):
        lowered = 0 if isinstance(part, Card) else (tallest - height) / 2
        marks += _lay(part, cell._replace(y=room.y + lowered, least=tallest))[0]
        if row.has_arrows and cell.x > room.x:
            marks.append(Text([Run("→")], cell.x - gap / 2, room.y + tallest / 2, round(room.size * 1.5), "center"))
    return marks, tallest


def _item(item: Item, card: Card) -> Block:
    color, is_bubble = item.color or card.color, card.look == "chat"

    def lay(room: _Room) -> Laid:
        if item.look == "loud":
            return _words(Run(item.text, _mixed(color, INK_AND_PAPER[room.look][0], 0.62), bold=True), scale=1.6)(room)
        if item.look == "plain":
            return _words(Run(item.text), centered=is_bubble)(room)
        if is_bubble and len(card.items) > 1:
            is_reply = color == LAYER_PAINT["reply"].fill
            room = room._replace(x=room.x + room.width * 0.3 * (not is_reply), width=room.width * 0.7)
        inner, indent = room.inset(room.size * 0.5, room.size * 0.3), room.size * 1.7 * bool(item.pin)
        text = Run(f"✕ {item.text}" if item.look == "cut" else item.text)
        marks, height = _words(Run(item.label, bold=True), text)(
            inner._replace(x=inner.x + indent, width=inner.width - indent)
        )
        height += room.size * 0.6
        fill = room.tint(color, 0.26) if item.look == "on" else room.tint(MUTED, _UNUSED)
        pins = [Badge(item.pin, inner.x + room.size * 0.6, room.y + height / 2, INK, round(room.size * 1.3))]
        return [Box(room.x, room.y, room.width, height, fill, radius=10), *marks, *pins * bool(item.pin)], height

    return lay


@_lay.register
def _card(card: Card, room: _Room) -> Laid:
    padding = 0 if card.look in ("bare", "chat") else room.size * 0.6
    blocks = [_words(Run(card.title, bold=True), scale=1.1), _part(card.inside), *(_item(i, card) for i in card.items)]
    marks, height = _stacked(blocks, room.inset(padding, padding), 0.45)
    height = max(height + 2 * padding, room.least)
    return [Box(room.x, room.y, room.width, height, outline=card.color, radius=14)] * bool(padding) + marks, height


def _bar(bar: Bar, box: Box, size: int) -> list[Mark]:
    marks, middle, inset = list[Mark](), box.y + box.height / 2, 6 * bool(bar.window)
    for span in (span for span in bar.spans if span.fill and span.width):
        top = box.y + (box.height * 0.75 if span.is_stripe else inset)
        x, width, name = box.x + span.x * box.width, span.width * box.width, [Run(span.name, span.ink)]
        marks.append(Box(x, top, max(width - 2, 2), box.y + box.height - inset - top, span.fill))
        if span.name and drawing.width_of(name, size) < span.room * box.width:
            marks.append(Text(name, x + width / 2, middle, size, "center"))
    if bar.window:
        start, end = (box.x + share * box.width for share in bar.window)
        marks += [
            Box(start - 3, box.y, end - start + 3, box.height, outline=MUTED),
            Box(end - 2, box.y, 5, box.height, GONE),
        ]
    for pin in bar.pins:
        x = box.x + pin.x * box.width
        marks.append(Badge(pin.number, x, middle, GONE if pin.is_gone else INK, round(size * 1.3), pin.is_gone))
    end = box.x + box.width * max(span.x + span.width for span in bar.spans)
    texts = (
        Text([Run(bar.label)], box.x - size / 2, middle, size, "right"),
        Text([Run(bar.value)], end + size / 3, middle, size),
    )
    return marks + [text for text in texts if text.runs[0].text]


def _rows(bars: slides.Bars) -> Block:
    def lay(room: _Room) -> Laid:
        names = max(drawing.width_of([Run(bar.label)], room.size) for bar in bars.rows)
        left, each = names and names + room.size, room.size * (bars.height + 0.25)
        boxes = (Box(room.x + left, room.y + each * n, room.width - left, room.size * bars.height) for n in count())
        marks = [mark for bar, box in zip(bars.rows, boxes, strict=False) for mark in _bar(bar, box, room.size)]
        return marks, each * len(bars.rows)

    return lay


@_lay.register
def _bars(bars: slides.Bars, room: _Room) -> Laid:
    return _stacked([_words(Run(bars.caption, bold=True)), _rows(bars), _key(bars.key)], room, 0.3)


@_lay.register
def _wired(wired: slides.Wired, room: _Room) -> Laid:
    def wires(at: _Room) -> Laid:
        each, height = at.width / len(wired.cards), at.size * 2
        starts = ((at.x + each * (index + 0.5), at.y) for index in count())
        ends = zip(wired.cards, starts, wired.ends, strict=False)
        return [
            Wire(start, (at.x + end * at.width, at.y + height), card.color) for card, start, end in ends if end
        ], height

    bars = wired.bars
    return _stacked(
        [_part(Row(wired.cards)), wires, _rows(bars), _words(Run(bars.caption, bold=True)), _key(bars.key)], room, 0
    )


@_lay.register
def _pieces(pieces: slides.Pieces, room: _Room) -> Laid:
    size, marks, x, y = round(room.size * pieces.scale * 0.85), list[Mark](), room.x, room.y
    for index, piece in enumerate(pieces.texts):
        runs = [Run(piece.strip())]
        space, width = size * 0.3 * piece[0].isspace(), drawing.width_of(runs, size) + size * 0.15
        x, y = (room.x, y + size * 1.6) if x + space + width > room.x + room.width else (x, y)
        marks.append(Box(x, y, space + width, size * 1.4, room.tint(PIECE_COLORS[index % len(PIECE_COLORS)], 0.3)))
        marks += [Text(runs, x + space + width / 2, y + size * 0.7, size, "center")] if piece.strip() else []
        x += space + width + 3
    return marks, y + size * 1.4 - room.y


@_lay.register
def _squares(squares: slides.Squares, room: _Room) -> Laid:
    """A stretch of one color in a row is one box, with gaps drawn across them all. A thousand shapes would be slow."""

    def grid(at: _Room) -> Laid:
        columns, marks = squares.columns, list[Mark]()
        side, fills = min(at.width / columns, at.size * 1.1), [fill for n, fill in squares.runs for _ in range(n)]
        for (row, fill), group in groupby(enumerate(fills), lambda each: (each[0] // columns, each[1])):
            places = [index % columns for index, _ in group]
            color = fill or at.tint(MUTED, _UNUSED)
            marks.append(Box(at.x + places[0] * side, at.y + row * side, len(places) * side, side - 2, color))
        height = -(-len(fills) // columns) * side
        return marks + [Box(at.x + n * side - 2, at.y, 2, height, PAPER) for n in range(1, columns + 1)], height

    return _stacked([grid, _key(squares.key, squares.caption)], room, 0.3)


@_lay.register
def _guess(guess: slides.Guess, room: _Room) -> Laid:
    marks, each, height = list[Mark](), room.width / len(guess.turns), room.size * 2.4
    for index, turn in enumerate(guess.turns):
        fill = "" if not guess.is_revealed else LAYER_PAINT["history"].fill if turn < guess.answer else GONE
        box = Box(room.x + each * index, room.y, each - 8, height, fill, fill or MUTED, 10)
        number = [Run(str(turn), PAPER * guess.is_revealed, bold=True)]
        marks += [
            box,
            Text(number, box.x + box.width / 2, room.y + height / 2, min(room.size, int(each / 2.6)), "center"),
        ]
    return marks, height


@_lay.register
def _code(code: slides.Code, room: _Room) -> Laid:
    def image(at: _Room) -> Laid:
        side = min(at.width, 480)
        return [QrCode(code.url, Box(at.x + (at.width - side) / 2, at.y, side, side))], side

    title, caption = (
        _words(Run(code.title, bold=True), centered=True),
        _words(Run(code.caption), scale=0.8, centered=True),
    )
    return _stacked([title, image, caption], room, 0.2)
