"""The floor for this stack: one slider and four six-segment Plotly bars."""

import plotly.graph_objects as go
import streamlit as st

turn = st.slider("Turn", 1, 20, 20)
for bar in range(4):
    segments = [go.Bar(x=[100 + turn * (layer + bar)], y=[0], orientation="h") for layer in range(6)]
    layout = {"barmode": "stack", "height": 90, "showlegend": False, "margin": {"l": 0, "r": 0, "t": 0, "b": 0}}
    st.plotly_chart(go.Figure(segments, layout), key=f"bar-{bar}")
