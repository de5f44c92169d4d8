"""Each format has its own file. `detector.py` lists them."""
