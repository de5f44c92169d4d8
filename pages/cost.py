"""Cost: what does the conversation cost, and what does a cache change?"""

from functools import partial

import streamlit as st

from components.kit import charts, picture, table, text, widgets
from components.state.session import get_session
from mostrador.analysis.billing import bill, cache, models
from mostrador.engine.products import OWN
from mostrador.views.charts.cost import billed_chart, cost_chart
from mostrador.views.findings import cost, notes, run
from mostrador.views.report import Report

TURNS_A_PAGE = 100
TABS = ("cost.tab_turns", "cost.tab_numbers", "cost.tab_prices")
MONEY = ("with_cache", "without_cache")
session = get_session()
tr = session.tr


def switches(report: Report) -> None:
    widgets.setting(widgets.toggle, "cache", tr("cost.cache"))
    widgets.setting(widgets.toggle, "large_steps", tr("cost.large_steps"), help=tr("cost.large_steps_help"))
    widgets.toggle(
        tr("cost.before_history"),
        "placement",
        report.settings.placement == "history",
        lambda first: session.change(placement="history" if first else "question"),
        help=tr("cost.before_history_help"),
    )


def numbers(report: Report) -> None:
    def row(first: str, name: object, charge: bill.Charge) -> dict[str, object]:
        cells = {
            tr(f"bill.{field}"): cost.money(n, tr) if field in MONEY else n
            for field, n in charge._asdict().items()
            if field not in MONEY or bill.has_prices(report.settings)
        }
        return {tr(first): name} | cells

    totals = [
        row("word.product", report.name(p), bill.total(report.results.charges(p))) for p in report.distinct_products
    ]
    table.show(tr("chart_name.cost"), totals)
    text.show(text.tag("strong", f"{tr('cost.tab_turns')}: {report.name(report.product)}"))
    charges = report.results.charges(report.product)
    turns_shown = list(enumerate(charges, 1))[widgets.page_of(len(charges), TURNS_A_PAGE, "bill-page")]
    each_turn = [row("word.turn", tr("word.turn_n", n=turn), charge) for turn, charge in turns_shown]
    table.show(tr("chart_name.billed"), each_turn)


def set_price(name: str, price: float) -> None:
    session.change(price_edits=dict([*session.scenario.settings.price_edits.items(), (name, price)]))


def prices(report: Report) -> None:
    for column, (name, price) in zip(st.columns(4), bill.prices_for(report.settings), strict=True):
        with column:
            widgets.number(
                tr(f"price.{name}"),
                f"price-{name}",
                price,
                partial(set_price, name),
                min_value=0.0,
                max_value=1e6,
                format="%.3f",
                step=0.05,
            )
    text.note(tr("cost.per_million"))
    if not report.results.logged_bill(report.product):
        cache_rules(report)
    widgets.button(
        tr("word.reset"),
        "reset-prices",
        lambda: session.change(settings=models.with_listed_prices(session.scenario.settings)),
    )


def cache_rules(report: Report) -> None:
    settings, rules = report.settings, cache.rules_for(report.settings)
    vendor, minimum, minutes, pause = st.columns(4)
    with vendor:
        kinds = {name: tr(f"rules.{name}") for name in cache.RULES}
        widgets.choice(
            tr("cost.rules"), "rules", cache.rules_name(settings), kinds, lambda name: session.change(cache_rules=name)
        )
    with minimum:
        widgets.tokens(
            tr("cost.minimum"),
            "minimum",
            rules.minimum,
            lambda n: session.change(cache_minimum=n),
            step=512,
        )
    with minutes:
        widgets.tokens(
            tr("cost.minutes"),
            "minutes",
            rules.minutes,
            lambda n: session.change(cache_minutes=n),
        )
    with pause:
        widgets.setting(widgets.tokens, "pause", tr("cost.pause"))
    text.note(tr("cost.rules_date", date=cache.RULES_DATE))


def turn_by_turn(report: Report) -> None:
    by_turn, in_place = st.columns(2, gap="large")
    with by_turn:
        charts.show("billed", billed_chart(report))
    with in_place:
        text.finding(cost.cached_finding(report))
        picture.show(report, lead=report.product, cached=True)


def draw_run(report: Report) -> None:
    """A log was billed once, so there is nothing to switch."""
    charts.show("cost", cost_chart(report))
    text.note(*run.on_the_run(report))
    for tab in widgets.tabs("cost-tabs", TABS):
        if tab == "cost.tab_turns":
            turn_by_turn(report)
        elif tab == "cost.tab_prices":
            prices(report)
        elif logged := report.results.logged_bill(OWN):
            rows = [
                {
                    tr("run.model"): line.model,
                    tr("run.billed_as"): tr(f"billed.{line.kind}"),
                    tr("run.amount"): line.amount,
                    tr("run.dollars"): "?" if line.model in logged.unpriced else cost.money(line.dollars, tr),
                }
                for line in logged.lines
            ]
            table.show(tr("chart_name.cost"), rows)
        else:
            numbers(report)


def draw(report: Report) -> None:
    chart, controls = st.columns([5, 2], gap="large")
    with chart:
        charts.show("cost", cost_chart(report))
        if bill.total(report.results.charges(report.product)).sent:
            text.note(cost.cost_finding(report), f"{cost.price_note(report.settings, report.tr)}.")
    with controls:
        switches(report)
    widgets.product_picker(tr("word.product"))
    for tab in widgets.tabs("cost-tabs", TABS):
        if tab == "cost.tab_turns":
            turn_by_turn(report)
        else:
            (numbers if tab == "cost.tab_numbers" else prices)(report)
    text.note(
        tr("cost.unanswered"), *notes.on_the_limit(report.settings), *notes.on_the_counter(report, report.product)
    )


shown = session.replayed()
if shown.timeline.is_log:
    draw_run(shown.but(product=OWN))
else:
    draw(shown)
