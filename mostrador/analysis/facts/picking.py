"""Which fact to follow: the default one, and likely others."""

import re
from itertools import islice

from mostrador.language.matching import LONGEST_FACT_CHARS, needle, user_texts
from mostrador.language.sentences import kind_of, sentences
from mostrador.scenario import Fact, Scenario

_NAME_OR_NUMBER = re.compile(r"\d|(?<=[a-záéíóúñ,] )[A-ZÁÉÍÓÚÑ][a-záéíóúñ]")


def followed_facts(scenario: Scenario) -> tuple[Fact, ...]:
    """The declared facts; failing those the user's first instruction, or else the first message."""
    if scenario.facts:
        return scenario.facts
    said = (sentence for text in user_texts(scenario) for sentence in sentences(text))
    first = next((s for s in islice(said, 5000) if len(s) <= LONGEST_FACT_CHARS and kind_of(s) == "instruction"), "")
    if not first:
        first = next(user_texts(scenario), "").strip()
        if len(first) > LONGEST_FACT_CHARS:
            first = next(iter(sentences(first)), first)[:LONGEST_FACT_CHARS]
    return (Fact(text=first),) if needle(first) else ()


def suggestions(scenario: Scenario, most: int = 200) -> list[str]:
    """The user's sentences: instructions, what they said about themselves, names and numbers, then the rest."""
    said = (sentence for text in user_texts(scenario) for sentence in sentences(text))

    def rank(sentence: str) -> int:
        return {"instruction": 0, "personal": 1}.get(kind_of(sentence), 2 if _NAME_OR_NUMBER.search(sentence) else 3)

    short = dict.fromkeys(s for s in islice(said, 5000) if len(s) <= LONGEST_FACT_CHARS and needle(s))
    return sorted(short, key=rank)[:most]
