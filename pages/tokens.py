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
studied, measures = token_study.studied_text(report), token_study.measures(report)
own = next(measure for measure in measures if measure.tokenizer == report.settings.tokenizer)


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


def pieces_of(name: str) -> str:
    tokenizer = tokenizers.get_tokenizer(name)
    cuts = list(islice(cut(studied, tokenizer), page.start, page.stop))
    return token_view.colored(cuts, tokenizer, whitespace=report.view.whitespace)


def first_loss(name: str) -> str:
    loss = report.results.replay_under(report.settings.but(tokenizer=name)).first_loss
    values = {"turn": loss or 0, "window": report.settings.window}
    return tr("tokens.first_loss" if loss else "tokens.no_loss", **values) if report.results.turn_count else ""


def side_by_side() -> None:
    chart, picker = st.columns(2, gap="large")
    with chart:
        charts.show("tokens", tokens_chart(report))
    with picker:
        names = {name: tokenizer_name(name, tr) for name in tokenizers.available()}
        options = {"select_all": False, "max_selections": 6, "wrap": True, "placeholder": tr("setting.search")}
        widgets.choices(tr("tokens.compare"), "compare", report.view.compare, names, compare, **options)
    others = [measure for measure in measures if measure is not own]
    for first in range(0, len(others), 2):
        for column, measure in zip(st.columns(2, gap="large"), others[first : first + 2], strict=False):
            with column:
                text.show(
                    text.tag("strong", tokenizer_name(measure.tokenizer, tr)),
                    text.small(tr("tokens.count", n=measure.tokens, ratio=measure.per_word)),
                    pieces_of(measure.tokenizer),
                    text.small(first_loss(measure.tokenizer)),
                )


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


text.title(tr("tokens.headline", words=len(studied.split()), n=own.tokens))
text.say(tr("tokens.about", tokenizer=tokenizer_name(own.tokenizer, tr)))
lead = st.container(key="lead-pieces")
page = widgets.page_of(max(measure.tokens for measure in measures), PIECES_A_PAGE, "pieces-page")
with lead:
    is_the_chat = not report.view.text and studied != tr("tokens.sample")
    whose = tr("tokens.only_start" if len(studied) == OPENING_CHARS else "tokens.whole_chat", n=len(studied))
    text.show(pieces_of(own.tokenizer), text.small(whose if is_the_chat else "", tr("tokens.hover")))
widgets.text_box(tr("tokens.text"), "studied", studied, study, height=100)
with st.container(horizontal=True, vertical_alignment="center"):
    widgets.button(tr("tokens.cut"), "cut", type="primary")  # Leaving the box is what sends its text.
    widgets.button(tr("tokens.use_chat"), "use-chat", use_conversation)
    widgets.viewing(widgets.toggle, "whitespace", tr("tokens.whitespace"))
panels = {
    "tokens.tab_pieces": side_by_side,
    "tokens.tab_languages": languages,
    "tokens.tab_pages": how_many_pages,
}
for tab in widgets.tabs("tokens-tabs", list(panels)):
    panels[tab]()
if extras := tokenizers.missing_extras():
    text.how_to(tr("tokens.extras", extras=",".join(extras)))
