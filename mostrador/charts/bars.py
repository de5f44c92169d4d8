"""The counter as a stacked bar: what was left off to its left, and the window's edge to its right."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from mostrador.charts.chart import (
    ALARM,
    ANSWER_PAINT,
    CACHED_PAINT,
    CLEAR,
    LAYER_PAINT,
    MUTED,
    SUMMARY_PAINT,
    Chart,
    Json,
    Paint,
    Table,
    bar,
    frame,
    plain,
)
from mostrador.findings.counter import (
    assumptions,
    counter_finding,
    product_habit,
    products_finding,
    verdict_line,
)
from mostrador.layers import LAYERS, Layer
from mostrador.products import OWN
from mostrador.record import Record
from mostrador.scene import Scene

_GUTTER = 0.16  # Of the scale. What was left off is drawn to scale until it fills this.


class Segment(NamedTuple):
    name: str  # A layer, or "summary": the hatched part of history.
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


def scale(scene: Scene) -> int:
    """One scale for every bar of the scene."""
    used = max(scene.record(product).total for product in scene.products)
    return used if scene.view.zoom else max(used, scene.settings.window)


def turn_table(scene: Scene, products: Sequence[str], turns: Sequence[int]) -> Table:
    rows: list[list[object]] = [
        ["product", "turn", *LAYERS, "prompt_tokens", "fits", "summary", "left_off", "window", "tokenizer"]
    ]
    for product in products:
        for record in (scene.comparison.record(product, turn) for turn in turns):
            rows.append(
                [product, record.turn.number, *record.layers, record.prompt_tokens, record.fits, record.summary_tokens,
                 record.left_off_tokens, scene.settings.window, scene.settings.tokenizer]
            )  # fmt: skip
    return rows


def _row(scene: Scene, product: str, y: int, thickness: float, gutter: float, cached: int) -> Iterator[Json]:
    words, record = scene.words, scene.record(product)
    lying = {"orientation": "h", "y": [y], "width": thickness, "hoverinfo": "text"}

    def hover(name: str, tokens: int) -> list[str]:
        return [words("chart.tokens_of", name=name, n=tokens)]

    start = 0
    for segment in segments(record):
        if segment.tokens:
            name = words(f"layer.{segment.name}")
            yield bar(
                name,
                segment.paint,
                x=[segment.tokens],
                base=[start],
                text=[name],
                hovertext=hover(name, segment.tokens),
                meta=segment.layer,
                **lying,
            )
            start += segment.tokens
    if left_off := record.left_off_tokens:
        name, length = words("chart.left_off"), min(left_off, gutter)
        outline = {"color": "rgba(132,138,150,0.14)", "line": {"color": MUTED, "width": 1}}
        label = "‹ " * (left_off > gutter) + words.number(left_off)
        yield {"type": "bar", "name": name, "x": [length], "base": [-length - gutter * 0.06], "marker": outline, "text": [label],
               "textposition": "inside", "insidetextanchor": "middle", "textangle": 0, "hovertext": hover(name, left_off), **lying}  # fmt: skip
    strip = lying | {"y": [y + thickness * 0.41], "width": thickness * 0.18}
    if record.sent and (used := min(record.answer_tokens or 0, record.layers.reply)):
        name = words("chart.answer")
        yield bar(
            name,
            ANSWER_PAINT,
            x=[used],
            base=[start - record.layers.reply],
            hovertext=hover(name, used),
            **strip,
        )
    if cached:
        name = words("chart.cached")
        yield bar(name, CACHED_PAINT, x=[cached], base=[0], hovertext=hover(name, cached), **strip)


def bars(
    scene: Scene, products: Sequence[str], *, headed: bool = False, cache: bool = False
) -> tuple[list[Json], Json]:
    """One bar a product. With `headed`, each has its name and verdict above it, inside the figure."""
    words, window, size = scene.words, scene.settings.window, scale(scene)
    # The gutter stays once anything is ever lost, so that the bars hold still while the turn moves.
    gutter = size * _GUTTER if any(scene.comparison.replay(p).first_loss for p in scene.products) else 0
    thickness = 0.44 if headed else 0.86
    data, shapes, notes, named = list[Json](), list[Json](), list[Json](), set[str]()
    for y, product in enumerate(products):
        cached = scene.comparison.charges(product)[scene.turn - 1].cached if cache else 0
        for trace in _row(scene, product, y, thickness, gutter, cached):
            data.append(trace | {"showlegend": trace["name"] not in named, "legendrank": _legend_rank(trace)})
            named.add(trace["name"])
        box = {"type": "rect", "y0": y - thickness / 2, "y1": y + thickness / 2}
        shapes.append(
            box
            | {
                "x0": 0,
                "x1": min(window, size),
                "layer": "below",
                "fillcolor": CLEAR,
                "line": {"color": MUTED, "width": 1},
            }
        )
        total = scene.record(product).total
        if total > window:
            shapes.append(
                box
                | {
                    "x0": window,
                    "x1": total,
                    "fillcolor": "rgba(229,72,77,0.3)",
                    "line": {"color": ALARM, "width": 2, "dash": "dot"},
                }
            )
        if window <= size:
            shapes.append(
                {
                    "type": "line",
                    "x0": window,
                    "x1": window,
                    "y0": y - thickness / 2 - 0.06,
                    "y1": y + thickness / 2 + 0.06,
                    "line": {"color": ALARM, "width": 3},
                }
            )
        if headed:
            heading = f"<b>{plain(scene.name(product))}</b>: {plain(product_habit(scene, product))}<br>{plain(verdict_line(scene, product))}"
            notes.append(
                {
                    "text": heading,
                    "x": 0,
                    "y": y - thickness / 2,
                    "xanchor": "left",
                    "yanchor": "bottom",
                    "yshift": 6,
                    "align": "left",
                    "showarrow": False,
                }
            )
    if headed and window <= size:
        notes.append({"text": words("chart.window", n=window), "x": window, "y": len(products) - 1 + thickness / 2 + 0.04,
                      "xanchor": "right" if window > size / 3 else "left", "yanchor": "top", "showarrow": False})  # fmt: skip
    layout = frame(
        words.language,
        barmode="overlay",
        showlegend=False,
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        xaxis={"visible": False, "fixedrange": True, "range": [-gutter * 1.08 - size * 0.003, size * 1.006]},
        yaxis={
            "visible": False,
            "fixedrange": True,
            "range": [len(products) - (0.55 if headed else 0.5), -0.72 if headed else -0.5],
        },
        shapes=shapes,
        annotations=notes,
    )
    return data, layout


def _legend_rank(trace: Json) -> int:
    if "meta" not in trace:
        return 2 * len(LAYERS)
    return 2 * LAYERS.index(trace["meta"]) - ("pattern" in trace["marker"])  # The summary leads its layer.


def _chart(scene: Scene, title: str, products: Sequence[str], *, cache: bool = False) -> Chart:
    data, layout = bars(scene, products, headed=True, cache=cache)
    return Chart(
        title,
        assumptions(scene),
        data,
        layout,
        turn_table(scene, products, [scene.turn]),
        products=products,
        cache=cache,
    )


def counter_chart(scene: Scene) -> Chart:
    return _chart(scene, counter_finding(scene), [OWN])


def products_chart(scene: Scene) -> Chart:
    return _chart(scene, products_finding(scene), scene.columns)


def cached_chart(scene: Scene) -> Chart:
    cached = scene.comparison.charges(scene.product)[scene.turn - 1].cached
    title = scene.words(
        "cost.in_place", cached=cached, n=scene.record(scene.product).prompt_tokens, turn=scene.turn
    )
    chart = _chart(scene, title, [scene.product], cache=True)
    header, row = chart.table
    return replace(chart, table=[[*header, "cached_tokens"], [*row, cached]])
