"""English and Spanish by rule: words, sentences, and what kind of thing a sentence says."""
