"""A step of the tour, on its page or in the presenter view."""

from html import escape

import streamlit as st

from components.kit import charts, text, token_view
from components.state.session import get_session
from mostrador.counting.tokenizers.cutting import cut
from mostrador.scenario import View
from mostrador.views import tour
from mostrador.views.charts import CHARTS
from mostrador.views.token_study import studied_text


def current(view: View) -> tour.Step:
    key = (view.step, view.choice, view.lang or "en")
    return get_session().cached("step", key, lambda: tour.step(*key))


def moved(view: View, *, along: int = 0, within: int = 0) -> dict[str, int]:
    """The view's fields after a move along the steps, or among this step's choices."""
    last = len(tour.steps())
    if along:
        return {"step": min(max(min(view.step, last) + along, 1), last), "choice": 0}
    return {"choice": (view.choice + within) % len(current(view).choices)}


def story(step: tour.Step) -> None:
    st.html(text.headline(step.title) + text.tag("p", escape(step.text), "m-text"))


def picture(step: tour.Step, *, height: int, size: int = 14) -> None:
    report, chart = step.report, CHARTS[step.chart](step.report)
    if step.chart == "tokens":
        tokenizer = report.tokenizer
        st.html(token_view.colored(list(cut(studied_text(report), tokenizer)), tokenizer))
    if step.chart in ("tokens", "dilution"):
        height = height * 2 // 3
    charts.whole("step", report, chart, height=height, size=size, verdicts=step.verdicts)
