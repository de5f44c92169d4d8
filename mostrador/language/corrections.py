"""Which later clause replaces a sure statement.

A wrong link marks a true fact as out of date, so it takes one of three things: a new value for something that has only
one, a change that is announced and names the old thing, or a denial of it. For the rest, `may_change` finds sentences
for the user to judge.
"""

import re
from collections import defaultdict
from typing import Generic, NamedTuple, TypeVar

from mostrador.language.clauses import Clause
from mostrador.language.text import NUMBER_WORDS, contains, normalize, subject

T = TypeVar("T")

_ARTICLE = r"(?:an?|the|una?|el|la|my|mi)\b"
_HAS_ONE_VALUE = {
    "home": r"^(?:(?:i|we) (?:now |just )?(?:live in|moved to)"
    rf"|(?:ahora )?(?:vivo en|vivimos en|me mude a|nos mudamos a)) (?!{_ARTICLE})",
    "employer": r"^(?:i (?:now )?work (?:at|for)|(?:ahora )?trabajo (?:en|para)) ",
    "name": r"^(?:my name is|me llamo|mi nombre es) ",
    "age": r"^(?:i'?m|i am|tengo) (?=\d+ (?:years old|anos))",
    "budget": r"^(?:(?:my|our) budget is|(?:mi|nuestro) presupuesto es(?: de)?) (?:now )?(?=\W?\d)",
}
_ONE_VALUE = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _HAS_ONE_VALUE.items()))
_CHANGE = re.compile(
    r"\b(?:actually|correction|wait|now|instead|turn(?:s|ed) out|i meant|make (?:that|it)|changed?|scratch that|sorry"
    r"|after all|en realidad|correccion|corrijo|espera|ahora|en vez de|resulta|me equivoque|me confundi|cambi\w+|perdon"
    r"|mejor|que sean?|al final)\b|, not? "
)
_DENIAL = re.compile(
    r"\bno longer\b|\b(?:not|don'?t|isn'?t)\b(?=.* any ?more)| any ?more\b|^forget (?:about )?(?=the )"
    r"|\bya no\b|^olvida(?:te de)? (?=l|el )"
)
_ADDITION = re.compile(r"\b(?:also|too|as well|another|second|tambien|tmb|ademas|otr[oa]|segund[oa])\b")
_NUMBER = re.compile(rf"\d+(?:[.,:]\d+)*|\b(?:{'|'.join(sorted(NUMBER_WORDS))})\b")
_LEAD_IN_CHARS = 30  # "Actually," is often a clause of its own.


class _Said(NamedTuple):
    turn: int
    subject: frozenset[str]
    numbers: frozenset[str]
    counted: set[str]
    value: str  # For something that has only one.


def _numbers(said: str) -> frozenset[str]:
    return frozenset(_NUMBER.findall(said))


def _counted(said: str) -> set[str]:
    """The word after each number."""
    return {word.strip(".,!") for after in _NUMBER.split(said)[1:] for word in after.split()[:1]}


def _about(said: str) -> frozenset[str]:
    """Its terms, without its numbers and the words that announce a change."""
    return subject(_NUMBER.sub(" ", _CHANGE.sub(" ", _DENIAL.sub(" ", said))))


class Standing(Generic[T]):
    """The sure statements that nothing has replaced yet, however long ago they were said."""

    def __init__(self) -> None:
        self._said: dict[T, _Said] = {}
        self._by_term: dict[str, list[T]] = defaultdict(list)
        self._with_one_value: dict[str | None, T] = {}

    def add(self, statement: T, clause: Clause, turn: int) -> None:
        said = normalize(clause.text)
        if _DENIAL.search(said):
            return
        if opening := _ONE_VALUE.match(said):
            self._with_one_value[opening.lastgroup] = statement
        value = said[opening.end() :] if opening else ""
        self._said[statement] = _Said(turn, _about(said), _numbers(said), _counted(said), value)
        for term in self._said[statement].subject:
            self._by_term[term].append(statement)

    def replaced_by(self, clause: Clause, turn: int, message: str) -> T | None:
        """The statement that this clause replaces, which then stands no more."""
        if not self._said or clause.text.endswith("?") or clause.is_for_one_piece:
            return None
        said = normalize(clause.text)
        with_lead_in = normalize(message[max(clause.start - _LEAD_IN_CHARS, 0) : clause.end])
        is_announced = bool(_CHANGE.search(with_lead_in))
        old = self._given_a_new_value(said, is_announced) if clause.sign or not turn else None
        if not old and (_DENIAL.search(said) or (is_announced and _NUMBER.search(said))):
            old = self._named(said)
        # A message does not correct itself. Stored memories have no turns, so any of them can correct an earlier one.
        if not old or _ADDITION.search(with_lead_in) or self._said[old].turn == turn > 0:
            return None
        del self._said[old]
        return old

    def _given_a_new_value(self, said: str, is_announced: bool) -> T | None:
        """As "I live in Rome" is to "I live in Oslo". But "I work at a hospital" may only describe the old value."""
        opening = _ONE_VALUE.match(said)
        old = self._with_one_value.get(opening.lastgroup) if opening else None
        if not opening or old is None or old not in self._said:
            return None
        value, old_value = said[opening.end() :], self._said[old].value
        describes = any(re.match(_ARTICLE, each) for each in (value, old_value)) and not is_announced
        if old_numbers := _numbers(old_value):
            return None if describes or old_numbers <= _numbers(value) else old
        return None if describes or subject(value) & subject(old_value) or contains(value, old_value) else old

    def _named(self, said: str) -> T | None:
        """The latest statement that has most words of this clause, which denies it or gives it another number."""
        about, numbers, denies = _about(said), _numbers(said), _DENIAL.search(said)

        def is_changed(old: _Said) -> bool:
            shared = len(about & old.subject)
            counts_the_same = 2 * shared >= len(old.subject) or old.counted & _counted(said)
            has_new_number = old.numbers and numbers - old.numbers and counts_the_same
            return 3 * shared >= 2 * len(about) and bool(denies or has_new_number)

        sharing = dict.fromkeys(each for term in sorted(about) for each in self._by_term.get(term, ()))
        changed = [each for each in sharing if each in self._said and is_changed(self._said[each])]
        return max(changed, key=lambda each: self._said[each].turn, default=None)


def names_nothing_new(fact: str, sentence: str) -> bool:
    """Whether the sentence is about the fact alone, so that a number in it can only be the fact's."""
    return _about(normalize(sentence)) <= _about(normalize(fact))


def may_change(fact: str, sentence: str) -> bool:
    """Whether a later sentence is worth showing before the fact is repeated. Only the user can tell if it replaces it.

    >>> may_change("there are 4 of us", "wait no, 5 of us"), may_change("there are 4 of us", "we land on the 3rd")
    (True, False)
    """
    old, new = normalize(fact), normalize(sentence)
    is_announced, has_new_number = bool(_CHANGE.search(new) or _DENIAL.search(new)), _numbers(new) - _numbers(old)
    if not (is_announced or has_new_number) or new.endswith("?") or contains(new, old.strip(" .")):
        return False
    shared = _about(old) & _about(new)
    if _numbers(old) and has_new_number:
        return 2 * len(shared) > len(_about(old)) or (is_announced and bool(shared or _counted(old) & _counted(new)))
    return is_announced and bool(shared)
