"""Tokenizers and strategies, named for people, with the id second."""

from mostrador.base.translation import Translator
from mostrador.engine.products import strategy_name


def tokenizer_name(tokenizer: str, tr: Translator) -> str:
    name = tr.get(f"tokenizer_name.{tokenizer}", "")
    return f"{name} · {tokenizer}" if name else tokenizer


def strategy_in_words(strategy: str, tr: Translator) -> str:
    return tr.get(f"strategy_title.{strategy}", strategy_name(strategy, tr))


def strategy_title(strategy: str, tr: Translator) -> str:
    return f"{strategy_in_words(strategy, tr)} · {strategy}"
