"""The Plotly charts that a moment can show, as a slide's bars. Plotly's script is larger than a whole talk may be."""

from collections.abc import Callable
from math import ceil

from mostrador.views.charts.chart import Chart, Json
from mostrador.views.paint import Paint
from mostrador.views.report import Report
from mostrador.views.talk.parts import measured_rows
from mostrador.views.talk.slides import Bar, Bars, Card, Column, Item, Part, Row, Span

_MOST_TURNS = 10


def _paint(trace: Json) -> Paint:
    return Paint(trace.get("fillcolor") or trace["marker"]["color"])


def _key(traces: list[Json]) -> list[tuple[str, str]]:
    return [(_paint(trace).fill, trace["name"]) for trace in traces]


def _grouped(bars: Bars, captions: list[str]) -> Row:
    """The rows in equal groups, side by side and still on one scale."""
    each = len(bars.rows) // len(captions)
    return Row([bars._replace(rows=bars.rows[n * each :][:each], caption=name) for n, name in enumerate(captions)])


def _tokens(chart: Chart, report: Report) -> Part:
    rows = [(t["name"], [(t["x"][0], _paint(t))], report.tr("word.tokens", n=t["x"][0])) for t in chart.data]
    return measured_rows(rows, 2.6)


def _languages(chart: Chart, report: Report) -> Part:
    """A group of bars for each of the first three tokenizers."""
    names, traces = chart.layout["xaxis"]["ticktext"], [trace for trace in chart.data if trace["type"] == "bar"][:3]
    rows = [
        (name, [(ratio, _paint(trace))], f"×{report.tr.number(ratio, '.1f')}")
        for trace in traces
        for name, ratio in zip(names, trace["y"], strict=True)
    ]
    return _grouped(measured_rows(rows, 1.2), [trace["name"] for trace in traces])


def _cost(chart: Chart, report: Report) -> Part:
    rows = [
        ("" if number else name, [(trace["x"][index], _paint(trace))], trace["text"][index])
        for index, name in enumerate(chart.data[0]["y"])
        for number, trace in enumerate(chart.data)
    ]
    return measured_rows(rows, 1.9)._replace(key=_key(chart.data))


def _billed(chart: Chart, report: Report) -> Part:
    """A long chat has a row for every few turns."""
    count = report.results.turn_count
    rows = []
    for index in sorted(range(count - 1, -1, -ceil(count / _MOST_TURNS))):
        amounts = [(trace["y"][index], _paint(trace)) for trace in chart.data]
        tokens = report.tr("word.tokens", n=sum(amount for amount, _ in amounts))
        rows.append((report.tr("word.turn_n", n=index + 1), amounts, tokens))
    return measured_rows(rows, 1.2)._replace(key=_key(chart.data))


def _ranking(chart: Chart, report: Report) -> Part:
    rows = []
    for index, name in enumerate(chart.data[0]["y"]):
        counts = [trace["x"][index] for trace in chart.data]
        value = " + ".join(map(report.tr.number, filter(None, counts))) or "0"
        rows.append((name, list(zip(counts, map(_paint, chart.data), strict=True)), value))
    return measured_rows(rows, 1.2)._replace(key=_key(chart.data))


def _dilution(chart: Chart, report: Report) -> Part:
    """The fact is never drawn too thin to see."""
    scale = chart.layout["xaxis"]["range"][1]
    spans = [
        Span("", t["base"][0] / scale, t["x"][0] and max(t["x"][0] / scale, 0.003), _paint(t).fill) for t in chart.data
    ]
    fact = [Item(report.fact.text[:300], color=spans[1].fill)] if report.fact else []
    bars = Bars([Bar(spans, chart.title)], 7, _key(chart.data), chart.layout["xaxis"]["title"]["text"])
    return Column([Card("", fact, look="bare"), bars])


def _curves(chart: Chart, report: Report) -> Part:
    places = chart.layout["xaxis"]["ticktext"]
    rows = [
        (place, [(share, Paint(trace["line"]["color"]))], report.tr.number(share, ".0f"))
        for trace in chart.data
        for place, share in zip(places, filter(None, trace["y"]), strict=True)
    ]
    about = " · ".join(chart.layout[axis]["title"]["text"] for axis in ("yaxis", "xaxis"))
    groups = _grouped(measured_rows(rows, 2), [trace["name"] for trace in chart.data])
    return Column([Card(about, look="bare"), groups])


_DRAWERS: dict[str, Callable[[Chart, Report], Part]] = {
    "tokens": _tokens,
    "languages": _languages,
    "cost": _cost,
    "billed": _billed,
    "ranking": _ranking,
    "dilution": _dilution,
    "curves": _curves,
}


def as_bars(name: str, chart: Chart, report: Report) -> Part:
    return _DRAWERS[name](chart, report)
