"""A short label for a fact: the user's own words, cut short."""

import re

from mostrador.language.text import shorten

LONGEST_CHARS = 44
_PADDING = (
    r"(?:please|pls|plz|thanks|thx|btw|lol|from (?:now|here) on|going forward|por favor|porfa|porfi"
    r"|de (?:ahora|aqu[ií]) en (?:adelante|m[aá]s)|a partir de ahora)"
)
_ASKING = r"(?:(?:can|could) (?:you|u)|i(?: want| need| would like|['’]d like) you to)"
_AT_EITHER_END = re.compile(rf"^(?:(?:{_PADDING}|{_ASKING}),? )+|(?:,? {_PADDING})*[.!]*$", re.IGNORECASE)


def label_for(text: str) -> str:
    """Only courtesies are left out, and only at the ends, where they cannot change the meaning.

    >>> label_for("Please, no lists from now on.")
    'no lists'
    """
    return shorten(_AT_EITHER_END.sub("", shorten(text, 400)) or text, LONGEST_CHARS)
