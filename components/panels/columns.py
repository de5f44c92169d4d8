"""A product's column on the Three products page."""

import json
from functools import partial

from components.kit import charts, text, widgets
from components.kit.text import tag
from components.panels import frameworks, pieces, setups, store, summary
from components.state.session import get_session
from mostrador.engine.products import THREE
from mostrador.language.text import shorten
from mostrador.live import asking
from mostrador.scenario import Settings
from mostrador.scenario.examples import example
from mostrador.strategies import STRATEGIES, framework_of
from mostrador.strategies.frameworks import options_of
from mostrador.views.charts.timeline import timeline_chart
from mostrador.views.findings import counter
from mostrador.views.names import strategy_title
from mostrador.views.report import Report

_MOST_SHOWN_CHARS = 100_000


def pickers(report: Report) -> None:
    with widgets.popover(report.tr("products.swap"), icon=":material/swap_horiz:", type="tertiary"):
        for index in range(len(report.columns)):
            _picker(report, index)


def _picker(report: Report, index: int) -> None:
    session, product, tr = get_session(), report.columns[index], report.tr
    bare = [name for name in STRATEGIES if name not in ("truncate", "summarize")]  # Those two are the first products.
    names = {name: report.name(name) for name in (*THREE, product)} | {setups.NEW: tr("setup.own")}
    names |= {name: strategy_title(name, tr) for name in bare}
    if product in report.settings.setups and list(names.values()).count(names[product]) > 1:
        names[product] += f" ({index + 1})"  # A list reports the label that was chosen.
    swap = partial(setups.put_in_column, session, index)
    widgets.choice(tr("products.column", n=index + 1), f"column-{index}", product, names, swap)


def differences(report: Report, index: int) -> None:
    product = report.columns[index]
    text.show(tag("strong", report.name(product)) + text.small(counter.product_habit(report, product)))
    _reply(report, product)
    if product in report.settings.setups:
        setups.editor(product, str(index))
    frameworks.details(report, product, str(index))
    pieces.added_and_cut(report, product)


def _reply(report: Report, product: str) -> None:
    """A real model's, or else the one written for an example's last question."""
    tr, is_last = report.tr, report.turn == report.results.turn_count
    if answer := asking.saved_answer(report.scenario, report.replay(product), report.turn):
        text.show(pieces.card("reply", tr("products.real_reply", model=answer.model), shorten(answer.text, 600)))
    elif is_last and (written := counter.written_reply(report, product)):
        text.show(pieces.card("reply", tr("products.written_reply"), written[1]))


def timeline(report: Report, index: int) -> None:
    product = report.columns[index]
    chart = timeline_chart(report, product)
    text.show(tag("strong", chart.title))
    charts.plot(f"turns-{index}", chart.data, chart.layout, chart.height, chart.title)


def _reset() -> None:
    """The columns' options go with them. Those of the example, and of the user's own strategy, stay."""
    session = get_session()
    settings, origin = session.scenario.settings, session.snapshot.origin
    given = example(*origin).scenario.settings.options if origin else {}
    framework = framework_of(settings.strategy)
    own = {
        f"{settings.strategy}.{name}": value
        for name, value in options_of(settings).items()
        if framework and name in framework.options and given.get(name) != value
    }
    session.change(columns=Settings().columns, options=given | own, setups={})


def reset(report: Report) -> None:
    if report.columns != Settings().columns:
        widgets.button(
            report.tr("word.reset"),
            "reset",
            _reset,
            icon=":material/restart_alt:",
        )


def request(report: Report, index: int) -> None:
    tr, product = report.tr, report.columns[index]
    label = tr("products.exact", product=report.name(product), n=report.record(product).prompt_tokens)
    panel = widgets.popover(label, f"json-{index}", icon=":material/data_object:", width="stretch")
    if panel.open:
        body = json.dumps(report.replay(product).request(report.turn), ensure_ascii=False, indent=2)
        with panel:
            if len(body) <= _MOST_SHOWN_CHARS:
                text.code(body, "json", height=380)
            widgets.download(tr("products.download"), f"request-{index}", lambda: body, "request.json")
    pieces.request(report, product)


def kept(report: Report, index: int) -> None:
    product = report.columns[index]
    replay, summarizes = report.replay(product), report.record(product).rule == "folded"
    text.show(tag("strong", report.name(product)))
    if summarizes:
        summary.show(report, product, index)
    if replay.settings.memory:
        store.cards(report, product)
    elif not summarizes:
        text.note(report.tr("products.keeps_nothing"))
