"""Tokens: how is my text cut, and by how much do tokenizers differ?"""

from itertools import islice

import streamlit as st

from components.kit import charts, text, token_view, widgets
from components.panels import pieces
from components.state.session import get_session
from mostrador.counting import tokenizers
from mostrador.counting.tokenizers.cutting import cut
from mostrador.scenario import Scenario
from mostrador.sharing.shown import OPENING_CHARS
from mostrador.views import token_study
from mostrador.views.charts.tokens import languages_chart, tokens_chart
from mostrador.views.names import tokenizer_name

PIECES_A_PAGE = 600
session = get_session()
report, tr = session.report, session.tr
studied = token_study.studied_text(report)


def study(new: str) -> None:
    # A text that is too long, or that cannot be cut, is refused now. Once in the view, it would break every redraw.
    report.results.count(Scenario(system=new).within_limits().system)
    session.change(text=new)


def use_conversation() -> None:
    study("\n\n".join(message.text for chat in session.scenario.all_chats for message in chat.messages))


def compare(names: list[str]) -> None:
    for name in names:
        tokenizers.get_tokenizer(name)  # One that cannot be loaded is refused, and the others stay.
    session.change(compare=names)


def side_by_side() -> None:
    widgets.viewing(widgets.toggle, "whitespace", tr("tokens.whitespace"))
    measures = token_study.measures(report)
    page = widgets.page_of(max(measure.tokens for measure in measures), PIECES_A_PAGE, "pieces-page")
    for first in range(0, len(measures), 3):
        for column, measure in zip(
            st.columns(min(len(measures), 3), gap="medium"), measures[first : first + 3], strict=False
        ):
            tokenizer = tokenizers.get_tokenizer(measure.tokenizer)
            cuts = list(islice(cut(studied, tokenizer), page.start, page.stop))
            loss = report.results.replay_under(report.settings.but(tokenizer=measure.tokenizer)).first_loss
            first_loss = tr("tokens.first_loss" if loss else "tokens.no_loss", turn=loss or 0)
            with column:
                text.show(
                    text.tag("strong", tokenizer_name(measure.tokenizer, tr)),
                    text.small(tr("tokens.count", n=measure.tokens, ratio=measure.per_word)),
                    token_view.colored(cuts, tokenizer, whitespace=report.view.whitespace),
                    text.small(first_loss if report.results.turn_count else ""),
                )
    text.note(tr("tokens.hover"))


def languages() -> None:
    chart = languages_chart(report)
    charts.show("languages", chart)
    text.note(chart.note)
    with widgets.expander(tr("tokens.passages")):
        text.show(
            *(pieces.card("history", tr(f"sample.{name}"), sample) for name, sample in token_study.samples().items())
        )


def how_many_pages() -> None:
    held = token_study.pages(report)
    named = {"fewest_in": tr(f"sample.{held.fewest_in}"), "most_in": tr(f"sample.{held.most_in}")}
    text.finding(tr("tokens.pages", **held._asdict() | named, window=report.settings.window))
    if held.own:
        text.say(tr("tokens.own_pages", n=held.own))
    text.note(tr("tokens.page_size", tokenizer=tokenizer_name(report.settings.tokenizer, tr), n=token_study.PAGE_CHARS))


with st.container(key="chart-first"):
    inputs, chart = st.columns(2, gap="large")
with inputs:
    widgets.text_box(tr("tokens.text"), "studied", studied, study, height=130)
    if not report.view.text and len(studied) == OPENING_CHARS:
        text.note(tr("tokens.only_start", n=len(studied)))
    with st.container(horizontal=True):
        widgets.button(tr("tokens.cut"), "cut", type="primary")  # Leaving the box is what sends its text.
        widgets.button(
            tr("tokens.use_chat"),
            "use-chat",
            use_conversation,
        )
    widgets.choices(
        tr("tokens.compare"),
        "compare",
        report.view.compare,
        {name: tokenizer_name(name, tr) for name in tokenizers.available()},
        compare,
        select_all=False,
        max_selections=6,
        wrap=True,
        placeholder=tr("setting.search"),
    )
with chart:
    charts.show("tokens", tokens_chart(report))
panels = {
    "tokens.tab_pieces": side_by_side,
    "tokens.tab_languages": languages,
    "tokens.tab_pages": how_many_pages,
}
for tab in widgets.tabs("tokens-tabs", list(panels)):
    panels[tab]()
if extras := tokenizers.missing_extras():
    text.how_to(tr("tokens.extras", extras=",".join(extras)))
