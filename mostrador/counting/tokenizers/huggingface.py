"""Hugging Face tokenizers: the listed hub names, and the operator's own `tokenizer.json` files."""

import re
from pathlib import Path

from mostrador.base.config import config
from mostrador.base.errors import InputError
from mostrador.counting.tokenizers.base import Tokenizer

HUB_NAMES = ("HuggingFaceTB/SmolLM2-135M-Instruct", "FacebookAI/xlm-roberta-base")

# A byte-level vocabulary spells printable bytes as themselves, and the others from U+0100 up.
_PRINTABLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
_BYTES = {chr(byte): byte for byte in _PRINTABLE} | {
    chr(256 + index): byte for index, byte in enumerate(b for b in range(256) if b not in _PRINTABLE)
}


def sources() -> dict[str, str]:
    """Each name on offer, and where it comes from. A file goes by its folder, never by its path."""
    listed: dict[str, str] = {name: name for name in HUB_NAMES}
    for entry in filter(None, map(str.strip, config().tokenizers.split(","))):
        path = Path(entry)
        local = path.resolve().parent.name if path.stem == "tokenizer" else path.stem
        listed[f"local/{local}" if path.suffix == ".json" else entry] = entry
    return listed


def load(name: str) -> Tokenizer:
    import tokenizers
    from huggingface_hub import hf_hub_download

    source = sources()[name]
    try:
        path = source if source.endswith(".json") else hf_hub_download(source, "tokenizer.json")
        editable = tokenizers.Tokenizer.from_file(path)
        editable.padding = editable.truncation = None
        compiled = editable.compile()
    except Exception:  # The hub's client and the Rust parser share no narrower type.
        raise InputError("error.tokenizer_load", name=name) from None
    byte_level = "ByteLevel" in repr(editable.decoder)

    def ids(text: str) -> list[int]:
        return list(compiled.encode(text, add_special_tokens=False, encode_special_tokens=True).ids)

    def token_bytes(token: int) -> bytes:
        spelling: str = compiled.id_to_token(token) or ""
        if byte_level and all(character in _BYTES for character in spelling):
            return bytes(_BYTES[character] for character in spelling)
        if re.fullmatch(r"<0x[0-9A-F]{2}>", spelling):
            return bytes.fromhex(spelling[3:5])
        return spelling.removeprefix("##").replace("▁", " ").encode()

    return Tokenizer(name, ids, token_bytes)
