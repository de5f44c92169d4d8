"""A step of the tour, on its page or in the presenter view."""

import streamlit as st

from components.kit import charts, picture, text, token_view
from components.kit.text import tag
from components.state.session import get_session
from mostrador.counting.tokenizers.cutting import cut
from mostrador.engine.products import OWN
from mostrador.scenario import View
from mostrador.views import tour
from mostrador.views.charts import PLOTS
from mostrador.views.paint import GONE, LAYER_PAINT, SUMMARY_PAINT, Paint
from mostrador.views.report import Report
from mostrador.views.token_study import studied_text
from mostrador.views.tour_quotes import Quote

_SQUARES = 1000  # A huge window is drawn as this many.
_PAINTS = dict[str, Paint](LAYER_PAINT.items()) | {"summary": SUMMARY_PAINT}


def current(view: View) -> tour.Step:
    key = (view.step, view.choice, view.lang or "en")
    return get_session().screen.cached("step", key, lambda: tour.step(*key))


def moved(view: View, *, along: int = 0, within: int = 0) -> dict[str, int]:
    """The view's fields after a move along the steps, or among this step's choices."""
    last = tour.last_step()
    if along:
        return {"step": min(max(min(view.step, last) + along, 0), last), "choice": 0}
    return {"choice": (view.choice + within) % len(current(view).choices)}


def story(step: tour.Step) -> None:
    text.show(text.headline(step.title) + text.tag("p", step.text, "m-text"))


def show(step: tour.Step, *, height: int, size: int = 14, large: bool = False) -> None:
    """The step's real text beside its picture. `height` and `size` are for a chart that is not a counter."""
    report, key = step.report, f"step-{step.number}"
    if not step.quotes and step.chart == "counter":
        with st.container(key="tour-chat"):
            lead = report.view.product or OWN
            picture.show(report, lead=lead, chat=True, large=large, fixed_turn=True, key=key)
        return
    with st.container(key="tour-beside"):
        words, drawing = st.columns([2, 3], gap="medium", vertical_alignment="center")
    with words:
        if step.chart == "tokens":
            text.show(
                token_view.colored(
                    list(cut(studied_text(report), report.results.counted.framing.tokenizer)),
                    report.results.counted.framing.tokenizer,
                )
            )
        else:
            text.show(tag("div", map(_card, step.quotes), "m-quotes"))
    with drawing:
        if step.chart in ("tokens", "dilution"):
            charts.whole("step", PLOTS[step.chart](report), height=height, size=size)
            return
        if report.view.zoom:
            text.show(_whole_window(report))
        three = step.chart == "products"
        picture.show(
            report,
            lead=None if three else OWN,
            rows=report.columns if three else (),
            slider=False,  # The quotes are of one turn.
            large=large,
            cached=step.chart == "cached",
            fixed_turn=True,
            key=key,
        )


def _card(quote: Quote) -> str:
    said = text.joined(quote.text)
    for number, fact in quote.marks:
        pin = tag("b", str(number), "m-quote-pin") if number else ""
        said = said.replace(text.joined(fact), pin + tag("mark", fact), 1)
    content = [tag("strong", quote.label), tag("div", said)]
    if quote.layer is None:
        return tag("div", content, "m-quote m-quote-off", style=f"--layer:{GONE}")
    return tag("div", content, "m-quote", style=f"--layer:{_PAINTS[quote.layer].fill}")


def _whole_window(report: Report) -> str:
    """In a bar to scale the request would be thinner than a pixel, so the window is folded into rows of squares."""
    window, used = report.settings.window, report.record().total
    filled = -(-used * _SQUARES // window)
    caption = report.tr("tour_quote.squares", n=window // _SQUARES, used=used)
    squares = (tag("i", "", "m-filled" * (square < filled)) for square in range(_SQUARES))
    return tag("div", [tag("div", squares, "m-squares", aria_hidden="true"), tag("div", caption)], "m-huge")
