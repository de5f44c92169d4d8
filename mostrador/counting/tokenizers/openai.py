"""OpenAI's four encodings, from the vocabulary tables that ship with this package."""

import binascii
import gzip
import hashlib
from importlib.resources import files
from types import FunctionType

import tiktoken
from tiktoken_ext import openai_public

from mostrador.base.errors import InputError
from mostrador.counting.tokenizers.base import Tokenizer

NAMES = ("o200k_base", "cl100k_base", "p50k_base", "r50k_base")
_SAFE_CHARS = 100_000


def read_table(url: str, expected_hash: str) -> dict[bytes, int]:
    """Stands in for tiktoken's download, and holds our copy to the same SHA-256."""
    name = url.rpartition("/")[2]
    table = gzip.decompress((files(__package__) / "vocabularies" / f"{name}.gz").read_bytes())
    if hashlib.sha256(table).hexdigest() != expected_hash:
        raise InputError("error.vocabulary", name=name)
    fields = table.split()
    return dict(zip(map(binascii.a2b_base64, fields[::2]), map(int, fields[1::2]), strict=True))


def encoding(name: str) -> tiktoken.Encoding:
    # tiktoken's own constructor supplies the pattern, the special tokens and the hash. It runs with
    # its download swapped in a copy of its globals, so other users of tiktoken see no change.
    constructor = openai_public.ENCODING_CONSTRUCTORS[name]
    offline = FunctionType(constructor.__code__, {**constructor.__globals__, "load_tiktoken_bpe": read_table})
    return tiktoken.Encoding(**offline())


def load(name: str) -> Tokenizer:
    loaded = encoding(name)

    def ids(text: str) -> list[int]:
        # `encode_ordinary` is quicker, but on a huge run of spaces it panics where `encode` raises.
        if len(text) < _SAFE_CHARS:
            return loaded.encode_ordinary(text)
        return loaded.encode(text, disallowed_special=())

    return Tokenizer(name, ids, loaded.decode_single_token_bytes)
