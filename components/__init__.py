"""The Streamlit interface. It reads a visitor's state, asks the engine for a report, and draws it."""
