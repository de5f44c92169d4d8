"""A record's layers as the segments of a bar, and as rows of a table."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mostrador.counting.layers import LAYERS, Layer
from mostrador.engine.record import Record
from mostrador.views.paint import LAYER_PAINT, SUMMARY_PAINT, Paint
from mostrador.views.report import Report


class Segment(NamedTuple):
    name: str  # A layer, or "summary", which is part of history.
    layer: Layer
    tokens: int
    paint: Paint


def segments(record: Record) -> Iterator[Segment]:
    """Every segment, empty ones included."""
    for layer, tokens in zip(LAYERS, record.layers, strict=True):
        if layer == "history":
            yield Segment("summary", layer, record.summary_tokens, SUMMARY_PAINT)
            tokens -= record.summary_tokens
        yield Segment(layer, layer, tokens, LAYER_PAINT[layer])


def turn_table(report: Report, records: Iterable[tuple[str, Record]]) -> list[list[object]]:
    """A row for each product and record. The summary is part of history, so the layers alone add up to the total."""
    after = LAYERS.index("history") + 1
    layers = [*LAYERS[:after], "summary", *LAYERS[after:-1]]
    rows: list[list[object]] = [
        ["product", "turn", *layers, "prompt_tokens", "fits", "left_off", "window", "tokenizer", LAYERS[-1]]
    ]
    for product, record in records:
        tokens = *record.layers[:after], record.summary_tokens, *record.layers[after:-1], record.prompt_tokens
        about = record.fits, record.left_off_tokens, report.window(product), report.settings.tokenizer
        rows.append([product, record.turn.number, *tokens, *about, record.layers.unlogged])
    return rows
