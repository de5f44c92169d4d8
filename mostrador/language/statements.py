"""What a user stated over a whole scenario, and which statement replaces which.

A wrong link does harm, since it marks a true fact as out of date. So a link needs one of three things: the very same
words with another value, a change that is announced and names the old thing, or a model that is fairly sure.
"""

import math
import re
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import mul

from mostrador.base.interruption import checkpoint
from mostrador.base.lazy import lazy
from mostrador.language.clauses import Clause
from mostrador.language.model import link_model
from mostrador.language.text import NUMBER_WORDS, WORD, content_words, normalize, terms

# Each threshold is in log odds.
_LINKED = -0.3
_COULD_CORRECT, _PLAINLY = -2.0, 1.0
_WEIGHT_OF_SOUND, _WEIGHT_OF_TOPIC = 0.7, 0.55
_MOST_CANDIDATES = 80
_ONE_AT_A_TIME = frozenset({"name", "age", "home", "work", "money", "dates"})
_CASUAL_STOP = frozenset(
    terms(" ".join(["im ive hes shes theres dont cant u ur like q pa x xq always siempre", *NUMBER_WORDS]))
)
_DOUBTFUL = -4.0  # A clause that scores above this may still be a fact, if a plain correction shows it to be one.
_DENIAL = re.compile(
    r"\b(?:no longer|any ?more|quit|resigned|moved out|sold|got rid|forget|ya no|deje|renuncie|vendi|olvida\w*)\b"
)
_CHANGE = re.compile(
    r"\b(?:actually|correction|now|instead|turn(?:s|ed) out|i meant|wrong|mistake|changed|moved|switched|new"
    r"|update|after all|as of|en su lugar"
    r"|en realidad|correccion|corrijo|ahora|en vez de|result\w+|equivoque|confundi|cambi\w+|mud[ae]\w*"
    r"|al final|nuev[oa])\b|, not? "
)
_ADDITION = re.compile(r"\b(?:also|too|as well|another|second|tambien|tmb|ademas|otr[oa]|segund[oa])\b")
_VALUE = re.compile(r"\d[\d.,:]*|(?<=\s)[A-ZÁÉÍÓÚÑ][\w'’-]+")
_DAY_OR_MONTH = re.compile(
    r"\b(?:january|february|march|april|may|june|july|august|september|october|november|december|\w{3,6}day|0(?:st|nd|rd|th)"
    r"|enero|febrero|marzo|abril|mayo|junio|julio|agosto|septiembre|octubre|noviembre|diciembre|lunes|martes|miercoles"
    r"|jueves|viernes|sabado|domingo)s?\b"
)


@dataclass(eq=False)
class Statement:
    """An instruction or a fact of the user's, and where it was said."""

    clause: Clause
    turn: int  # 0 for a memory that was stored before the first chat.
    message: Sequence[Clause] = ()  # All the clauses of its message, which may say what it corrects.
    lead_in: str = ""  # The words just before it, such as "Actually,".

    @property
    def text(self) -> str:
        return self.clause.text

    @property
    def kind(self) -> str:
        return "instruction" if self.clause.kind == "instruction" else "personal"

    @property
    def topic(self) -> str:
        return "length" if self.clause.topic in ("short", "long") else self.clause.topic

    @lazy
    def subject(self) -> frozenset[str]:
        return frozenset(terms(self.text)) - _CASUAL_STOP

    @lazy
    def context(self) -> frozenset[str]:
        """The terms of the rest of its message."""
        return (
            frozenset(term for clause in self.message[:12] for term in terms(clause.text)) - self.subject - _CASUAL_STOP
        )

    @lazy
    def message_corrects(self) -> float:
        return max(clause.corrects for clause in (self.clause, *self.message))

    @lazy
    def sounds_corrective(self) -> float:
        """The log odds, by its own words and by the rest of its message."""
        return (self.clause.corrects + self.message_corrects) / 2

    @lazy
    def wording(self) -> str:
        """Its words without their names and numbers."""
        return normalize(_VALUE.sub("_", self.text))

    @lazy
    def words(self) -> list[str]:
        return WORD.findall(re.sub(r"\d+", "0", normalize(self.text[:200])))

    @lazy
    def numbers(self) -> list[int]:
        return [int(re.sub(r"\D", "", number)) for number in re.findall(r"\d[\d.,]{0,12}", self.text)]

    @lazy
    def values(self) -> str:
        """Which sorts of value it has: a date, a number, a sum of money, a name."""
        found = (
            _DAY_OR_MONTH.search(" ".join(self.words)),
            self.numbers or NUMBER_WORDS.intersection(self.words),
            re.search("[$€£]", self.text),
            re.search(r" [A-ZÁÉÍÓÚ][a-záéíóú]", self.text),
        )
        return "".join(letter for letter, has in zip("dn$N", found, strict=True) if has)

    @lazy
    def topic_direction(self) -> list[float]:
        length = math.sqrt(math.fsum(score * score for score in self.clause.topic_scores))
        return [score / length for score in self.clause.topic_scores]


def statements_in(text: str, clauses: Sequence[Clause], turn: int) -> list[Statement]:
    """The instructions and facts of one message, with the doubtful ones. `clause.matters` tells them apart."""
    return [
        Statement(clause, turn, clauses, text[max(clause.start - 30, 0) : clause.start])
        for clause in clauses
        if clause.matters or (clause.kind == "chatter" and clause.confidence > _DOUBTFUL and clause.text[-1] != "?")
    ]


def link_features(old: Statement, new: Statement) -> list[str]:
    """The evidence that one statement replaces another. Changing this needs `make train`."""

    def steps(name: str, value: float, marks: Iterable[float]) -> list[str]:
        return [f"{name} over {mark}" for mark in marks if value > mark]

    shared = old.subject & new.subject
    likeness = math.fsum(map(mul, old.topic_direction, new.topic_direction))
    sounds = min(max(new.clause.corrects // 1.5, -3), 2)  # How much it sounds like a correction, in six steps.
    features = [
        *steps("corrects", new.clause.corrects, (-4, -3, -2, -1, 0, 1, 2, 3)),
        *steps("message corrects", new.message_corrects, (-3, -2, -1, 0, 1, 2)),
        *steps("likeness", likeness, (-0.1, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8)),
        *steps("shared", len(shared), (0, 2, 4)),
        *steps("share of old", len(shared) / max(len(old.subject), 1), (0.2, 0.4, 0.6)),
        *steps("shared with the rest", len(old.subject & new.context), (0, 2)),
        *steps("rest shared", len(old.context & (new.subject | new.context)), (0, 2)),
        *steps("old matters", old.clause.confidence, (0, 1, 2, 3, 4)),
        *steps("new matters", new.clause.confidence, (-1, 0, 1, 2, 3)),
        f"sounds {sounds} {bool(shared)} {old.topic == new.topic}",
        f"sounds {sounds} {bool(old.values) and old.values == new.values}",
        f"topics {old.topic} {new.topic}",
        f"same topic {old.topic == new.topic} {bool(shared)}",
        f"values {old.values}|{new.values}",
        *(f"both {sort in old.values} {sort in new.values} {sort} {bool(shared)}" for sort in "dn$N"),
        *(f"new {word}" for word in set(new.words)),
        *(f"{old.topic} then {word}" for word in set(new.words)),
        *(f"shares {word}" for word in set(content_words(old.text)) & set(new.words)),
    ]
    if old.numbers and new.numbers:
        nearest = max(min(a, b) / max(a, b, 1) for a in old.numbers[:5] for b in new.numbers[:5])
        features += steps("numbers near", nearest, (0.1, 0.3, 0.5, 0.99))
    return features


def replacements(statements: Sequence[Statement], settled: int = 0) -> dict[Statement, Statement]:
    """For each statement that looks outdated, the first later one that replaces it.

    The first `settled` statements are already known not to replace one another.
    """
    replaced: dict[Statement, Statement] = {}
    recent = deque(statements[:settled], maxlen=_MOST_CANDIDATES)
    for index, new in enumerate(statements[settled:], settled):
        checkpoint()
        # A message does not correct itself. Stored memories have no turns, so any of them can correct an earlier one.
        earlier = [old for old in reversed(recent) if old not in replaced and (old.turn < new.turn or not new.turn)]
        if old := _restated(new, earlier) or _announced(new, earlier) or _corrected(new, earlier):
            replaced[old] = _new_value(new, statements[index + 1 : index + 4])
        recent.append(new)
    return replaced


def _new_value(correction: Statement, following: Sequence[Statement]) -> Statement:
    """After "I'm not in Leeds any more", the statement that says what holds now is usually the next one."""
    only_denies = _DENIAL.search(normalize(correction.text)) or not correction.clause.matters
    same_message = (each for each in following if each.message is correction.message and each.turn)
    stated = (each for each in same_message if each.clause.matters and not _DENIAL.search(normalize(each.text)))
    return next(stated, correction) if only_denies else correction


def _restated(new: Statement, earlier: Sequence[Statement]) -> Statement | None:
    """The same words with another value, as "I live in Rome" is to "I live in Oslo"."""
    if new.topic not in _ONE_AT_A_TIME or "_" not in new.wording:
        return None
    same_words = (old for old in earlier if old.topic == new.topic and old.wording == new.wording)
    return next((old for old in same_words if normalize(old.text) != normalize(new.text)), None)


def _related(old: Statement, new: Statement) -> bool:
    """Whatever the model says, the two must have a word, the topic or a sort of value in common."""
    in_common = old.subject & (new.subject | new.context) or old.topic == new.topic or {*old.values} & {*new.values}
    return bool(in_common) and normalize(old.text) != normalize(new.text)


def _announced(new: Statement, earlier: Sequence[Statement]) -> Statement | None:
    """A change that says so and names what it changes, as in "actually, those boots are a 43"."""
    said = normalize(new.lead_in + new.text)
    denies = bool(_DENIAL.search(normalize(new.text)))
    if not (_DENIAL.search(said) or _CHANGE.search(said) or new.clause.corrects > _PLAINLY) or _ADDITION.search(said):
        return None
    plainly = new.clause.corrects > _PLAINLY

    on_topic = [old for old in earlier if old.topic == new.topic in _ONE_AT_A_TIME and old.clause.matters]

    def evidence(old: Statement) -> float:
        """A point for each word in common (a word has two stems), or for being the only fact on the topic."""
        words = len(old.subject & new.subject) / 2 + len(old.subject & new.context) / 4 * (1 + plainly)
        words = words or float(on_topic == [old] and min(old.clause.confidence, new.clause.corrects + 1.5) > 1)
        if not words or (("n" in old.values) != ("n" in new.values) and not denies):
            return 0  # "My daughter is nine now" says nothing against what has no number in it.
        alike = old.topic == new.topic or bool({*old.values} & {*new.values} - {"N"}) or denies
        return words + alike - 0.5 * sum(not each.clause.matters for each in (old, new))

    best = max(earlier, key=evidence, default=None)
    return best if best and evidence(best) >= 2 else None


def _corrected(new: Statement, earlier: Sequence[Statement]) -> Statement | None:
    if not earlier or new.sounds_corrective < _COULD_CORRECT or _ADDITION.search(normalize(new.text)):
        return None
    scores = {old: link_score(old, new) for old in earlier if old.kind == new.kind and _related(old, new)}
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best] > _LINKED else None


def link_score(old: Statement, new: Statement) -> float:
    """How sure the link is. The model alone trusts likeness too much, so the sound and the topic count again."""
    doubt = min(old.clause.confidence, 0) + min(new.clause.confidence, 0)
    same_value = bool(old.subject & new.subject and old.values and old.values == new.values)
    topic = _WEIGHT_OF_TOPIC if old.topic == new.topic else 0 if same_value else -_WEIGHT_OF_TOPIC
    return (
        link_model().score(link_features(old, new)) + topic + (min(new.sounds_corrective, 1) + doubt) * _WEIGHT_OF_SOUND
    )
