"""Finding a piece of text in a scenario: where it was said, or what was said that is most like it."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from heapq import nlargest
from itertools import islice

from mostrador.language.sentences import sentences
from mostrador.language.text import WORD, contains, normalize
from mostrador.scenario import Scenario

LONGEST_FACT_CHARS = 400


def needle(text: str) -> str:
    """The form in which a fact is looked for: folded, and without the marks around a sentence."""
    normalized = normalize(text)
    return normalized.strip(" .,;:!?¿¡…") or normalized


def user_texts(scenario: Scenario) -> Iterator[str]:
    return (m.text for chat in scenario.all_chats for m in chat.messages if m.role == "user" and m.text.strip())


def _texts(scenario: Scenario) -> Iterator[str]:
    yield from user_texts(scenario)
    yield from (m.text for chat in scenario.chats for m in chat.messages if m.role != "user")
    yield scenario.system
    yield from (item.text for group in (scenario.memories, scenario.documents) for item in group)
    yield from (edit.new for edit in scenario.memory_edits)


def says(normalized: str, wanted: str) -> bool:
    """Whether a text says something. "Ya no vivo en Lima" has the words of "vivo en Lima", but does not say it."""
    return wanted in normalized and contains(normalized.replace(f"ya no {wanted}", ""), wanted)


def overlap(one: str, other: str) -> bool:
    """Whether either text is a part of the other."""
    one, other = needle(one), needle(other)
    return contains(one, other) or contains(other, one)


def is_said(scenario: Scenario, text: str) -> bool:
    """Whether the text is anywhere in the scenario, as whole words."""
    return bool(wanted := needle(text)) and any(contains(normalize(said), wanted) for said in _texts(scenario))


def as_said(scenario: Scenario, words: str) -> str:
    """What to follow for words that the user points at. If they start or end inside a word, that is their sentence."""
    words = words.strip().lstrip(".,;:!? ").rstrip(".,;: ")
    if len(words) > LONGEST_FACT_CHARS:
        words = words[:LONGEST_FACT_CHARS].rpartition(" ")[0] or words[:LONGEST_FACT_CHARS]
    return words if is_said(scenario, words) else next(iter(matches(scenario, words, 1)), "")


def matches(scenario: Scenario, typed: str, most: int = 5) -> list[str]:
    """The sentences that contain the typed text, the user's own first: as whole words, or failing that as a part."""
    wanted, found = needle(typed), dict[str, None]()
    for has in (contains, str.__contains__) if wanted else ():
        for text in (text for text in _texts(scenario) if has(normalize(text), wanted)):
            whole = [s for s in sentences(text) if has(normalize(s), wanted) and len(s) <= LONGEST_FACT_CHARS]
            found |= dict.fromkeys(whole or [typed.strip()])
            if len(found) >= most:
                break
        if found:
            break
    return list(found)[:most]


def nearest(scenario: Scenario, typed: str, most: int = 3) -> list[str]:
    """For text that was never said: the sentences most like it, misspellings allowed."""
    wanted = needle(typed)[:LONGEST_FACT_CHARS]
    grams = {word[i : i + 3] for word in WORD.findall(wanted) for i in range(max(len(word) - 2, 1))}
    said = dict.fromkeys(islice((s[:LONGEST_FACT_CHARS] for text in _texts(scenario) for s in sentences(text)), 20_000))

    def shared(sentence: str) -> int:
        return sum(map(normalize(sentence).__contains__, grams))

    def likeness(sentence: str) -> int:
        blocks = SequenceMatcher(None, wanted, normalize(sentence), autojunk=False).get_matching_blocks()
        return sum(block.size**2 for block in blocks)

    return nlargest(most, (s for s in nlargest(30, said, key=shared) if 3 * shared(s) > len(grams)), key=likeness)
