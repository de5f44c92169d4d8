"""The interface's text. Each entry in `locales/*.toml` is a pair: English, then Spanish."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from string import Formatter
from typing import Literal

from babel import Locale
from babel.lists import format_list
from babel.numbers import format_decimal

Language = Literal["en", "es"]
LANGUAGES: tuple[Language, ...] = ("en", "es")
# Chosen for their habits. British lists have no comma before "and". Costa Rica groups digits with a space,
# which no Spanish speaker can mistake for a decimal mark.
_LOCALES = {"en": Locale("en", "GB"), "es": Locale("es", "CR")}
_SOUNDS_LIKE_I = re.compile(r"[ií]|hi(?!e)", re.IGNORECASE)


@cache
def catalog() -> dict[str, list[str]]:
    """All entries, keyed `table.name`."""
    entries: dict[str, list[str]] = {}
    for file in files(__package__).joinpath("locales").iterdir():
        for table, pairs in tomllib.loads(file.read_text(encoding="utf-8")).items():
            entries |= {f"{table}.{name}": pair for name, pair in pairs.items()}
    return entries


@lru_cache(maxsize=4096)  # Babel is slow, and took a fifth of the time to word every turn of a long chat.
def _number(value: float, spec: str, language: Language) -> str:
    decimals = "0" * int(spec[1:-1]) if spec else "###"
    grouped = language == "en" or abs(value) >= 10_000
    return format_decimal(value, f"#,##0.{decimals}".rstrip("."), _LOCALES[language], group_separator=grouped)


class Translator(Formatter):
    """Looks up an entry and fills it in. `{n:turn|turns}` picks a form by the number.

    >>> Translator("es").format("{n} {n:turno|turnos}", n=12000)
    '12\\xa0000 turnos'
    """

    def __init__(self, language: Language = "en") -> None:
        self.language: Language = language

    def __call__(self, key: str, /, **values: object) -> str:
        text = catalog()[key][LANGUAGES.index(self.language)]
        return self.format(text, **values) if values else text

    def get(self, key: str, default: str) -> str:
        return self(key) if key in catalog() else default

    def format_field(self, value: object, format_spec: str) -> str:
        if "|" in format_spec:
            return format_spec.split("|")[value != 1]
        if isinstance(value, int | float):
            return self.number(value, format_spec)
        return str(value)

    def number(self, value: float, spec: str = "") -> str:
        """`spec` fixes the decimals, as in ".2f". Spanish leaves a number of four digits ungrouped."""
        return _number(value, spec, self.language)

    def listing(self, items: Iterable[str]) -> str:
        """
        >>> Translator("es").listing(["pan", "sal", "higos"])
        'pan, sal e higos'
        """
        *rest, last = list(items) or [""]
        listed = format_list([*rest, last], locale=_LOCALES[self.language])
        if rest and _SOUNDS_LIKE_I.match(last):  # Spanish then says "e" for "y", a rule that Babel lacks.
            return listed.replace(f" y {last}", f" e {last}")
        return listed
