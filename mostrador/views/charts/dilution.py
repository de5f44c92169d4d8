"""A fact's position in its request, and the published curves that say why it may matter."""

from mostrador.analysis import evidence
from mostrador.analysis.facts.dilution import Dilution, dilution, passage_or_whole
from mostrador.views.charts.chart import Chart, Json, axis, bar, frame
from mostrador.views.findings.why import dilution_finding
from mostrador.views.paint import LAYER_PAINT, SERIES_PAINT, Paint
from mostrador.views.report import Report


def measured(report: Report) -> tuple[Dilution, int]:
    """The report's fact, and the scale. For a fact in a document, the view picks passage or whole."""
    replay, record = report.replay(report.product), report.record(report.product)
    if not report.fact:
        return Dilution(0, 0, record.prompt_tokens, fits=True), record.prompt_tokens
    tracked = report.facts.tracked(report.fact.text)
    if not tracked.documents:
        return dilution(tracked, record), record.prompt_tokens
    both = [passage_or_whole(replay, report.fact.text, record, whole=whole) for whole in (False, True)]
    return both[report.view.whole], max(each.prompt_tokens for each in both)


def dilution_chart(report: Report) -> Chart:
    tr, (found, size) = report.tr, measured(report)
    lying = {"orientation": "h", "y": [0], "width": 0.6, "hoverinfo": "skip"}
    data = [
        bar(tr("dilution.rest"), Paint("#aab0bb"), x=[found.prompt_tokens], base=[0], **lying),
        bar(tr("dilution.fact"), LAYER_PAINT["tools"], x=[found.tokens], base=[found.before], **lying),
    ]
    middle = found.before + found.tokens / 2
    pointer = {
        "text": tr("chart.tokens_of", name=tr("dilution.fact"), n=found.tokens),
        "x": middle,
        "y": 0.3,
        "ax": 0,
        "ay": -28,
        "xanchor": "left" if middle < size / 2 else "right",
        "yanchor": "bottom",
        "arrowcolor": LAYER_PAINT["tools"].fill,
        "arrowwidth": 2,
    }
    layout = frame(
        tr.language,
        barmode="overlay",
        showlegend=False,
        annotations=[pointer] if found.tokens else [],
        xaxis=axis(tr("dilution.axis"), range=[0, size * 1.01], tickformat=",", showgrid=False),
        yaxis=axis(visible=False, range=[-0.4, 1.1]),
    )
    table = [["tokens_before", "fact_tokens", "prompt_tokens", "fits"], list(found)]
    return Chart(dilution_finding(found, tr), report.assumptions, data, layout, table, 190)  # type: ignore[arg-type]


def curves_chart(report: Report) -> Chart:
    tr = report.tr
    data: list[Json] = []
    for (model, (accuracy, alone)), paint, symbol in zip(
        evidence.LOST_IN_THE_MIDDLE.items(), SERIES_PAINT, ("circle", "square", "diamond"), strict=False
    ):
        data.append(
            {
                "type": "scatter",
                "mode": "lines+markers",
                "name": model,
                "x": [-4, None, *evidence.ANSWER_POSITIONS],
                "y": [alone, None, *accuracy],
                "line": {"color": paint.fill, "width": 3},
                "marker": {"symbol": symbol, "size": 11},
                "hovertemplate": "%{y}%",
            }
        )
    ticks = {
        "tickvals": [-4, *evidence.ANSWER_POSITIONS],
        "ticktext": [tr("dilution.alone"), *map(str, evidence.ANSWER_POSITIONS)],
    }
    layout = frame(
        tr.language,
        xaxis=axis(tr("dilution.place"), showgrid=False, **ticks),
        yaxis=axis(tr("dilution.accuracy"), range=[40, 90]),
    )
    table = [["model", *(f"place_{position}" for position in evidence.ANSWER_POSITIONS), "alone"]]
    table += [
        [model, *map(str, accuracy), str(alone)] for model, (accuracy, alone) in evidence.LOST_IN_THE_MIDDLE.items()
    ]
    return Chart(tr("dilution.curves"), tr("dilution.source"), data, layout, table, 300)
