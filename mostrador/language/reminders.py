"""Complaints that the assistant has not done what it was told."""

import re

from mostrador.language.text import normalize, subject

LONGEST_REMINDER_CHARS = 400  # A longer message is mostly about something else.
_COMPLAINT = re.compile(
    r"\b(?:i (?:already |just )?(?:told|asked) (?:you|u)|i (?:already )?(?:said|asked for)"
    r"|(?:you|u) (?:forgot|keep|ignored|did it again|are still|still)|you're still"
    r"|why (?:are|did|do) (?:you|u)(?=.*again)"
    r"|te (?:lo )?(?:dije|pedi|he dicho)|se te olvido|olvidaste|sigues(?= \w+ndo)|volviste a"
    r"|(?:estas|por que)(?=.*otra vez))\b"
)
_ANNOYANCE = re.compile(
    r"\b(?:again|why (?:are|did|do|is|the)|remember|reminder|forget|forgot|we agreed|too long|otra vez|de nuevo"
    r"|por que (?:me |los? |las? )?(?:usas|pones|hablas)|recuerda|acuerdate|quedamos|no habiamos|demasiado larg\w+)\b"
)


def is_a_complaint(said: str) -> bool:
    """Of a normalized message that is known to mention a rule, where a word of annoyance is enough."""
    return len(said) <= LONGEST_REMINDER_CHARS and bool(_COMPLAINT.search(said) or _ANNOYANCE.search(said))


def complains_about(message: str) -> frozenset[str]:
    """The terms of what a complaint is about. Any other message has none.

    >>> "hashtag" in complains_about("You forgot the hashtag!"), complains_about("Add a hashtag.")
    (True, frozenset())
    """
    if len(message) > LONGEST_REMINDER_CHARS or not _COMPLAINT.search(said := normalize(message)):
        return frozenset()
    return subject(_COMPLAINT.sub(" ", said))
