"""Streamlit widgets and panels. They read the desk, call the engine, and draw."""
