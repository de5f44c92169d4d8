"""Cost: what does the conversation cost, and what does a cache change?"""

from functools import partial

import streamlit as st

from components import charts, text, turns, widgets
from components.desk import get_desk
from mostrador import limits
from mostrador.billing import bill, cache
from mostrador.charts.bars import cached_chart
from mostrador.charts.cost import billed_chart, cost_chart
from mostrador.findings import cost, counter
from mostrador.scene import Scene

desk = get_desk()
words = desk.words
whole_number = partial(st.number_input, min_value=0, max_value=limits.MAX_WINDOW)


def switches(scene: Scene) -> None:
    widgets.setting(st.toggle, "cache", words("cost.cache"))
    widgets.setting(st.toggle, "large_steps", words("cost.large_steps"), help=words("cost.large_steps_help"))
    widgets.bound(
        st.toggle,
        words("cost.before_history"),
        "placement",
        scene.settings.placement == "history",
        lambda first: desk.tune(placement="history" if first else "question"),
        help=words("cost.before_history_help"),
    )
    widgets.setting(whole_number, "pause", words("cost.pause"), width=200)


def numbers(scene: Scene) -> None:
    def row(first: str, name: object, charge: bill.Charge) -> dict[str, object]:
        cells = {
            words(f"bill.{field}"): cost.money(n, words) if "cache" in field.split("_") else n
            for field, n in charge._asdict().items()
        }
        return {words(first): name} | cells

    totals = [row("word.product", scene.name(p), bill.total(scene.comparison.charges(p))) for p in scene.products]
    st.dataframe(totals, hide_index=True, alt=words("chart_name.cost"))
    text.note(scene.name(scene.product))
    each_turn = [
        row("word.turn", turn, charge) for turn, charge in enumerate(scene.comparison.charges(scene.product), 1)
    ]
    st.dataframe(each_turn, hide_index=True, alt=words("chart_name.billed"))


def set_price(name: str, price: float) -> None:
    desk.tune(prices=bill.prices_for(desk.scenario.settings).but(**{name: price}))


def prices(scene: Scene) -> None:
    settings, rules = scene.settings, cache.rules_for(scene.settings)
    for column, (name, price) in zip(st.columns(4), bill.prices_for(settings), strict=True):
        with column:
            widgets.bound(
                st.number_input,
                words(f"price.{name}"),
                f"price-{name}",
                price,
                partial(set_price, name),
                min_value=0.0,
                max_value=1e6,
                format="%.3f",
                step=0.05,
            )
    text.note(words("cost.per_million"))
    vendor, minimum, minutes = st.columns(3)
    with vendor:
        widgets.bound(
            st.selectbox,
            words("cost.rules"),
            "rules",
            cache.rules_name(settings),
            lambda name: desk.tune(cache_rules=name),
            options=list(cache.RULES),
            format_func=lambda name: words(f"rules.{name}"),
        )
    with minimum:
        widgets.bound(
            whole_number,
            words("cost.minimum"),
            "minimum",
            rules.minimum,
            lambda n: desk.tune(cache_minimum=n),
            step=512,
        )
    with minutes:
        widgets.bound(
            whole_number,
            words("cost.minutes"),
            "minutes",
            rules.minutes,
            lambda n: desk.tune(cache_minutes=n),
        )
    text.note(words("cost.rules_date", date=cache.RULES_DATE))
    widgets.button(
        words("word.reset"),
        "reset-prices",
        lambda: desk.tune(prices=None, cache_rules="", cache_minimum=None, cache_minutes=None),
    )


def draw(scene: Scene) -> None:
    chart, controls = st.columns([5, 2], gap="large")
    with chart:
        charts.show("cost", cost_chart(scene))
    with controls:
        switches(scene)
    widgets.product_picker(words("word.product"), label_visibility="collapsed")
    for tab in widgets.tabs("cost-tabs", ("cost.tab_turns", "cost.tab_numbers", "cost.tab_prices")):
        if tab == "cost.tab_turns":
            by_turn, in_place = st.columns(2, gap="large")
            with by_turn:
                charts.show("billed", billed_chart(scene))
            with in_place:
                cached = cached_chart(scene)
                text.finding(cached.title)
                charts.counter_bar("cached", scene, scene.product, 70, cache=True)
                st.html(charts.legend(scene, [scene.product], cache=True))
                turns.slider()
        else:
            (numbers if tab == "cost.tab_numbers" else prices)(scene)
    text.note(f"{cost.price_note(scene)}.", words("cost.unanswered"), *counter.caveats(scene, scene.product))


turns.follow(draw)
