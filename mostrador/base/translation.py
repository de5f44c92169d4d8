"""The interface's words. Each entry in `locales/*.toml` is a pair: English, then Spanish."""

import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Literal

Language = Literal["en", "es"]
LANGUAGES: tuple[Language, ...] = ("en", "es")


@cache
def catalog() -> dict[str, list[str]]:
    """All entries, keyed `table.name`."""
    entries: dict[str, list[str]] = {}
    for file in files(__package__).joinpath("locales").iterdir():
        for table, pairs in tomllib.loads(file.read_text(encoding="utf-8")).items():
            entries |= {f"{table}.{name}": pair for name, pair in pairs.items()}
    return entries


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
        text = format(value, f",{spec}")
        if self.language == "en":
            return text
        # A space groups digits in every Spanish-speaking country; four digits go ungrouped.
        return text.replace(",", "\xa0" if abs(value) >= 10_000 else "").replace(".", ",")

    def listing(self, items: Iterable[str]) -> str:
        """`a, b and c`."""
        *rest, last = list(items) or [""]
        if not rest:
            return last
        sounds_like_i = last.lower().startswith(("i", "í", "hi")) and not last.lower().startswith("hie")
        joint = "and" if self.language == "en" else "e" if sounds_like_i else "y"
        return f"{', '.join(rest)} {joint} {last}"
