"""The bill as charts: each product's total, and one product turn by turn."""

from mostrador.analysis.billing.bill import Charge, has_prices, total
from mostrador.analysis.billing.logged import KINDS, Line
from mostrador.engine.products import OWN
from mostrador.views.charts.chart import Chart, Json, Table, axis, bar, frame
from mostrador.views.charts.timeline import stacked, turn_axis, upright
from mostrador.views.findings import run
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
    if report.timeline.is_log and report.product == OWN:
        return " ".join(each.explain(report.tr) for each in run.on_the_run(report))
    return f"{report.assumptions} · {price_note(report.settings, report.tr)}"


def _table(first: str, rows: list[tuple[object, Charge]]) -> Table:
    return [
        [first, *Charge._fields],
        *([name, *(round(value, 8) for value in charge)] for name, charge in rows),
    ]


def cost_chart(report: Report) -> Chart:
    if report.timeline.is_log:
        return _run_chart(report)
    tr = report.tr
    totals = [total(report.results.charges(product)) for product in report.distinct_products]
    priced = has_prices(report.settings)
    amounts: dict[str, list[float]] = {"without_cache": [CONVERSATIONS * bill.without_cache for bill in totals]}
    if not priced:
        amounts = {"sent": [bill.sent for bill in totals]}
    elif report.settings.cache and any(bill.with_cache != bill.without_cache for bill in totals):
        amounts["with_cache"] = [CONVERSATIONS * bill.with_cache for bill in totals]
    names = [report.name(product) for product in report.distinct_products]
    data = [
        _bars(
            tr(f"bill.{name}"), paint, names, values, [money(n, tr) if priced else tr.number(n, ".0f") for n in values]
        )
        for (name, values), paint in zip(amounts.items(), (_PARTS["fresh"], _PARTS["cached"]), strict=False)
    ]
    table = _table("product", [(product, total(report.results.charges(product))) for product in report.products])
    return Chart(cost_headline(report), _note(report), data, _across(report, data), table, 270)


def _run_chart(report: Report) -> Chart:
    """One run, by how its tokens were billed. Without the log's own figures or a price, it shows the tokens."""
    tr, bill, charge = report.tr, report.results.logged_bill(OWN), total(report.results.charges(OWN))
    table = _table("product", [(OWN, charge)])
    if bill and bill.listed:
        amounts = {kind: sum(line.dollars for line in bill.lines if line.kind == kind) for kind in KINDS}
        amounts = {kind: n for kind, n in (amounts | {"rest": bill.dollars - bill.listed}).items() if n > 1e-6}
        labels = [money(n, tr, cents=True) for n in amounts.values()]
        table = [list(Line._fields), *([*line[:-1], round(line.dollars, 8)] for line in bill.lines)]
    else:
        amounts = {kind: getattr(charge, kind) for kind in ("fresh", "cached", "output")}
        labels = [tr("run.n_tokens", n=int(n)) for n in amounts.values()]
    data = [_bars("", _PARTS["fresh"], [tr(f"billed.{kind}") for kind in amounts], list(amounts.values()), labels)]
    layout = _across(report, data) | {"showlegend": False}
    return Chart(run.what_it_cost(report), _note(report.but(product=OWN)), data, layout, table, 230)


def _bars(name: str, paint: Paint, rows: list[str], values: list[float], labels: list[str]) -> Json:
    outside = {"textposition": "outside", "cliponaxis": False, "hoverinfo": "skip"}
    return bar(name, paint, orientation="h", y=rows, x=values, text=labels, **outside)


def _across(report: Report, data: list[Json]) -> Json:
    most = max(value for bars in data for value in bars["x"]) or 1
    return frame(
        report.tr.language,
        barmode="group",
        showlegend=True,
        uniformtext={},
        xaxis=axis(visible=False, range=[0, most * 1.35]),
        yaxis=axis(autorange="reversed", ticksuffix="  ", showgrid=False),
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
