"""The replay, which builds each turn's request, and the record that it leaves. Start at `replay.py`."""
