"""Cost: what does the conversation cost, and what does a cache change?"""

import streamlit as st

from components.kit import charts, picture, table, text, widgets
from components.panels import prices
from components.state.session import get_session
from mostrador.analysis.billing import bill, cache
from mostrador.analysis.billing.logged import LoggedBill
from mostrador.engine.products import OWN
from mostrador.views.charts.cost import billed_chart, cost_chart
from mostrador.views.findings import cost, notes, run
from mostrador.views.report import Report

TURNS_A_PAGE = 100
TABS = ("cost.tab_total", "cost.tab_turns", "cost.tab_numbers", "cost.tab_prices")
MONEY = ("with_cache", "without_cache")
session = get_session()
tr = session.tr


def switches(report: Report) -> None:
    widgets.setting(widgets.toggle, "cache", tr("cost.cache"), help=tr("cost.cache_help"))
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
    text.note(tr("cost.unanswered"))


def turn_by_turn(report: Report) -> None:
    by_turn, in_place = st.columns(2, gap="large")
    with by_turn:
        charts.show("billed", billed_chart(report))
    with in_place:
        text.finding(cost.cached_finding(report))
        picture.show(report, lead=report.product, cached=True)


def logged_lines(logged: LoggedBill) -> None:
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


def draw(report: Report) -> None:
    chart, is_log = cost_chart(report), report.timeline.is_log
    text.title(chart.title)
    if not is_log:  # A log was billed once, so it has nothing to switch.
        with st.container(horizontal=True, vertical_alignment="center", key="cost-switches"):
            widgets.product_picker(tr("word.product"))
            switches(report)
    for tab in widgets.tabs("cost-tabs", TABS):
        if tab == "cost.tab_total":
            charts.plot("cost", chart.data, chart.layout, chart.height, chart.title)
        elif tab == "cost.tab_turns":
            turn_by_turn(report)
        elif tab == "cost.tab_prices":
            prices.show(report)
        elif is_log and (logged := report.results.logged_bill(OWN)):
            logged_lines(logged)
        else:
            numbers(report)
    if is_log:
        text.note(*run.on_the_run(report))
        return
    if bill.total(report.results.charges(report.product)).sent:
        has_no_cache = cache.rules_name(report.replay(report.product).settings) == "none"
        text.say(f"{cost.cost_finding(report)} {tr('cost.no_cache') * has_no_cache}".strip())
    text.note(
        tr("cost.simulated", window=report.window(report.product)),
        f"{cost.price_note(report.settings, tr)}.",
        *notes.on_the_limit(report.settings),
        *notes.on_the_counter(report, report.product, with_real_window=False),
    )


shown = session.replayed()
draw(shown.but(product=OWN) if shown.timeline.is_log else shown)
