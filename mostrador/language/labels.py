"""A short label for a fact, in the user's own words, that means something on a slide."""

import re
from collections.abc import Sequence

from mostrador.base.translation import Translator
from mostrador.language.clauses import Clause, ClauseReader
from mostrador.language.features import Word, words_in
from mostrador.language.phrases import given_name, proper_name
from mostrador.language.text import STOP, language_of, shorten

LONGEST_CHARS = 38
_PADDING = re.compile(
    r"""(?:,?\ |^)(?: please | pls | plz | thanks | thx | from\ (?:now|here)\ on | going\ forward | always | just | btw
    | (?:can|could)\ (?:you|u) | por\ favor | porfa | porfi | de\ ahora\ en\ (?:adelante|más) | a\ partir\ de\ ahora
    | siempre | lol | (?:ja)+ | eh)\b,?""",
    re.IGNORECASE | re.VERBOSE,
)
_NEGATIONS = frozenset(
    {"no", "not", "dont", "never", "stop", "without", "avoid", "cant", "skip", "drop", "quit", "less", "fewer", "hate"}
    | {"sin", "nunca", "nada", "ni", "evita", "deja", "basta", "menos", "odio"}
)


def label_for(text: str, reader: ClauseReader) -> str:
    """
    >>> label_for("no lists please", ClauseReader())
    'no lists'
    """
    clause = max(reader.read(text), key=lambda each: (each.matters, each.confidence), default=None)
    if clause is None or not clause.matters:
        return shorten(text, LONGEST_CHARS)
    short = _PADDING.sub("", clause.text).strip(" ,?¿")
    if not short or len(short) > LONGEST_CHARS or (", " in short and clause.kind == "instruction"):
        short = _key_phrase(short, clause, reader)
    opens_a_sentence = re.match(r"[A-ZÁÉÍÓÚ][a-záéíóúñ]", short) and clause.kind == "instruction"
    return short[0].lower() + short[1:] if opens_a_sentence else short


def _key_phrase(text: str, clause: Clause, reader: ClauseReader) -> str:
    """The few words around the one that says most about the topic. Failing that, the topic's own name."""
    tr, words = Translator(language_of(clause.text)), words_in(text, 0, len(text))
    topic = tr(f"topic.{clause.topic}")
    if clause.topic in ("naming", "project") and (name := given_name(text) or proper_name(text)):
        return tr("topic.named", name=shorten(name, 22))
    content = [index for index, word in enumerate(words) if _is_content(word)]
    if not content:
        return topic
    key = max(content, key=lambda index: reader.weight(words[index], clause.topic))
    # A label without the negation before its key word would say the opposite of the fact.
    negation = next((index for index in reversed(range(key)) if words[index].bare in _NEGATIONS), key)
    start, end = _widened(words, negation, key + 1)
    phrase = text[words[start].start : words[end - 1].end].strip(" ,.;:()")
    return phrase if len(phrase) <= LONGEST_CHARS and end - start > 1 else topic


def _is_content(word: Word) -> bool:
    return word.bare not in STOP and word.bare not in _NEGATIONS


def _widened(words: Sequence[Word], start: int, end: int) -> tuple[int, int]:
    """Grow a run of words to the right and then to the left, by whole groups of content words, while it is short."""

    def fits(first: int, last: int) -> bool:
        unbroken = not any(word.after for word in words[first : last - 1])
        return unbroken and words[last - 1].end - words[first].start <= LONGEST_CHARS

    def opens_a_group(index: int) -> bool:
        return index in (0, len(words)) or not (_is_content(words[index - 1]) and _is_content(words[index]))

    negated = words[start].bare in _NEGATIONS
    while not negated and not opens_a_group(start) and fits(start - 1, end):
        start -= 1
    ends = [last for last in range(end, len(words) + 1) if _is_content(words[last - 1]) and fits(start, last)]
    end = max((last for last in ends if opens_a_group(last) or words[last - 1].after), default=end)
    starts = [
        first for first in range(start) if _is_content(words[first]) and opens_a_group(first) and fits(first, end)
    ]
    return start if negated else min(starts, default=start), end
