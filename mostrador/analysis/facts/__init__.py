"""Following a fact: where it was said, its state at each turn, why it was lost and what brings it back."""
