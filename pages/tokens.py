"""Tokens: how is my text cut, and by how much do tokenizers differ?"""

from html import escape
from itertools import islice

import streamlit as st

from components import charts, pieces, text, token_view, widgets
from components.desk import get_desk
from mostrador import token_study, tokenizers
from mostrador.charts.tokens import languages_chart, tokens_chart
from mostrador.scenario import Scenario
from mostrador.tokenizers.cutting import cut

PIECES_A_PAGE = 600
desk = get_desk()
scene, words = desk.scene, desk.words
studied = token_study.studied_text(scene)


def study(new: str) -> None:
    scene.comparison.pantry.framing.tokenizer.count(
        Scenario(system=new).within_limits().system
    )  # Refuse it here, or never.
    desk.look(text=new)


def use_conversation() -> None:
    study("\n\n".join(message.text for chat in desk.scenario.all_chats for message in chat.messages))


def compare(names: list[str]) -> None:
    for name in names:
        tokenizers.get_tokenizer(name)  # One that cannot be loaded is refused, and the others stay.
    desk.look(compare=names)


def side_by_side() -> None:
    widgets.viewing(st.toggle, "whitespace", words("tokens.whitespace"))
    measures = token_study.measures(scene)
    pages = -(-max(measure.tokens for measure in measures) // PIECES_A_PAGE)
    page = st.number_input(f"{words('word.page')} (1–{pages})", 1, pages, width=160) if pages > 1 else 1
    for first in range(0, len(measures), 3):
        for column, measure in zip(
            st.columns(min(len(measures), 3), gap="medium"), measures[first : first + 3], strict=False
        ):
            tokenizer, other = (
                tokenizers.get_tokenizer(measure.tokenizer),
                scene.comparison.under(measure.tokenizer),
            )
            cuts = list(islice(cut(studied, tokenizer), (page - 1) * PIECES_A_PAGE, page * PIECES_A_PAGE))
            loss = other.replay().first_loss
            column.html(
                text.tag("strong", escape(measure.tokenizer))
                + text.small(words("tokens.count", n=measure.tokens, ratio=measure.per_word))
                + token_view.colored(cuts, tokenizer, whitespace=scene.view.whitespace)
                + text.small(
                    words("tokens.first_loss" if loss else "tokens.no_loss", turn=loss or 0) if other.turn_count else ""
                )
            )
    text.note(words("tokens.hover"))


def languages() -> None:
    chart = languages_chart(scene)
    charts.show("languages", chart)
    text.note(chart.note)
    with st.expander(words("tokens.passages"), type="compact"):
        st.html(
            "".join(
                pieces.card("history", words(f"sample.{name}"), escape(sample))
                for name, sample in token_study.samples().items()
            )
        )


def how_many_pages() -> None:
    held = token_study.pages(scene)
    named = {"fewest_in": words(f"sample.{held.fewest_in}"), "most_in": words(f"sample.{held.most_in}")}
    text.finding(words("tokens.pages", **held._asdict() | named, window=scene.settings.window))
    if held.own:
        text.say(words("tokens.own_pages", n=held.own))
    text.note(words("tokens.page_size", tokenizer=scene.settings.tokenizer, n=token_study.PAGE_CHARS))


with st.container(key="chart-first"):
    inputs, chart = st.columns(2, gap="large")
with inputs:
    widgets.bound(st.text_area, words("tokens.text"), "studied", studied, study, height=130)
    with st.container(horizontal=True):
        st.button(words("tokens.cut"), type="primary")  # Leaving the box is what sends its text.
        widgets.button(
            words("tokens.use_chat"),
            "use-chat",
            use_conversation,
        )
    widgets.bound(
        st.multiselect,
        words("tokens.compare"),
        "compare",
        list(scene.view.compare),
        compare,
        options=tokenizers.available(),
        max_selections=6,
        placeholder=words("setting.search"),
    )
with chart:
    charts.show("tokens", tokens_chart(scene))
panels = {
    "tokens.tab_pieces": side_by_side,
    "tokens.tab_languages": languages,
    "tokens.tab_pages": how_many_pages,
}
for tab in widgets.tabs("tokens-tabs", list(panels)):
    panels[tab]()
if extras := tokenizers.missing_extras():
    st.markdown(words("tokens.extras", extras=",".join(extras)))
