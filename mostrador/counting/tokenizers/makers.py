"""Llama and Tekken, from the vocabularies inside their makers' own packages."""

from importlib import import_module
from importlib.resources import files

from mostrador.counting.tokenizers.base import Tokenizer


def load_llama(name: str) -> Tokenizer:
    llama = import_module(f"llama_models.{name}.tokenizer").Tokenizer.get_instance()
    return Tokenizer(name, lambda text: llama.encode(text, bos=False, eos=False), llama.model.decode_single_token_bytes)


def load_tekken(name: str) -> Tokenizer:
    from mistral_common.tokens.tokenizers.tekken import Tekkenizer

    tekken = Tekkenizer.from_file(str(files("mistral_common") / "data" / "tekken_240911.json"))
    return Tokenizer(name, lambda text: tekken.encode(text, bos=False, eos=False), tekken.id_to_byte_piece)
