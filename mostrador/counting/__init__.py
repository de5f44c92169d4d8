"""Counting tokens: the tokenizers, what a request costs beyond its text, and a chat counted once."""
