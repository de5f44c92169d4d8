"""English and Spanish: words, sentences, clauses, what kind of thing a clause says, and search."""
