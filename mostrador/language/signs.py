"""Finding a sign of `signs.toml` in a clause, and telling when the rest of its message takes its force away."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from importlib.resources import files
from itertools import pairwise
from typing import NamedTuple

from mostrador.language.features import Word, bare
from mostrador.language.splitting import HEAD_CHARS
from mostrador.language.text import normalize

_MOST_WORDS_OF_A_PROCEDURE, _MOST_WORDS_OF_A_LEAD_IN = 60, 8
_PLEASE = frozenset({"please", "pls", "plz", "porfa", "porfi"})
_POLITE_QUESTION = re.compile(
    r"(?:please |por favor )?(?:(?:can|could|would|will) (?:you|u)|(?:me )?p(?:uede|odria)s)\b"
)
_THIS_TIME = re.compile(r"\b(?:this (?:one|time)|(?:in|for) (?:this|these)|for now|here$|esta vez|en est[eao]|aqui$)\b")
_ASKS_FOR_A_PIECE = re.compile(
    r"(?:^|[.!?] |\b(?:please|now|you|lets|favor|ahora) )(?:re-?write|write|draft|create|generate|compose|continue|make"
    r"|reescribe|escribe|escribeme|redacta|crea|genera|continua|haz|hazme) (?:me )?"
    r"(?:an?|the|this|that|it|another|some|\d+|una?|el|la|est[eao]|otr[oa])\b"
    r"(?! \W?\d+(?: an? \w+)?\W*$)"  # "Make that 5" corrects a number.
)
_HANDS_OVER_A_TEXT = re.compile(
    r"\b(?:re-?write|rephrase|paraphrase|translate|summari[sz]e|proofread|correct|fix|improve|edit|shorten|analy[sz]e"
    r"|review|reply to|respond to|reescribe|traduce|resume|corrige|mejora|revisa|analiza"
    r"|(?:this|following|an?|my) (?:text|email|e-mail|message|article|story|essay|letter|post)"
    r"|(?:este|siguiente) (?:texto|correo|mensaje|articulo))\b[^\n:.]{0,120}(?::|[.?]? *\n)",
    re.IGNORECASE,
)


class Sign(NamedTuple):
    name: str
    kind: str
    pattern: re.Pattern[str]
    least_odds: float
    anywhere: bool


def _load() -> dict[str, Sign]:
    kinds = tomllib.loads((files(__package__) / "signs.toml").read_text(encoding="utf-8"))
    words, found = kinds.pop("words"), {}
    for kind, signs in kinds.items():
        for name, sign in signs.items():
            phrases = re.sub("<([A-Z]+)>", lambda word: words[word[1]], "|".join([*sign["en"], *sign["es"]]))
            found[name] = Sign(
                name, kind, re.compile(rf"\b(?:{phrases})(?!\w)"), sign["least_odds"], "anywhere" in sign
            )
    return found


_SIGNS = _load()


class Context(NamedTuple):
    """What the rest of a message says about its clauses."""

    asks_for_a_piece: bool  # Of writing. The constraints on that piece end with it.
    handed_over_from: int  # Where a text starts that is there to be worked on, and is not said to the assistant.

    @classmethod
    def of(cls, message: str) -> "Context":
        hands_over = _HANDS_OVER_A_TEXT.search(message, 0, HEAD_CHARS)
        asks = _ASKS_FOR_A_PIECE.search(normalize(message[:HEAD_CHARS]))
        return cls(bool(asks), hands_over.end() if hands_over else len(message))


def is_a_procedure(sentence: Sequence[Word]) -> bool:
    return len(sentence) <= _MOST_WORDS_OF_A_PROCEDURE and bool(_SIGNS["procedure"].pattern.search(bare(sentence)))


def sign_in(words: Sequence[Word], odds: Mapping[str, float], context: Context) -> Sign | None:
    """The first sign in a clause that the model agrees with. `odds` are the model's for each kind."""
    agreed = [sign for sign in _SIGNS.values() if odds[sign.kind] >= sign.least_odds]
    if not agreed or len(words) < 2 or words[0].start >= context.handed_over_from:
        return None
    if words[-1].after == "?" and not _POLITE_QUESTION.match(bare(words)):
        return None
    phrases = [bare(words[start:]) for start in _fresh_starts(words)]
    is_for_now = context.asks_for_a_piece or _THIS_TIME.search(phrases[0])
    for sign in sorted(agreed, key=lambda sign: odds[sign.kind], reverse=True):
        if (sign.anywhere or not is_for_now) and any(map(sign.pattern.search, phrases)):
            return sign
    return None


def _fresh_starts(words: Sequence[Word]) -> list[int]:
    """Where a request can start in a clause that runs on: after a colon, at a capital, or at a "please"."""
    gaps = enumerate(pairwise(words[:_MOST_WORDS_OF_A_LEAD_IN]), 1)
    return [0, *(at for at, (last, word) in gaps if last.after == ":" or word.capital or word.bare in _PLEASE)]


def without_lead_in(words: Sequence[Word], sign: Sign) -> Sequence[Word]:
    """Without the "One thing first:" before a rule."""
    colon = next((at for at, word in enumerate(words[:_MOST_WORDS_OF_A_LEAD_IN], 1) if word.after == ":"), 0)
    return words[colon:] if sign.pattern.search(bare(words[colon:])) else words
