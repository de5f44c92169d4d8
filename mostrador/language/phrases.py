"""Names and noun phrases that are safe to put in a sentence of ours.

There is no parser here, so each function takes only what it is sure of, and would rather return nothing.
"""

import re
from functools import cache

import regex

from mostrador.base.translation import Language
from mostrador.language.text import NUMBER_WORDS, STOP, normalize, terms

_NAME = r"[A-ZÁÉÍÓÚÑ][^\W_]+(?:['’-]\w+)?(?: (?:(?:de|del|la|of|the|&) ){0,2}[A-ZÁÉÍÓÚÑ0-9][^\W_]+(?:['’-]\w+)?){0,3}"
_QUOTED = r"[\"“«']([^\"”»'\n]{2,30})[\"”»']"
_MINE = r"(?:project|business|company|shop|app|book|proyecto|negocio|empresa|tienda|aplicaci[oó]n|libro)"
_PROJECT = re.compile(
    rf"\b(?i:(?:my|our|mi|nuestr[oa]) {_MINE} (?:is called|is named|name is|se llamar?[aá])|call (?:my|our|the) {_MINE}"
    rf"|llama(?: siempre)? (?:al|a mi) {_MINE}(?: por su nombre,)?) (?:{_QUOTED}|({_NAME}))"
    rf"|\b(?i:llama(?: siempre)?) ({_NAME}) (?:al|a mi) {_MINE}"
)
_LONGEST_QUOTE_CHARS, _SHORT_ANSWER_CHARS = 160, 500
_NOT_PROSE = regex.compile(r"[^\p{L}\p{M}\d\s,.:;?¿!¡'’%$€£&()–—-]|\w[.(]\p{L}")
_TWO_WORDS = regex.compile(r"\p{L}\W* \W*\p{L}")
_TOKEN = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*|\S")


def _listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Each determiner that a user may write, and what it becomes in the third person.
_DETERMINERS: dict[Language, dict[str, str]] = {
    "en": {"the": "the", "my": "their", "our": "their", "a": "a", "an": "an", "about": ""},
    "es": {"del": "el", "al": "el", "mi": "su", "mis": "sus"} | {w: w for w in _listed("el la los las un una")},
}
# These follow a determiner without naming a subject: adjectives, and nouns that need a complement.
_NO_SUBJECT = _listed(
    """best worst first second third last next whole right wrong good bad better new old big small little quick short
    long easy simple cheap decent main full half real rough final one ones bit lot couple few way thing things stuff
    idea kind sort type part rest end start point moment minute hour time day week month year night morning weekend
    difference question answer reason example list chance number amount use top back side middle hell heck fuck case
    deal fact sense look go try break help tip tips people guy problem issue today tomorrow tonight version option
    topic subject
    mejor mejores peor primer primera primero primeros primeras segundo segunda tercer tercera ultimo ultima ultimos
    ultimas proximo proxima buen buena buenos buenas mal mala gran nuevo nueva nuevos nuevas viejo vieja pequeno pequena
    unico unica siguiente anterior medio media mitad par monton rato vez veces cosa cosas tema tipo forma manera modo
    parte resto final principio momento hora horas dia dias semana semanas mes meses ano anos noche manana tarde finde
    fin verdad diferencia pregunta respuesta duda ejemplo lista caso cuenta pena lado gente problema menos demas
    onda mano vuelta toque pedo posta dos numero cantidad base punto opcion"""
)
_ENDS_A_PHRASE = _listed(
    "particular specific certain without like since after before until per vs versus "
    "lol tho though btw pls anyway im u rn earlier later ago"
)
_AUXILIARIES = _listed("do does did will would should can could might is are was were if when that make let help")
_BEFORE_A_PRONOUN = _listed("me te se nos le no ya yo que como donde cuando si y ni pero cuanto")
_ENDINGS = {"la": r"(?:[aez]|ion|dad|tud|al|el)$", "una": r"", "los": r"[oe]s$", "las": r"[ae]s$"}


def project_name(clause: str) -> str:
    """
    >>> project_name("Always call my project Tide Pool"), project_name("Always use Times New Roman")
    ('Tide Pool', '')
    """
    match = _PROJECT.search(clause)
    return next(filter(None, match.groups())) if match else ""


def can_be_read_aloud(text: str) -> bool:
    """Whether it is a few words of plain prose, which can stand in quotation marks."""
    is_plain = not _NOT_PROSE.search(text) and not text.isupper()
    return (
        is_plain
        and text.count("(") == text.count(")")
        and _TWO_WORDS.search(text) is not None
        and len(text) <= _LONGEST_QUOTE_CHARS
    )


def subject_of(question: str, answer: str, language: Language) -> str:
    """The noun phrase that a question is about. It counts only if the answer takes up its noun.

    >>> subject_of("how do I clean my oven?", "Let the oven cool.", "en")
    'their oven'
    >>> subject_of("y lo del credito?", "El crédito tarda un mes.", "es")
    'el crédito'
    """
    tokens = _TOKEN.findall(question[:400])
    bare = [token.lower() if token.isascii() else normalize(token) for token in tokens]
    echoed = cache(lambda: terms(answer[:2000]))
    best, most = "", int(len(answer) > _SHORT_ANSWER_CHARS)  # A long answer mentions many things once.
    for index, determiner in enumerate(bare):
        if determiner in _DETERMINERS[language]:
            end = (_english_end if language == "en" else _spanish_end)(bare, index)
            phrase = tokens[index + 1 : end]
            head = terms(phrase[-1 if language == "en" else 0]) if phrase else []
            if (mentions := max(map(echoed().count, head), default=0) if head else 0) > most:
                spelled = " ".join(_spelled_as_in(answer, token) for token in phrase)
                if determiner in ("a", "an") and " " not in spelled and spelled.istitle():
                    continue  # A name takes no "a". This one is a word of another language.
                best, most = f"{_DETERMINERS[language][determiner]} {spelled}".strip(), mentions
    return best


def _is_content(word: str) -> bool:
    closed = word in STOP or word in NUMBER_WORDS or word in _ENDS_A_PHRASE
    return len(word) > 2 and word.replace("-", "").isalpha() and not closed


def _english_end(bare: list[str], determiner: int) -> int:
    """Where the phrase after a determiner ends: one or two words, and then a mark or a small word."""
    end = determiner + 1
    while end < len(bare) and _is_content(bare[end]):
        end += 1
    phrase, before, after = bare[determiner + 1 : end], bare[max(determiner - 1, 0)], bare[end : end + 1]
    if not 0 < len(phrase) <= 2 or phrase[-1] in _NO_SUBJECT or phrase[-1].endswith(("ed", "ly", "est")):
        return determiner
    if after and (after[0].isdigit() or "'" in after[0] or after[0] in NUMBER_WORDS or after[0] == "of"):
        return determiner  # The phrase goes on.
    # In "does the dough keep" and "my dog hates it", the second word is a verb. After a preposition it cannot be.
    may_be_a_subject = (
        determiner == 0 or before in _AUXILIARIES or before in ("and", "but", "so") or not before.isalpha()
    )
    takes_an_object = bool(after) and after[0] in ("it", "them", "me", "us", "up", "out", "to", *_DETERMINERS["en"])
    if len(phrase) == 2 and (may_be_a_subject or takes_an_object or phrase[-1].endswith("ing")):
        return determiner
    if bare[determiner] == "about" and (phrase[0].endswith("ing") or not phrase[-1].endswith("s")):
        return determiner  # Only a plural stands without a determiner.
    return end


def _spanish_end(bare: list[str], determiner: int) -> int:
    """Where the phrase after a determiner ends: one noun, and "de" with another if the phrase then stops."""
    article, noun, rest = bare[determiner], "".join(bare[determiner + 1 : determiner + 2]), bare[determiner + 2 :]
    if not _is_content(noun) or noun in _NO_SUBJECT or not re.search(_ENDINGS.get(article, ""), noun):
        return determiner
    before = bare[determiner - 1] if determiner else ""
    if article in ("la", "los", "las") and before in _BEFORE_A_PRONOUN and before != "y":
        return determiner  # As in "no la uso", where the next word is a verb.
    if (article == "al" and noun.endswith(("ar", "er", "ir"))) or (article, before) == ("mi", "para"):
        return determiner
    if rest[:1] == ["de"] and len(rest) > 1 and _is_content(rest[1]) and not rest[1].endswith(("ar", "er", "ir")):
        return determiner + 4 if len(rest) == 2 or not _is_content(rest[2]) else determiner
    return determiner + 2


def _spelled_as_in(text: str, word: str) -> str:
    """The word with the accents and capitals that an answer gave it in the middle of a sentence."""
    wanted = normalize(word)
    spellings = [found for found in re.findall(r"(?<=[a-záéíóúñ,] )[\w-]+", text[:2000]) if len(found) == len(word)]
    return max((found for found in spellings if normalize(found) == wanted), key=str.islower, default=word)
