"""Tokenizers and strategies, named for people, with the id second."""

from mostrador.base.translation import Translator
from mostrador.strategies import framework_of


def tokenizer_name(tokenizer: str, tr: Translator) -> str:
    name = tr.get(f"tokenizer_name.{tokenizer}", "")
    return f"{name} · {tokenizer}" if name else tokenizer


def strategy_title(strategy: str, tr: Translator) -> str:
    framework = framework_of(strategy)
    name = framework.title if framework else tr.get(f"strategy_title.{strategy}", "")
    return f"{name} · {strategy}" if name else strategy
