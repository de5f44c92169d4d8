"""OpenAI's four encodings, from the vocabulary tables that ship with this package."""

import binascii
import gzip
import hashlib
import tomllib
from importlib.resources import files

import tiktoken

from mostrador.base.errors import InputError
from mostrador.counting.tokenizers.base import Tokenizer

NAMES = ("o200k_base", "cl100k_base", "p50k_base", "r50k_base")
_FOLDER = files(__package__) / "vocabularies"
_SAFE_CHARS = 100_000


def read_table(name: str, sha256: str) -> dict[bytes, int]:
    """Each token's bytes and its id. tiktoken would download this table; we bundle it, and check our copy."""
    table = gzip.decompress((_FOLDER / f"{name}.tiktoken.gz").read_bytes())
    if hashlib.sha256(table).hexdigest() != sha256:
        raise InputError("error.vocabulary", name=name)
    fields = table.split()
    return dict(zip(map(binascii.a2b_base64, fields[::2]), map(int, fields[1::2]), strict=True))


def encoding(name: str) -> tiktoken.Encoding:
    about = tomllib.loads((_FOLDER / "encodings.toml").read_text(encoding="utf-8"))[name]
    ranks = read_table(name, about["sha256"])
    # A pasted special token is ordinary text, so this one is never used. With none, tiktoken takes twice as long.
    special = {"<|endoftext|>": max(ranks.values()) + 1}
    return tiktoken.Encoding(name, pat_str=about["pattern"], mergeable_ranks=ranks, special_tokens=special)


def load(name: str) -> Tokenizer:
    loaded = encoding(name)

    def ids(text: str) -> list[int]:
        # `encode_ordinary` is quicker, but on a huge run of spaces it panics where `encode` raises.
        if len(text) < _SAFE_CHARS:
            return loaded.encode_ordinary(text)
        return loaded.encode(text, disallowed_special=())

    return Tokenizer(name, ids, loaded.decode_single_token_bytes)
