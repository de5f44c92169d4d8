"""One file a format. `detector.py` lists them."""
