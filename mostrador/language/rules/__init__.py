"""Checking an answer against a rule about its form. `checks.py` is the table of what can be checked."""
