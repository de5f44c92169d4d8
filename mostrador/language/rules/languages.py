"""The rule to answer in a language."""

import re
from functools import cache

from babel import Locale

from mostrador.base.translation import LANGUAGES
from mostrador.language.rules.texts import Answer
from mostrador.language.rules.verdict import KEPT, UNTOLD, Verdict, broken
from mostrador.language.text import normalize

_SAMPLE_CHARS, _FEWEST_WORDS, _MOST_LINES = 600, 6, 12
_SPEAKS = re.compile(
    r"\b(?:answer|repl|respon|writ|speak|talk|only|entire|output|stick|contest|habl|escrib|respuesta|solo|todo)"
)
_IS_ABOUT_LANGUAGES = re.compile(
    r"\b(?:translat|learn|teach|correct|terms|traduc|aprend|ensen|corrig|terminos|(?<!if )i (?:write|speak))"
)
# Finding three of these takes a twentieth of the time that the library does.
_TELLTALE = {
    "en": frozenset("the and to with that you your it for are this from or can will they each when".split()),
    "es": frozenset("el los las y pero muy hay puedes tiene cuando sin también más lo".split()),
}


@cache
def _codes() -> dict[str, str]:
    """By each language's name in English and in Spanish."""
    named = (pair for language in LANGUAGES for pair in Locale(language).languages.items())
    return {normalize(name): code for code, name in named if len(code) == 2} | {"castellano": "es"}


@cache
def mention() -> str:
    return "|".join(
        [*map(re.escape, _codes()), r"translat\w+|traduc\w+|language|idioma|understand|mean|entiendo|significa"]
    )


def asked_for(asked: str) -> str | None:
    """The code of the one language that a rule names for the answers."""
    named = {_codes()[word] for word in re.findall(r"\w+", asked) if word in _codes()}
    follows = re.findall(
        r"(?=\b(?:in|en|only|entirely|use|speak|stick to) (?:\w+ )??(\w+)\b(?: (\w+))?)|(\w+) only", asked
    )
    is_the_medium = any(word in _codes() for words in follows for word in words)
    is_for_answers = _SPEAKS.search(asked) and not _IS_ABOUT_LANGUAGES.search(asked)
    return named.pop() if len(named) == 1 and is_the_medium and is_for_answers else None


def _detected(text: str) -> str:
    import py3langid  # Its model takes a moment to load, and few chats need it.

    return str(py3langid.classify(text[:_SAMPLE_CHARS])[0])


def is_in(code: str, answer: Answer) -> Verdict:
    """Related languages are easily confused, so only English or Spanish is ever called the wrong one."""
    words = answer.prose[:_SAMPLE_CHARS].split()
    if len(words) < _FEWEST_WORDS:
        return UNTOLD
    if len(_TELLTALE.get(code, frozenset()).intersection(words)) >= 3 or (found := _detected(answer.prose)) == code:
        return KEPT
    lines = [line for line in re.split(r"\n|(?<=[.!?]) |\(", answer.prose) if len(line.split()) > 2][:_MOST_LINES]
    is_mixed = any(_detected(line) == code for line in lines)
    return broken() if (found in _TELLTALE or code == "en") and not is_mixed else UNTOLD
