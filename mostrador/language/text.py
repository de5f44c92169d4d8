"""Words: normalizing, stop words, stems, and which of the two languages a text is in."""

import re
import threading
import unicodedata
from bisect import bisect_left

import Stemmer

from mostrador.base.translation import Language

_ENGLISH = """a about above after again all also am an and any are as at be because been before being below
between both but by can could d did didn do does doesn doing don down during each even ever few for from
further get got had has have having he her here hers herself him himself his how i if in into is isn it
its itself just let ll m may me might more most much must my myself no nor not now of off oh ok okay on
once only or other our ours out over own please re really s same shall she should so some such t than
thanks that the their theirs them themselves then there these they this those through to too under until
up us ve very was we were what when where which while who whom why will with won would yeah yes yet you
your yours yourself"""
_SPANISH = """a ahi ahora al algo algun alguna algunas alguno algunos alli ante antes aqui asi aun aunque bien
cada como con cual cuales cuando cuanta cuantas cuanto cuantos de debe deberia debo del desde despues donde
e el ella ellas ellos en entonces entre eres es esa esas ese eso esos esta estaba estamos estan estar estas
este esto estos estoy favor fue fueron gracias ha habia hacia han has hasta hay he hemos la las le les lo los
mas me mi mia mio mis misma mismo mucha muchas mucho muchos muy nada ni no nos nosotros nuestra nuestro o otra
otras otro otros para pero poco podria por porque puede pueden puedes puedo pues que quien se segun ser sera
seria si sido sin sobre solo somos soy su sus tambien tan tanto te tenemos tengo ti tiene tienen tienes toda
todas todo todos tu tus un una unas uno unos usted va vamos voy y ya yo"""

ENGLISH_STOP = frozenset(_ENGLISH.split())
SPANISH_STOP = frozenset(_SPANISH.split())
STOP = ENGLISH_STOP | SPANISH_STOP
_NUMBERS = """two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty sixty eighty
hundred thousand dos tres cuatro cinco seis siete ocho nueve diez doce quince veinte treinta cuarenta cincuenta
sesenta ochenta cien mil"""
NUMBER_WORDS = frozenset(_NUMBERS.split())

# Scripts without spaces are indexed a character at a time.
WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W_\u3040-\u30ff\u3400-\u9fff]+")
_ASCII_WORD = re.compile(r"[a-z0-9]+")  # The same words in plain text, found sooner.
_JOINED = re.compile(r"[a-z0-9]{2}|\d[.,]\d")
_ACCENTS = re.compile(r"[\u0300-\u036f]")
_QUOTES = str.maketrans("‘’“”«»", '\'\'""""')


def normalize(text: str) -> str:
    """Without case, accents, curly quotes or runs of spaces: the form in which texts are compared.

    >>> normalize("  ¿Qué  DÍA? ")
    '¿que dia?'
    """
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFD", text)).translate(_QUOTES)
    return " ".join(text.casefold().split())


def find(normalized: str, wanted: str) -> int:
    """Like `str.find`, but never inside a longer word or number: "room 3" is not in "room 39"."""
    start = normalized.find(wanted)
    while start >= 0:
        end = start + len(wanted)
        if not (start and _JOINED.match(normalized, start - 1)) and not _JOINED.match(normalized, end - 1):
            return start
        start = normalized.find(wanted, start + 1)
    return -1


def contains(normalized: str, wanted: str) -> bool:
    return wanted in normalized and find(normalized, wanted) >= 0


def locate(text: str, wanted: str) -> tuple[int, int] | None:
    """Where some normalized text lies in the text as it was typed.

    >>> locate("Sí,  el DÍA", "el dia")
    (5, 11)
    """
    start = find(normalize(text), wanted) if wanted else -1
    if start < 0:
        return None

    def reach(normalized_length: int) -> int:
        return bisect_left(range(len(text)), normalized_length, key=lambda end: len(normalize(text[:end])))

    return reach(start + 1) - 1, reach(start + len(wanted))


def content_words(text: str) -> list[str]:
    words = _ASCII_WORD.findall(text.lower()) if text.isascii() else WORD.findall(normalize(text))
    return [word for word in words if word not in STOP]


_thread = threading.local()  # A Snowball stemmer cannot be shared between threads.


def _stemmer(name: str) -> Stemmer.Stemmer:
    stemmers = vars(_thread)
    if name not in stemmers:
        stemmers[name] = Stemmer.Stemmer(name)
    return stemmers[name]


def terms(text: str) -> list[str]:
    """Each content word's English stem and its Spanish one (in capitals, to keep them apart).

    A question is often too short to tell its language, and chats mix the two. Indexing both stems
    needs no guess, and a word that matches under both counts for more.

    >>> terms("los hornos")
    ['horno', 'HORN']
    """
    words = content_words(text)
    return [*_stemmer("english").stemWords(words), *map(str.upper, _stemmer("spanish").stemWords(words))]


_CASUAL_STOP = frozenset(
    terms("im ive hes shes theres dont cant u ur pls like use q pa x xq always never siempre nunca")
)


def subject(text: str) -> frozenset[str]:
    """The terms that say what a text is about."""
    return frozenset(terms(text)) - _CASUAL_STOP


def language_of(text: str) -> Language:
    sample = text[:2000]
    words = WORD.findall(normalize(sample))
    lead = sum((word in SPANISH_STOP) - (word in ENGLISH_STOP) for word in words)
    return "es" if lead + sum(map(sample.count, "¿¡ñ")) + any(mark in sample for mark in "áíóú") > 0 else "en"


def shorten(text: str, characters: int) -> str:
    """One line of at most this many characters, cut between words where it can be."""
    line = " ".join(text[: characters * 4].split())
    if len(line) <= characters and not text[characters * 4 :].strip():
        return line
    head = line[: characters - 1]
    return (head.rpartition(" ")[0] if " " in head[characters // 2 :] else head).rstrip(" ,;:.") + "…"


# Control characters, and the marks with which a user's text could turn the words after it around.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")
_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """One line that is fit for a label, a slide or a terminal."""
    return _DIRECTION_MARKS.sub("", _UNPRINTABLE.sub(" ", text))
