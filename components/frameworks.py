"""What a real framework's strategy says about itself, and its faults at this turn."""

import streamlit as st

from components import text
from mostrador.scene import Scene


def details(scene: Scene, product: str) -> None:
    words, replay = scene.words, scene.comparison.replay(product)
    framework = replay.strategy.framework
    if not framework:
        return
    if faults := replay.faults(scene.record(product)):
        st.warning(" ".join(words(f"fault.{fault}") for fault in faults), icon=":material/warning:")
    text.note(f"{framework.title}.", words(f"fidelity.{framework.fidelity}", version=framework.version))
    if framework.snippet:
        with st.expander(words("products.configuration"), type="compact"):
            st.code(framework.snippet(replay.settings), language="python", wrap_lines=True)
