"""Tokenizers side by side: on one text, and across languages."""

from mostrador.analysis import evidence
from mostrador.views.charts.chart import Chart, axis, bar, frame, label, styled
from mostrador.views.names import tokenizer_name
from mostrador.views.paint import ALARM, SERIES_PAINT
from mostrador.views.report import Report
from mostrador.views.stills.drawing import Run
from mostrador.views.token_study import compared, measures, sample_counts, samples, studied_text


def tokens_chart(report: Report) -> Chart:
    tr, found = report.tr, measures(report)
    counts = [measure.tokens for measure in found]
    data, names = [], []
    for row, (m, paint) in enumerate(zip(found, SERIES_PAINT * 2, strict=False)):
        name = tokenizer_name(m.tokenizer.rpartition("/")[2], tr)
        data.append(
            bar(name, paint, orientation="h", y=[row], x=[m.tokens], width=0.45, showlegend=False, hoverinfo="skip")
        )
        # Above its bar, since a name beside it would leave a phone no room for the bar.
        words = styled(Run(f"{name}: "), Run(tr("word.tokens", n=m.tokens), bold=True))
        names.append(label(words, 0, row - 0.225, xanchor="left", yanchor="bottom"))
    layout = frame(
        tr.language,
        barmode="overlay",
        annotations=names,
        xaxis=axis(visible=False, range=[0, max(*counts, 1)]),
        yaxis=axis(visible=False, range=[len(found) - 0.7, -0.7]),
    )
    key = "tokens.finding" if min(counts) < max(counts) else "tokens.finding_same"
    title = tr(key, words=len(studied_text(report).split()), low=min(counts), high=max(counts))
    table = [
        ["tokenizer", "tokens", "tokens_per_word"],
        *([m.tokenizer, m.tokens, round(m.per_word, 3)] for m in found),
    ]
    return Chart(title, tr("tokens.no_framing"), data, layout, table, 20 + 56 * len(found))  # type: ignore[arg-type]


def languages_chart(report: Report) -> Chart:
    tr, names, tokenizers = report.tr, list(samples()), compared(report)
    data, table, ratios = (
        [],
        list[list[object]]([["sample", "tokenizer", "tokens", "relative_to_english", "published"]]),
        [],
    )
    published_at, published = [], []
    width = 0.8 / len(tokenizers)
    for number, (tokenizer, paint) in enumerate(zip(tokenizers, SERIES_PAINT * 2, strict=False)):
        counts, cited = sample_counts(tokenizer), evidence.LANGUAGE_RATIOS.get(tokenizer, {})
        own = [counts[name] / counts["en"] for name in names]
        xs = [index - 0.4 + width * (number + 0.5) for index in range(len(names))]
        named = tokenizer_name(tokenizer, tr)
        data.append(bar(named, paint, x=xs, y=own, width=width, hovertemplate="×%{y:.2f}"))
        published_at += [x for x, name in zip(xs, names, strict=True) if name in cited]
        published += [cited[name] for name in names if name in cited]
        table += [
            [name, tokenizer, counts[name], round(ratio, 2), cited.get(name, "")]
            for name, ratio in zip(names, own, strict=True)
        ]
        ratios += [(ratio, name, tokenizer) for name, ratio in zip(names, own, strict=True) if len(name) == 2]
    data.append(
        {
            "type": "scatter",
            "mode": "markers",
            "name": tr("tokens.published"),
            "x": published_at,
            "y": published,
            "hovertemplate": "×%{y:.2f}",
            "marker": {"symbol": "diamond", "size": 9, "color": ALARM, "line": {"color": "#ffffff", "width": 1}},
        }
    )
    ticks = {"tickvals": list(range(len(names))), "ticktext": [tr(f"sample.{name}") for name in names]}
    layout = frame(
        tr.language,
        barmode="overlay",
        xaxis=axis(showgrid=False, **ticks),
        yaxis=axis(tr("tokens.relative"), tickprefix="×"),
    )
    ratio, name, tokenizer = max(ratios)
    title = tr("tokens.languages", ratio=ratio, language=tr(f"sample.{name}"), tokenizer=tokenizer_name(tokenizer, tr))
    return Chart(title, tr("tokens.source"), data, layout, table, 380)
