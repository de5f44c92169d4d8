"""The prices and the cache's rules, to edit."""

from functools import partial

import streamlit as st

from components.kit import text, widgets
from components.state.session import get_session
from mostrador.analysis.billing import bill, cache, models
from mostrador.views.report import Report


def _set_price(name: str, price: float) -> None:
    session = get_session()
    session.change(price_edits=dict([*session.scenario.settings.price_edits.items(), (name, price)]))


def show(report: Report) -> None:
    session, tr = get_session(), report.tr
    for column, (name, price) in zip(st.columns(4), bill.prices_for(report.settings), strict=True):
        with column:
            widgets.number(
                tr(f"price.{name}"),
                f"price-{name}",
                price,
                partial(_set_price, name),
                min_value=0.0,
                max_value=1e6,
                format="%.3f",
                step=0.05,
            )
    text.note(tr("cost.per_million"))
    if not report.results.logged_bill(report.product):
        _cache_rules(report)
    widgets.button(
        tr("word.reset"),
        "reset-prices",
        lambda: session.change(settings=models.with_listed_prices(session.scenario.settings)),
    )


def _cache_rules(report: Report) -> None:
    session, tr = get_session(), report.tr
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
