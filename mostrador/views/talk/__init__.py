"""A talk is a list of slides: the Tour, or a speaker's moments. `web/` plays it, and `layout.py` prints it."""
