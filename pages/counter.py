"""Counter: what fits, for my text and my strategy, beside the three products?"""

import streamlit as st

from components import charts, editor, frame, frameworks, pieces, text, turns
from components.desk import get_desk
from mostrador.examples import example
from mostrador.findings import counter
from mostrador.products import OWN
from mostrador.scene import Scene

desk = get_desk()
words = desk.words
with st.container(key="chart-first"):
    inputs, chart = st.columns([9, 16], gap="large")
below = st.container()


def draw(scene: Scene) -> None:
    with st.container(gap=None):
        jump = text.tag("p", text.tag("a", words("counter.jump"), href="#paste"), "m-phone")
        st.html(jump + text.headline(counter.counter_finding(scene)) + text.small(words("counter.explainer")))
        charts.counter_bar("bar-own", scene, OWN, 66)
        st.html(charts.legend(scene, [OWN]) + text.small(counter.reply_note(scene)))
    frameworks.details(scene, OWN)
    with st.container(gap=None):
        title = text.headline(counter.products_finding(scene))
        for place, product in enumerate(scene.columns):
            st.html(title * (place == 0) + charts.heading(scene, product))
            charts.counter_bar(f"bar-{place}", scene, product, 40)
    charts.shrink_offer(scene)
    turns.slider()
    charts.zoom_switch(scene)
    st.page_link(frame.page_file("why"), label=words("counter.why"), icon=":material/troubleshoot:")
    text.note(*counter.caveats(scene), words("note.stand_ins"))
    on, off = below.columns(2, gap="large")
    with on:
        pieces.request(scene, OWN, text.headline(words("counter.on")))
    with off:
        pieces.left_off(scene, OWN, text.headline(words("counter.off")))


with chart:
    if desk.comparison.turn_count:
        turns.follow(draw)
    else:
        st.info(
            words("counter.ask_document" if desk.scenario.documents else "counter.empty"),
            icon=":material/content_paste:",
        )
with inputs:
    origin = desk.snapshot.origin
    lesson = text.small(example(origin[0], desk.language).lesson, words("counter.invitation")) if origin else ""
    st.html(text.tag("div", lesson, id="paste"))
    editor.show()
