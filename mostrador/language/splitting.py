"""Where a message's clauses start. The gap model decides, within a few rules of grammar."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile

from mostrador.language.features import QUOTED, Word, beside_gap, gap_features
from mostrador.language.model import gap_model
from mostrador.language.sentences import spans

# What people say to the assistant is at the start or the end of a long message. The middle is pasted text.
HEAD_CHARS, _TAIL_CHARS = 2000, 600
_WITHOUT_A_MARK, _AFTER_A_MARK = -0.4, -1.3  # The log odds above which a clause starts.
_WORTH_SCORING = 1.0
_ARTICLES = frozenset({"the", "a", "an", "el", "la", "los", "las", "un", "una"})
_PROSE_LINE = re.compile(
    r"```.*?(?:```|\Z)|^[ \t]*(?:(?:[-*•]|\d{1,2}[.)]) +)?([^\n>\s][^\n]*)", re.DOTALL | re.MULTILINE
)
_JOINING = frozenset({"and", "but", "so", "also", "because", "cos", "y", "e", "pero", "porque", "xq", "-", "—", "–"})
_TRAILING = frozenset({"btw", "lol", "tho", "haha", "eh", "jaja", "jajaja"})
_CONDITION = re.compile(
    r"(?:if|when|whenever|(?:every|any|each) time|si|cuando|cada vez|siempre que?|(?:from|de ahora) \w+ \w+$)\b"
)
_CODE_MARK = re.compile(r"[={}<>|\[\]]|::|\w\(\w|\d\d:\d\d:\d\d")
_ENDS_AS_CODE = re.compile(r"^(?://|/\*|#[ !]|\\?\* @)|(?:[{}]|\);)\s*$")
_COPIED_PROMPT = re.compile(r'["“«](?:I want you to|Quiero que)')  # People paste one with its quotation marks.
_ALWAYS_ENDS = frozenset("?!;")


def prose_sentences(text: str) -> Iterator[tuple[int, int]]:
    """Where each sentence lies that may be the user's own words. A quotation stays inside its sentence."""
    for start, end in _prose_lines(text):
        start += bool(_COPIED_PROMPT.match(text, start))
        if not is_code(line := text[start:end]):
            masked = QUOTED.sub(lambda quotation: "Q" * len(quotation[0]), line)
            yield from ((start + first, start + last) for first, last in spans(masked))


def is_code(line: str) -> bool:
    """Whether a line is code, data or a log, by the marks that prose seldom has.

    >>> is_code("for (i = 0; i < n; i++) {"), is_code("Never use eval(), please.")
    (True, False)
    """
    return bool(_ENDS_AS_CODE.search(line)) or len(_CODE_MARK.findall(line)) * 4 > len(line.split())


def _prose_lines(text: str) -> Iterator[tuple[int, int]]:
    """The lines that may be the user's own words: not code, not quoted with ">", and without their bullets."""
    for line in _PROSE_LINE.finditer(text):
        start, end = line.span(1)
        if not line[1]:
            continue
        if len(text) <= HEAD_CHARS + _TAIL_CHARS:
            yield start, end
            continue
        if start < HEAD_CHARS:
            yield start, end if end <= HEAD_CHARS else max(text.rfind(" ", start, HEAD_CHARS), start)
        if end > (tail := len(text) - _TAIL_CHARS):
            yield start if start >= tail else text.find(" ", tail, end) + 1 or end, end


def trimmed(words: Sequence[Word]) -> Sequence[Word]:
    """Without a joining word or an interjection that the split left at either end."""
    while words and words[0].bare in _JOINING:
        words = words[1:]
    while words and (words[-1].bare in _TRAILING or (words[-1].bare in _JOINING and not words[-1].after)):
        words = words[:-1]
    return words


class Splitter:
    def __init__(self) -> None:
        self._leanings: dict[str, tuple[float, float]] = {}

    def split(self, words: list[Word]) -> list[list[Word]]:
        parts = [words[:1]]
        for index in range(1, len(words)):
            if self._starts_a_clause(words, index, parts[-1]):
                parts.append([])
            parts[-1].append(words[index])
        return parts if words else []

    def _starts_a_clause(self, words: Sequence[Word], index: int, so_far: Sequence[Word]) -> bool:
        left, right = words[index - 1], words[index]
        if left.after in _ALWAYS_ENDS:
            return True
        # Most gaps lie between two words that lean against a break. Passing over those halves the time to read a chat.
        if not left.after and not right.before and self._leaning(left)[0] + self._leaning(right)[1] < _WORTH_SCORING:
            return False
        likely = gap_model().score(gap_features(words, index)) > (_AFTER_A_MARK if left.after else _WITHOUT_A_MARK)
        return likely and not _goes_on(so_far, words[index : index + 5])

    def _leaning(self, word: Word) -> tuple[float, float]:
        """What this word adds to the odds of a break after it, and of one before it."""
        if word.bare not in self._leanings:
            ends, starts = map(gap_model().weight, beside_gap(word.bare, word.bare))
            self._leanings[word.bare] = ends, starts
        return self._leanings[word.bare]


def _goes_on(clause: Sequence[Word], following: Sequence[Word]) -> bool:
    """No clause ends inside "¿…?", after "if you are unsure,", or before a name set off by commas."""
    mark = clause[-1].after
    if mark not in ("", ","):
        return False
    if clause[0].before == "¿" and len(clause) < 30:
        return True
    first_part = not any(word.after for word in clause[:-1]) and (mark == "," or len(clause) < 6)
    if first_part and _CONDITION.match(" ".join(word.bare for word in trimmed(clause))):
        return True
    rest = dropwhile(lambda word: word.bare in _ARTICLES, following)
    name = list(takewhile(lambda word: word.capital and word.bare != "i", rest))
    return mark == "," and bool(name and name[-1].after)
