"""The bill as charts: each product's total, and one product turn by turn."""

from mostrador.billing.bill import Charge, total
from mostrador.charts.chart import (
    CACHED_PAINT,
    LAYER_PAINT,
    SERIES_PAINT,
    Chart,
    Paint,
    Table,
    axis,
    bar,
    frame,
    plain,
)
from mostrador.charts.timeline import stacked, turn_axis, upright
from mostrador.findings.cost import cost_finding, money, price_note
from mostrador.findings.counter import assumptions
from mostrador.scene import Scene

_PARTS = {
    "cached": CACHED_PAINT,
    "fresh": LAYER_PAINT["history"],
    "output": LAYER_PAINT["reply"],
    "summarizer_tokens": Paint("#b84e00", pattern="/"),
}


def _note(scene: Scene) -> str:
    return f"{assumptions(scene)} · {price_note(scene)}"


def _table(first: str, rows: list[tuple[object, Charge]]) -> Table:
    return [
        [first, *Charge._fields],
        *([name, *(round(value, 8) for value in charge)] for name, charge in rows),
    ]


def cost_chart(scene: Scene) -> Chart:
    words = scene.words
    totals = [total(scene.comparison.charges(product)) for product in scene.products]
    amounts = {"without_cache": [bill.without_cache for bill in totals]}
    if scene.settings.cache:
        amounts["with_cache"] = [bill.with_cache for bill in totals]
    data = [
        bar(
            words(f"bill.{name}"),
            paint,
            orientation="h",
            y=[plain(scene.name(p)) for p in scene.products],
            x=values,
            text=[money(value, words) for value in values],
            textposition="outside",
            cliponaxis=False,
            hoverinfo="skip",
        )
        for (name, values), paint in zip(amounts.items(), SERIES_PAINT, strict=False)
    ]
    most = max(value for values in amounts.values() for value in values) or 1
    layout = frame(
        words.language,
        barmode="group",
        showlegend=True,
        uniformtext={},
        xaxis=axis(visible=False, range=[0, most * 1.35]),
        yaxis=axis(autorange="reversed", ticksuffix="  ", showgrid=False),
    )
    return Chart(
        cost_finding(scene),
        _note(scene),
        data,
        layout,
        _table("product", list(zip(scene.products, totals, strict=True))),
        270,
    )


def billed_chart(scene: Scene) -> Chart:
    words, turns = scene.words, scene.comparison.charges(scene.product)
    bill = total(turns)
    data = [
        stacked(words(f"bill.{part}"), paint, [getattr(turn, part) for turn in turns])
        for part, paint in _PARTS.items()
        if getattr(bill, part)
    ]
    layout = frame(
        words.language,
        barmode="stack",
        bargap=0.12,
        hovermode="x unified",
        showlegend=True,
        shapes=[upright(scene.turn, width=2, dash="dot")],
        xaxis=turn_axis(scene),
        yaxis=axis("Tokens", tickformat=","),
    )
    title = words("cost.by_turn", product=scene.name(scene.product), share=100 * bill.cached / max(bill.sent, 1))
    return Chart(title, _note(scene), data, layout, _table("turn", list(enumerate(turns, 1))), 300)
