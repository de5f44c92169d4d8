"""What `--setup` accepts: a product, a strategy, NAME=VALUE pairs, or a scenario file."""

from argparse import Namespace
from pathlib import Path

from mostrador.analysis.billing.models import known_model
from mostrador.analysis.many import Compared
from mostrador.analysis.opening import SET_BY_A_MODEL, stated_in
from mostrador.base.errors import InputError
from mostrador.base.translation import LANGUAGES, Translator
from mostrador.cli.inputs import file_bytes, settings_from
from mostrador.counting.tokenizers import get_tokenizer
from mostrador.engine.products import THREE, product_settings
from mostrador.language.text import shorten
from mostrador.readers import open_source
from mostrador.scenario import OBSERVED, Settings
from mostrador.strategies import STRATEGIES

_TEXTS = ("name", "model", "tokenizer", "strategy")
_SWITCHES = ("memory", "retrieval", "carry_reasoning", "large_steps", "cache")
_SHARES = ("memory_share", "retrieval_share", "summary_share")
_NUMBERS = ("window", "reply", "reasoning", "passages", "passage_tokens", "memory_tokens", "summary_tokens", *_SHARES)
_ANSWERS = {"on": True, "true": True, "yes": True, "1": True, "off": False, "false": False, "no": False, "0": False}
_PRODUCTS = {Translator(lang)(f"product.{key}").lower(): key for key in THREE for lang in LANGUAGES}


def setups_from(options: Namespace, start: Settings) -> list[tuple[str, Compared]]:
    """Each setup with its name. What it says itself comes first, then the common options, then `start`."""
    if options.setup:
        named = [_setup(text.strip(), options, start) for text in options.setup]
    else:
        common = settings_from(options, start)
        names = {key: setup.name for key, setup in common.setups.items() if setup.name}
        named = [(names.get(key, key), _compared(product_settings(key, common), options)) for key in common.columns]
    for _, setup in named:  # A wrong setup is refused here, or else it would be blamed on every conversation.
        get_tokenizer(setup.settings.tokenizer)
        if setup.settings.strategy == OBSERVED:
            raise InputError("compare.observed", names=", ".join(STRATEGIES))
    return named


def _compared(settings: Settings, options: Namespace) -> Compared:
    given = (name for name in SET_BY_A_MODEL if getattr(options, name) is not None)
    return Compared(settings, (*given, *stated_in(settings)))


def _setup(text: str, options: Namespace, start: Settings) -> tuple[str, Compared]:
    if text.lower() not in (*_PRODUCTS, *STRATEGIES) and _is_file(text):
        source = open_source(file_bytes(text), name=Path(text).name)
        if source.format != "scenario":
            raise InputError("compare.not_scenario", name=text)
        return Path(text).stem, _compared(settings_from(options, source.read().scenario.settings), options)
    fields: dict[str, object] = {}
    for part in text.split(","):
        fields |= _fields(part.strip())
    name = str(fields.pop("name", "") or text)
    # The pairs take the place of the options of the same name, so a model means here just what `--model` does.
    own = Namespace(**{**vars(options), **fields})
    own.option = [*options.option, *(f"{key}={value}" for key, value in fields.items() if key in _framework_options())]
    others = {key: value for key, value in fields.items() if key in Settings.model_fields and key not in options}
    return name, _compared(settings_from(own, start).but(**others), own)


def _is_file(text: str) -> bool:
    try:
        return (text.lower().endswith(".json") and "=" not in text) or Path(text).is_file()
    except OSError:  # A long list of pairs is too long to be a file's name.
        return False


def _framework_options() -> set[str]:
    return {name for each in STRATEGIES.values() if each.framework for name in each.framework.options}


def _fields(part: str) -> dict[str, object]:
    """What one part between commas sets."""
    word, equals, value = (each.strip() for each in part.partition("="))
    key = word.lower().removeprefix("--").replace("-", "_")
    if equals:
        return {key: _value(key, value)}
    if word.lower() in _PRODUCTS:
        return dict(THREE[_PRODUCTS[word.lower()]])
    if word.lower() in (*STRATEGIES, OBSERVED):
        return {"strategy": word.lower()}
    if key.removeprefix("no_") in _SWITCHES:
        return {key.removeprefix("no_"): not key.startswith("no_")}
    if word and (model := known_model(word)) and model.name in word.lower():
        return {"model": word}
    raise InputError("compare.unknown_setup", text=shorten(part, 60), names=", ".join((*THREE, *STRATEGIES)))


def _value(key: str, value: str) -> object:
    if key in _TEXTS and value:
        return value
    if key in _SWITCHES and value.lower() in _ANSWERS:
        return _ANSWERS[value.lower()]
    if key in _NUMBERS and value.isdecimal() and len(value) < 20:
        return int(value)
    if key in _framework_options():
        return value
    for keys, problem in ((_TEXTS, "needs_text"), (_SWITCHES, "needs_switch"), (_NUMBERS, "needs_number")):
        if key in keys:
            raise InputError(f"compare.{problem}", name=key, value=shorten(value, 60))
    raise InputError("compare.unknown_field", name=shorten(key, 60), names=", ".join((*_TEXTS, *_SWITCHES, *_NUMBERS)))
