import streamlit as st

from components.kit import widgets
from components.state import address
from mostrador.scenario.examples import OPENING


def test_only_a_new_value_counts_as_a_change(monkeypatch):
    state, heard = {"session": address.resolve({"example": OPENING}, "en"), "turn": 5}, []
    monkeypatch.setattr(st, "session_state", state)
    callback = widgets.when_changed("turn", lambda: heard.append(state["turn"]))
    for state["turn"] in (5, 6, 6, 5):  # Back to where it was drawn, before it could be drawn again.
        callback()
    del state["turn"]  # It has left the page.
    callback()
    assert heard == [6, 5]
