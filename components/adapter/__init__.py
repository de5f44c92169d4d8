"""All that knows Streamlit's insides. `tests/browser/test_adapter.py` holds each assumption against the real thing."""
