"""Three products: what does each one send, turn by turn?"""

import streamlit as st

from components import charts, columns, live, text, turns, widgets
from mostrador.findings import counter
from mostrador.scene import Scene


def draw(scene: Scene) -> None:
    text.finding(counter.products_finding(scene))
    charts.shrink_offer(scene)
    for place, column in enumerate(st.columns(len(scene.columns), gap="medium")):
        with column:
            columns.overview(scene, place)
    st.html(columns.legend(scene))
    turns.slider()
    charts.zoom_switch(scene)
    columns.reset(scene)
    for tab in widgets.tabs("products", ("products.sent", "products.kept", "products.answers", "products.ranking")):
        if tab == "products.answers":
            live.answers(scene)
        elif tab == "products.ranking":
            columns.ranking(scene)
        else:
            for place, column in enumerate(st.columns(len(scene.columns), gap="medium")):
                with column:
                    (columns.request if tab == "products.sent" else columns.kept)(scene, place)
    text.note(*counter.caveats(scene, scene.columns[0]), scene.words("note.stand_ins"))


turns.follow(draw)
