"""Text cut into tokens for display, without ever splitting a character."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import regex

from mostrador.counting.tokenizers.base import Tokenizer

_LOOKAHEAD = 200


class Cut(NamedTuple):
    """Whole characters of the text as typed, and the one or more tokens that cover them."""

    text: str
    ids: tuple[int, ...]


def cut(text: str, tokenizer: Tokenizer) -> Iterator[Cut]:
    """The pieces join back to the text, and their ids to the tokenizer's own.

    >>> from mostrador.counting.tokenizers import get_tokenizer
    >>> [(piece.text, len(piece.ids)) for piece in cut("a🧁", get_tokenizer("o200k_base"))]
    [('a', 1), ('🧁', 3)]
    """
    ids = tokenizer.encode(text)
    spellings = {token: tokenizer.token_bytes(token) for token in set(ids)}
    tokens = [spellings[token] for token in ids]
    raw = text.encode()
    exact = b"".join(tokens) == raw
    starts = list(accumulate(map(len, tokens), initial=0))[:-1] if exact else _aligned(text, tokens)
    first_token = first_byte = byte = 0
    for character in regex.finditer(r"\X", text):
        byte += len(character[0].encode())
        token = bisect_right(starts, byte - 1, first_token)
        if first_token < token < len(ids) and starts[token] == byte < len(raw):
            yield Cut(raw[first_byte:byte].decode(), tuple(ids[first_token:token]))
            first_token, first_byte = token, byte
    if raw:
        yield Cut(raw[first_byte:].decode(), tuple(ids[first_token:]))


def _bare(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(c for c in letters if not c.isspace() and not unicodedata.combining(c))


def _aligned(text: str, tokens: Sequence[bytes]) -> list[int]:
    """Where each token starts, for a tokenizer that rewrites its text (spaces, case, ligatures).

    The library gives no offsets, so tokens are matched by their bare letters. One that matches
    nothing, such as <unk>, takes the text up to the next match.
    """
    bare: list[str] = []
    origins: list[int] = []
    byte = start = 0
    for character in text:
        byte += len(character.encode())
        if letters := _bare(character):
            bare.append(letters)
            origins += [start] * len(letters)  # Spaces go with the token that follows them.
            start = byte
    stream, index, starts = "".join(bare), 0, []
    origins.append(start)
    for token in tokens:
        letters = _bare(token.decode(errors="ignore"))
        found = stream.find(letters, index, index + len(letters) + _LOOKAHEAD)
        starts.append(origins[max(found, index)])
        if found >= 0:
            index = found + len(letters)
    return starts
