"""The bill as charts: each product's total, and one product turn by turn."""

from mostrador.analysis.billing.bill import Charge, has_prices, total
from mostrador.views.charts.chart import Chart, Table, axis, bar, frame
from mostrador.views.charts.timeline import stacked, turn_axis, upright
from mostrador.views.findings.cost import CONVERSATIONS, cost_headline, money, price_note
from mostrador.views.paint import CACHED_PAINT, LAYER_PAINT, Paint
from mostrador.views.report import Report

_PARTS = {
    "cached": CACHED_PAINT,
    "fresh": LAYER_PAINT["history"],
    "output": LAYER_PAINT["reply"],
    "summarizer_tokens": Paint("#b84e00", pattern="/"),
}


def _note(report: Report) -> str:
    return f"{report.assumptions} · {price_note(report.settings, report.tr)}"


def _table(first: str, rows: list[tuple[object, Charge]]) -> Table:
    return [
        [first, *Charge._fields],
        *([name, *(round(value, 8) for value in charge)] for name, charge in rows),
    ]


def cost_chart(report: Report) -> Chart:
    tr = report.tr
    totals = [total(report.results.charges(product)) for product in report.distinct_products]
    priced = has_prices(report.settings)
    amounts: dict[str, list[float]] = {"without_cache": [CONVERSATIONS * bill.without_cache for bill in totals]}
    if not priced:
        amounts = {"sent": [bill.sent for bill in totals]}
    elif report.settings.cache and any(bill.with_cache != bill.without_cache for bill in totals):
        amounts["with_cache"] = [CONVERSATIONS * bill.with_cache for bill in totals]
    data = [
        bar(
            tr(f"bill.{name}"),
            paint,
            orientation="h",
            y=[report.name(p) for p in report.distinct_products],
            x=values,
            text=[money(value, tr) if priced else tr.number(value, ".0f") for value in values],
            textposition="outside",
            cliponaxis=False,
            hoverinfo="skip",
        )
        for (name, values), paint in zip(amounts.items(), (_PARTS["fresh"], _PARTS["cached"]), strict=False)
    ]
    most = max(value for values in amounts.values() for value in values) or 1
    layout = frame(
        tr.language,
        barmode="group",
        showlegend=True,
        uniformtext={},
        xaxis=axis(visible=False, range=[0, most * 1.35]),
        yaxis=axis(autorange="reversed", ticksuffix="  ", showgrid=False),
    )
    return Chart(
        cost_headline(report),
        _note(report),
        data,
        layout,
        _table("product", [(product, total(report.results.charges(product))) for product in report.products]),
        270,
    )


def billed_chart(report: Report) -> Chart:
    tr, turns = report.tr, report.results.charges(report.product)
    bill = total(turns)
    data = [
        stacked(tr(f"bill.{part}"), paint, [getattr(turn, part) for turn in turns])
        for part, paint in _PARTS.items()
        if getattr(bill, part)
    ]
    layout = frame(
        tr.language,
        barmode="stack",
        bargap=0.12,
        hovermode="x unified",
        showlegend=True,
        shapes=[upright(report.turn, width=2, dash="dot")],
        xaxis=turn_axis(report),
        yaxis=axis("Tokens", tickformat=","),
    )
    title = tr("cost.by_turn", product=report.name(report.product), share=100 * bill.cached / max(bill.sent, 1))
    return Chart(title, _note(report), data, layout, _table("turn", list(enumerate(turns, 1))), 300)
