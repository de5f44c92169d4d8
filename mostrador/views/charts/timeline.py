"""A product over all turns: its layers stacked, with each cut, fold and new chat marked."""

from collections.abc import Sequence

from mostrador.engine.record import Record
from mostrador.views.charts.chart import Chart, Json, axis, frame, hover, marker
from mostrador.views.paint import ALARM, MUTED, Paint
from mostrador.views.report import Report
from mostrador.views.segments import segments, turn_table
from mostrador.views.stills.bar import drawn_size

_MOST_BARS = 80  # Past this, bars are thinner than their gaps, and steps of area read better.


def stacked(name: str, paint: Paint, values: Sequence[float]) -> Json:
    """One series of a stack, with a value for each turn."""
    series = {
        "name": name,
        "x0": 1,
        "dx": 1,
        "y": list(values),
        "hovertemplate": hover(f"{name}: %{{y:,}}"),
    }
    if len(values) <= _MOST_BARS:
        return series | {"type": "bar", "marker": marker(paint)}
    pattern = {"fillpattern": marker(paint)["pattern"]} if paint.pattern else {}
    area = {"type": "scatter", "mode": "lines", "stackgroup": "turns", "line": {"width": 0, "shape": "hvh"}}
    return series | area | {"fillcolor": paint.fill} | pattern


def turn_axis(report: Report) -> Json:
    last = report.results.turn_count
    return axis(
        report.tr("word.turn"),
        range=[0.5, last + 0.5],
        showgrid=False,
        **({"dtick": 1} if last < 9 else {}),
    )


def upright(x: float, **line: object) -> Json:
    return {
        "type": "line",
        "x0": x,
        "x1": x,
        "yref": "paper",
        "y0": 0,
        "y1": 1,
        "line": {"color": MUTED, **line},
    }


def turn_marks(report: Report) -> list[Json]:
    """A dashed line where each new chat starts, and a dotted one at the current turn."""
    new_chats = [chat.turns[0].number - 0.5 for chat in report.results.counted.chats if chat.turns][1:]
    shapes = [upright(x, width=1, dash="dash") for x in new_chats[:100]]
    if shapes:
        shapes[0] |= {"name": report.tr("chart.new_chat"), "showlegend": True}
    return [*shapes, upright(report.turn, width=2, dash="dot")]


def _is_cut(before: Record | None, record: Record) -> bool:
    earlier = before.left_off_tokens if before and before.chat is record.chat else 0
    return record.left_off_tokens > earlier and not record.packed.folds


def timeline_chart(report: Report, product: str) -> Chart:
    tr, records, window = report.tr, report.replay(product).records, report.window(product)
    data = [
        stacked(report.layer_name(series[0].name), series[0].paint, [segment.tokens for segment in series])
        for series in zip(*(segments(record) for record in records), strict=True)
        if any(segment.tokens for segment in series)
    ]
    used = max(
        record.total
        for each in (product, *report.columns)
        if report.window(each) == window
        for record in report.replay(each).records
    )
    top = drawn_size(report, used, window)
    events = {
        ("cut", "triangle-down"): [
            r for before, r in zip((None, *records), records, strict=False) if _is_cut(before, r)
        ],
        ("fold", "diamond"): [record for record in records if record.packed.folds],
        ("refused", "x"): [record for record in records if not record.fits],
    }
    for (event, symbol), found in events.items():
        if found:
            data.append(
                {
                    "type": "scatter",
                    "mode": "markers",
                    "name": tr(f"chart.{event}"),
                    "hoverinfo": "name",
                    "x": [record.turn.number for record in found],
                    "y": [top * 1.06] * len(found),
                    "marker": {"symbol": symbol, "size": 10 if len(records) <= _MOST_BARS else 6, "color": ALARM},
                }
            )
    height, name = (window, "chart.window") if window <= top else (top, "chart.window_beyond")
    edge = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": height, "y1": height}
    edge["line"] = {"color": ALARM, "width": 2 if window <= top else 0}
    edge["label"] = {"text": f"  {tr(name, n=window)}", "textposition": "start", "yanchor": "bottom"}
    shapes = [*turn_marks(report), edge]
    cuts, folds, _ = map(len, events.values())
    loss = report.replay(product).first_loss
    key = (
        "timeline.none" if not loss else "timeline.folds" if folds else "timeline.cuts" if cuts else "timeline.refused"
    )
    layout = frame(
        tr.language,
        barmode="stack",
        bargap=0.12,
        shapes=shapes,
        hovermode="x unified",
        showlegend=False,
        xaxis=turn_axis(report),
        yaxis=axis("Tokens", range=[0, top * 1.12], tickformat=","),
    )
    return Chart(
        tr(key, product=report.name(product), turn=loss or 0, n=folds or cuts),
        report.assumptions,
        data,
        layout,
        turn_table(report, ((product, record) for record in records)),
        210,
    )
