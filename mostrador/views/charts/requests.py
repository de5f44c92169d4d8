"""A log over time: each request's layers stacked up to its logged size, with each compaction marked."""

from mostrador.analysis.logs import compactions
from mostrador.views.charts.chart import Chart, axis, frame
from mostrador.views.charts.timeline import stacked, upright
from mostrador.views.paint import ALARM
from mostrador.views.report import Report
from mostrador.views.segments import segments


def requests_chart(report: Report) -> Chart:
    tr, records = report.tr, report.replay().steps
    series = [each for each in zip(*map(segments, records), strict=True) if any(segment.tokens for segment in each)]
    data = [stacked(tr(f"layer.{each[0].name}"), each[0].paint, [part.tokens for part in each]) for each in series]
    places = [each.after.step - 0.5 for each in compactions(report.replay()) if each.after]
    shapes = [upright(x, width=2, color=ALARM) for x in places]
    if shapes:
        shapes[0] |= {"name": tr("observed.compaction"), "showlegend": True}
    largest = max(record.prompt_tokens for record in records)
    layout = frame(
        tr.language,
        barmode="stack",
        bargap=0.12,
        shapes=[
            *shapes,
            upright(report.step, width=2, dash="dot") | {"name": tr("observed.in_view"), "showlegend": True},
        ],
        hovermode="x unified",
        xaxis=axis(tr("picture.request"), range=[0.5, len(records) + 0.5], showgrid=False),
        yaxis=axis("Tokens", range=[0, largest * 1.05], tickformat=","),
    )
    rows = [
        [number, record.turn.number, record.prompt_tokens, *(each[number - 1].tokens for each in series)]
        for number, record in enumerate(records, 1)
    ]
    table = [["request", "turn", "prompt_tokens", *(each[0].name for each in series)], *rows]
    title = tr("observed.over_time", requests=len(records), largest=largest, n=len(places))
    return Chart(title, report.assumptions, data, layout, table, 250)
