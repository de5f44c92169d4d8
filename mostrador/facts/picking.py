"""Which fact to follow: the default one, likely ones, and the ones that match what the user types."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from heapq import nlargest
from itertools import islice

from mostrador.language.sentences import kind_of, sentences
from mostrador.language.words import WORD, contains, fold
from mostrador.scenario import Fact, Scenario

_NAME_OR_NUMBER = re.compile(r"\d|(?<=[a-záéíóúñ,] )[A-ZÁÉÍÓÚÑ][a-záéíóúñ]")
_LONGEST_CHARS = 400


def needle(text: str) -> str:
    """The form in which a fact is looked for: folded, and without the marks around a sentence."""
    folded = fold(text)
    return folded.strip(" .,;:!?¿¡…") or folded


def _user_texts(scenario: Scenario) -> Iterator[str]:
    return (m.text for chat in scenario.all_chats for m in chat.messages if m.role == "user" and m.text.strip())


def tracked(scenario: Scenario) -> tuple[Fact, ...]:
    """The declared facts; failing those the user's first instruction, or else the first message."""
    if scenario.facts:
        return scenario.facts
    said = (sentence for text in _user_texts(scenario) for sentence in sentences(text))
    first = next((s for s in islice(said, 5000) if len(s) <= _LONGEST_CHARS and kind_of(s) == "instruction"), "")
    if not first:
        first = next(_user_texts(scenario), "").strip()
        if len(first) > _LONGEST_CHARS:
            first = next(iter(sentences(first)), first)[:_LONGEST_CHARS]
    return (Fact(text=first),) if needle(first) else ()


def suggestions(scenario: Scenario, most: int = 200) -> list[str]:
    """The user's sentences: instructions, what they said about themselves, names and numbers, then the rest."""
    said = (sentence for text in _user_texts(scenario) for sentence in sentences(text))

    def rank(sentence: str) -> int:
        return {"instruction": 0, "personal": 1}.get(kind_of(sentence), 2 if _NAME_OR_NUMBER.search(sentence) else 3)

    short = dict.fromkeys(s for s in islice(said, 5000) if len(s) <= _LONGEST_CHARS and needle(s))
    return sorted(short, key=rank)[:most]


def _texts(scenario: Scenario) -> Iterator[str]:
    yield from _user_texts(scenario)
    yield from (m.text for chat in scenario.chats for m in chat.messages if m.role != "user")
    yield scenario.system
    yield from (item.text for group in (scenario.memories, scenario.documents) for item in group)
    yield from (edit.new for edit in scenario.memory_edits)


def matches(scenario: Scenario, typed: str, most: int = 5) -> list[str]:
    """The sentences that contain the typed text, the user's own first: as whole words, or failing that as a part."""
    wanted, found = needle(typed), dict[str, None]()
    for has in (contains, str.__contains__) if wanted else ():
        for text in (text for text in _texts(scenario) if has(fold(text), wanted)):
            whole = [s for s in sentences(text) if has(fold(s), wanted) and len(s) <= _LONGEST_CHARS]
            found |= dict.fromkeys(whole or [typed.strip()])
            if len(found) >= most:
                break
        if found:
            break
    return list(found)[:most]


def nearest(scenario: Scenario, typed: str, most: int = 3) -> list[str]:
    """For text that was never said: the sentences most like it, misspellings allowed."""
    wanted = needle(typed)[:_LONGEST_CHARS]
    grams = {word[i : i + 3] for word in WORD.findall(wanted) for i in range(max(len(word) - 2, 1))}
    said = dict.fromkeys(islice((s[:_LONGEST_CHARS] for text in _texts(scenario) for s in sentences(text)), 20_000))

    def shared(sentence: str) -> int:
        return sum(map(fold(sentence).__contains__, grams))

    def likeness(sentence: str) -> int:
        blocks = SequenceMatcher(None, wanted, fold(sentence), autojunk=False).get_matching_blocks()
        return sum(block.size**2 for block in blocks)

    return nlargest(most, (s for s in nlargest(30, said, key=shared) if 3 * shared(s) > len(grams)), key=likeness)
