"""Which stored statements a later one replaces. The rule only suggests; a tracked fact overrules it."""

import re
from collections import Counter
from collections.abc import Iterator

from mostrador.engine.counted_scenario import CountedScenario
from mostrador.language.sentences import SPELLED, any_of, kind_of, sentences, signals_change
from mostrador.language.text import normalize, terms

# Things of which a person has one at a time, so that a second statement replaces the first.
_SLOTS = {
    "home": r"""(?:i|we)(?:'ve| have)?(?: \w+)? (?:live|moved|relocated)(?: \w+)? (?:in|to); i'?m based in;
        viv(?:o|imos) en; mud(?:e|amos|ado) a""",
    "name": "my name is; i go by; me llamo; mi nombre es",
    "job": r"""i(?: \w+)? work (?:as|at|for); new job; quit my job; trabajo (?:como|en|de|para);
        nuevo (?:trabajo|empleo)""",
    "age": r"i(?:'?m| am| turned) \d+ years old; i turned \d+; (?:tengo|cumpli) \d+ anos",
    "diet": r"""(?:i'?m|i am|soy)(?: \w+){0,3} (?:vegan|vegetarian|pescatarian)[oa]?;
        (?:i(?: \w+)? eat|eating) (?:meat|fish); (?:como|comer) (?:carne|pescado)""",
}
_PATTERNS = {slot: re.compile(rf"\b{any_of(phrases)}") for slot, phrases in _SLOTS.items()}
_OWNED = re.compile(
    r"\b(?:my|our|mis?|nuestr[oa]) (?:new |nuev[oa] )?((?:\w+ ){1,3}?)"
    r"(?:is|are|es|son|se llama)\b(?! (?:a|an|un|una|very|muy)\b)"
)
_COMMON = frozenset(
    terms("new now like want need use make remember actually instead nuevo quiero uso gusta recuerda realidad")
)


def _slots(sentence: str) -> set[str]:
    normalized = normalize(sentence)
    return {slot for slot, pattern in _PATTERNS.items() if pattern.search(normalized)} | set(_OWNED.findall(normalized))


def _subject(sentence: str) -> set[str]:
    return set(terms(re.sub(rf"\b(?:{SPELLED}|\d+)", "", normalize(sentence)))) - _COMMON


def _later_statements(counted: CountedScenario) -> Iterator[tuple[int, str]]:
    stored = {entry.text for entry in counted.store.entries}
    yield from ((0, entry.text) for entry in counted.store.entries if entry.turn == 0)
    for chat in counted.chats:
        for turn in chat.turns:
            for sentence in sentences(turn.asked.message.text) if turn.asked else ():
                if sentence in stored or (signals_change(sentence) and kind_of(sentence) == "statement"):
                    yield turn.number, sentence


def suggested_replacements(counted: CountedScenario) -> dict[int, str]:
    """For each entry that looks outdated, the first later statement that replaces it.

    That is one that fills the same slot differently, or that announces a change and shares its subject.
    """
    entries = counted.store.entries
    indexes = {normalize(entry.text): index for index, entry in enumerate(entries)}
    replaced: dict[int, str] = {}
    by_slot: dict[str, int] = {}
    by_term: dict[str, list[int]] = {}
    known: list[set[str]] = []
    for turn, sentence in _later_statements(counted):
        while len(known) < len(entries) and (
            entries[len(known)].turn < turn
            or (turn == 0 == entries[len(known)].turn and entries[len(known)].text != sentence)
        ):
            index, text = len(known), entries[len(known)].text
            known.append(_subject(text))
            by_slot |= dict.fromkeys(_slots(text), index)
            for term in known[index]:
                by_term.setdefault(term, []).append(index)
        said, words = _subject(sentence), set(terms(sentence))
        older = [
            by_slot[slot]
            for slot in _slots(sentence)
            if slot in by_slot and not set(terms(entries[by_slot[slot]].text)) <= words
        ]
        if not older and signals_change(sentence):
            shared = Counter(index for term in sorted(said) for index in by_term.get(term, [])[-20:])
            older = [index for index, count in shared.most_common(1) if count * 4 >= len(known[index])]
        for index in older:
            replaced.setdefault(index, sentence)
        if (again := indexes.get(normalize(sentence))) is not None:  # Said again, it holds again.
            replaced.pop(again, None)
            by_slot |= dict.fromkeys(_slots(sentence), again)
    return replaced
