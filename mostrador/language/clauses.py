"""A user's message as clauses, what kind of thing each one says, and whether that is sure.

The model in `model.py` splits and sorts them. Alone it is wrong more often than right on real chats, so a clause is
sure only if it also has one of the signs in `signs.toml`. The others that it finds are suggestions.
"""

import math
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from mostrador.language import signs
from mostrador.language.features import Word, bare, letter_features, word_features, words_in
from mostrador.language.model import FACT_TOPICS, INSTRUCTION_TOPICS, KINDS, OUTPUTS, clause_model
from mostrador.language.remembering import asked_to_remember
from mostrador.language.splitting import HEAD_CHARS, Splitter, prose_sentences, trimmed
from mostrador.language.text import subject

Kind = Literal["instruction", "personal", "chatter", "foreign"]
Scores = dict[str, float]

# Each threshold is in log odds.
_SUGGESTED = -0.5
_BESIDE_AN_INSTRUCTION = 1.5  # What a neighboring instruction adds to the odds of being one.
_SURE_BESIDE_A_SURE_ONE = 1.5
_MOST_LOST_BY_JOINING, _MOST_WORDS_JOINED = 2.5, 6
_SURELY_NO_INSTRUCTION = -6.0
_FOREIGN = -1.0
_PLAIN_QUESTION: Scores = dict.fromkeys(OUTPUTS, -10.0) | {"chatter": 0.0}
_QUESTION = re.compile(
    r"(?:how|what|why|where|which|who) (?:about|do|does|did|can|should|is|are|would|to)\b|(?:cuanto|cual|donde) "
)
# Many messages are one such question and nothing else. Passing over them halves the time to read a chat.
_ONLY_A_TASK = re.compile(
    r"(?:please )?(?:fix|check|arregla|corrige|revisa) (?:the|this|that|el|la|los|las|est[eao])(?: \w+){0,3}[.!\s]*",
    re.IGNORECASE,
)
_ONLY_A_QUESTION = re.compile(r"(?:how|what|why|where|which|who|¿(?:qué|cómo|cuá\w+|dónde)) [^,.;:?!\n]*\?", re.I)
_FIRST_PERSON = re.compile(r"(?:i|im|we|my|yo|mi)\b", re.IGNORECASE)
_EDGES = " \t\n.,;:!¡…—–-"


class Clause(NamedTuple):
    text: str  # The user's exact words, without the punctuation around them.
    start: int  # Where it starts in its message.
    kind: Kind
    topic: str  # What an instruction or a fact is about. For chatter, what it would be about if it were a fact.
    confidence: float  # The log odds that it is an instruction or a fact.
    sign: str = ""  # What makes it sure: the name of a sign, "remember", "beside" a sure instruction, or "pointed".
    is_for_one_piece: bool = False  # It is in a text that was handed over, or in a request for one piece of writing.

    @property
    def matters(self) -> bool:
        return self.kind in ("instruction", "personal")

    @property
    def remember(self) -> bool:
        """Whether the user asked for it to be remembered."""
        return self.sign == "remember"

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class ClauseReader:
    """Reads each distinct message once.

    >>> [(c.text, c.kind) for c in ClauseReader().read("no lists from now on pls, and i live in Lima. what now?")]
    [('no lists from now on pls', 'instruction'), ('i live in Lima', 'personal'), ('what now?', 'chatter')]
    """

    def __init__(self) -> None:
        self._splitter = Splitter()
        self._clauses: dict[str, tuple[Clause, ...]] = {}
        self._letter_rows: dict[str, set[int]] = {}

    def read(self, text: str) -> tuple[Clause, ...]:
        """The message's clauses in order. Greetings and joining words are left out."""
        if text not in self._clauses:
            self._clauses[text] = tuple(sorted((c for c in self._with_requests(text) if c.text), key=lambda c: c.start))
        return self._clauses[text]

    def whole(self, text: str) -> Clause:
        """A text that is known to be one instruction or fact, such as a stored memory."""
        words = words_in(text, 0, HEAD_CHARS)
        return _clause(text, words, self._scores(words, ()), is_stated=True)._replace(text=text, start=0)

    def rule(self, text: str) -> Clause:
        """A text that is known to be one instruction."""
        scores = self._scores(words_in(text, 0, HEAD_CHARS), ())
        return Clause(text, 0, "instruction", max(INSTRUCTION_TOPICS, key=scores.__getitem__), 0, "pointed")

    def _with_requests(self, text: str) -> list[Clause]:
        """What the user asks to have remembered matters, whatever the model makes of it."""
        if _ONLY_A_QUESTION.fullmatch(text) or _ONLY_A_TASK.fullmatch(text):
            return [Clause(text, 0, "chatter", "other", _PLAIN_QUESTION["personal"])]
        found = self._guessed(text, context := signs.Context.of(text))
        for start, end in () if context.asks_for_a_piece else asked_to_remember(text[: context.handed_over_from]):
            # A question that follows in the same breath is not part of it.
            questions = (c.start for c in found if start < c.start < end and c.text.endswith("?"))
            end = next(questions, end)
            if len(words := trimmed(words_in(text, start, end))) > 1:
                clause = _clause(text, words, self._scores(words, ()), is_stated=True)._replace(sign="remember")
                inside = [c for c in found if c.matters and clause.start <= c.start and c.end <= clause.end]
                several = len(inside) > 1 and sum(len(c.text) for c in inside) > 0.75 * len(clause.text)
                found = [other for other in found if other.end <= clause.start or other.start >= clause.end]
                found += [c._replace(sign="remember") for c in inside] if several else [clause]
        return found

    def _guessed(self, text: str, context: signs.Context) -> list[Clause]:
        sentences = (words_in(text, start, end) for start, end in prose_sentences(text))
        parts = [part for sentence in sentences for part in self._split(sentence)]
        scores = [
            _PLAIN_QUESTION if _asks(part) else self._scores(part, previous)
            for part, previous in zip(parts, [(), *parts], strict=False)
        ]
        if _is_foreign(text, parts, scores):
            return [
                _clause(text, words, _PLAIN_QUESTION)._replace(kind="foreign") for words in map(trimmed, parts) if words
            ]
        said = zip(*self._beside_instructions(text, parts, scores), strict=True)
        found = [
            _judged(text, words, scored, context)
            for part, scored in said
            if (words := trimmed(part)) and not _is_filler(scored)
        ]
        return _with_sure_neighbors(found)

    def _split(self, sentence: list[Word]) -> list[list[Word]]:
        return [sentence] if signs.is_a_procedure(sentence) else self._splitter.split(sentence)

    def _beside_instructions(
        self, text: str, parts: list[list[Word]], scores: list[Scores]
    ) -> tuple[list[list[Word]], list[Scores]]:
        """The same clauses, with those next to an instruction judged again.

        Alone, "lead with the risks" is a request for now; beside "from now on, be brief", it is a standing one.
        And in "those emojis, please drop them", the remark is a part of the instruction, which says nothing without it.
        """
        parts, scores = list(parts), list(scores)
        said = [index for index, scored in enumerate(scores) if not _is_filler(scored)]
        instructions = {index for index in said if _instruction_odds(scores[index]) >= _SUGGESTED}
        neighbors = [
            (one, other)
            for one, other in (*pairwise(said), *pairwise(reversed(said)))
            if one in instructions and other not in instructions and parts[other][-1].after != "?"
            if _instruction_odds(scores[other]) > _SURELY_NO_INSTRUCTION
            if scores[other]["personal"] - scores[other]["chatter"] < 1
        ]
        for _, other in neighbors:
            scores[other] = scores[other] | {"instruction": scores[other]["instruction"] + _BESIDE_AN_INSTRUCTION}
        for one, other in neighbors:
            if _instruction_odds(scores[other]) < _SUGGESTED and 0 < len(parts[other]) <= _MOST_WORDS_JOINED:
                between = range(min(one, other), max(one, other) + 1)
                joined = [word for index in between for word in parts[index]]
                is_one_sentence = not re.search(r"[.!?]\s|\n", text[joined[0].start : joined[-1].end])
                if is_one_sentence and _instruction_odds(self._scores(joined, ())) >= max(
                    _instruction_odds(scores[one]) - _MOST_LOST_BY_JOINING, 0
                ):
                    for index in between:
                        parts[index] = joined if index == one else []
        return parts, scores

    def _scores(self, words: Sequence[Word], previous: Sequence[Word]) -> Scores:
        return clause_model().scores(clause_model().rows(word_features(words, previous)), self._letters(words))

    def _letters(self, words: Sequence[Word]) -> set[int]:
        for word in words:
            if word.bare not in self._letter_rows:
                self._letter_rows[word.bare] = clause_model().rows(letter_features(word.bare))
        return set().union(*(self._letter_rows[word.bare] for word in words))


def _asks(words: Sequence[Word]) -> bool:
    """A clause that opens like "how do I" is a question, with or without its mark, and needs no model."""
    return bool(_QUESTION.match(bare(words[:3])))


def _is_filler(scores: Scores) -> bool:
    return max(KINDS, key=scores.__getitem__) == "filler"


def _instruction_odds(scores: Scores) -> float:
    return scores["instruction"] - max(scores["chatter"], scores["personal"], scores["filler"])


def _is_foreign(text: str, parts: Sequence[Sequence[Word]], scores: Sequence[Scores]) -> bool:
    """Whether the message is in neither English nor Spanish."""
    letters = [] if text.isascii() else [character for character in text[:300] if character.isalpha()]
    if sum(character > "ɏ" for character in letters) * 2 > len(letters):  # Past the last Latin letter.
        return True
    return sum(len(part) * (scored["foreign"] - _FOREIGN) for part, scored in zip(parts, scores, strict=True)) > 0


def _clause(text: str, words: Sequence[Word], scores: Scores, *, is_stated: bool = False) -> Clause:
    """`is_stated` says that it is known to be an instruction or a fact, and only which of them is in doubt."""
    kind: Kind = "instruction" if scores["instruction"] > scores["personal"] else "personal"
    confidence = scores[kind] - max(scores["chatter"], scores["filler"])
    if not is_stated and (confidence < _SUGGESTED or len(words) < 2):
        kind = "chatter"
    topic = max(INSTRUCTION_TOPICS if kind == "instruction" else FACT_TOPICS, key=scores.__getitem__)
    written = text[words[0].start : words[-1].end]
    start = words[-1].end - len(written.lstrip(_EDGES))
    return Clause(written.strip(_EDGES + "?" * is_stated), start, kind, topic, confidence)


def _judged(text: str, words: Sequence[Word], scores: Scores, context: signs.Context) -> Clause:
    clause, neither = _clause(text, words, scores), max(scores["chatter"], scores["filler"])
    sign = signs.sign_in(words, {kind: scores[kind] - neither for kind in ("instruction", "personal")}, context)
    if sign and subject(clause.text):  # "From now on, please" is a sign and nothing else.
        as_signed = scores | {"personal" if sign.kind == "instruction" else "instruction": -math.inf}
        return _clause(text, signs.without_lead_in(words, sign), as_signed, is_stated=True)._replace(sign=sign.name)
    is_for_one_piece = context.asks_for_a_piece or clause.start >= context.handed_over_from
    return clause._replace(is_for_one_piece=True) if is_for_one_piece else clause


def _with_sure_neighbors(clauses: list[Clause]) -> list[Clause]:
    """In "answer in English and give prices in pounds", the first instruction's sign speaks for the second."""
    indexes = range(len(clauses))
    for one, other in (*pairwise(indexes), *pairwise(reversed(indexes))):
        sure, beside = clauses[one], clauses[other]
        is_likely = beside.confidence >= _SURE_BESIDE_A_SURE_ONE and not beside.is_for_one_piece
        is_likely = is_likely and not _FIRST_PERSON.match(beside.text)
        if sure.sign and not beside.sign and sure.kind == beside.kind == "instruction" and is_likely:
            clauses[other] = beside._replace(sign="beside")
    return clauses
