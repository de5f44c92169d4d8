"""What every family of tokenizers offers."""

from collections.abc import Callable
from dataclasses import dataclass

from mostrador.base.errors import InputError


@dataclass(frozen=True, eq=False)
class Tokenizer:
    name: str
    ids: Callable[[str], list[int]]  # Special tokens such as <|endoftext|> are plain text.
    token_bytes: Callable[[int], bytes]

    def encode(self, text: str) -> list[int]:
        try:
            return self.ids(text)
        except ValueError:  # The splitting pattern gives up on a run of about a million characters.
            raise InputError("error.unsplittable") from None

    def count(self, text: str) -> int:
        return len(self.encode(text))

    def tail(self, text: str, tokens: int) -> str:
        """The end of the text, in whole characters and at most this many tokens."""
        ids = self.encode(text)
        size = sum(len(self.token_bytes(token)) for token in ids[max(len(ids) - tokens, 0) :])
        raw = text.encode()
        tail = raw[max(len(raw) - size, 0) :].decode(errors="ignore")
        while tail and self.count(tail) > tokens:
            tail = tail[1:]
        return tail
