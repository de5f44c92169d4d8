"""How a sentence wears: first its qualifiers and quoted wording, then its numbers, then all but its topic."""

import re

from mostrador.base.translation import Language, Translator
from mostrador.language.sentences import SPELLED, any_of
from mostrador.language.text import STOP, normalize, shorten


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_NUMBER = rf"(?<![\w.-])(?:\d+(?:[.,]\d+| \d{{3}}\b)*\b|{SPELLED}(?:[ -]{SPELLED})*)"
_RANGE = rf"{_NUMBER}(?:(?:-|–| to | or | a | o ){_NUMBER})?"
_MONTH = any_of(
    """January; February; March; April; May; June; July; August; September; October; November; December; enero;
    febrero; marzo; abril; mayo; junio; julio; agosto; septiembre; octubre; noviembre; diciembre"""
)
_BOUND = any_of(
    """no (?:more|longer) than; (?:fewer|less|more) than; at (?:most|least); under; up to; a maximum of; max;
    no más de; menos de; más de; como máximo; un máximo de; máximo; al menos; hasta"""
)
_OPENER = _pattern(
    r"^(?:"
    + any_of(
        """hi; hello; hey; ok(?:ay)?; oh; so; and; but; also; well; great; perfect; thanks; sure; yes; by the way;
        from now on; hola; oye; bueno; vale; ah; y; pero; además; por cierto; perfecto; gracias; claro; sí;
        de ahora en adelante; a partir de ahora"""
    )
    + r"[,!:]? +)+"
)
_MARKUP = re.compile(r"[*`#|]+|!?\[|\](?:\([^)]*\))?")
_ASIDE = re.compile(r" ?\([^()]*\)| [—–] .*")
_QUOTED = re.compile(r"\"[^\"]+\"|“[^”]+”|«[^»]+»|(?<!\w)['‘][^'’]+['’](?!\w)")
_NAMED_QUOTE = _pattern(rf"(?:\b(?:the|la|las) (?:words?|phrase|line|frase|palabras?|línea) )?(?:{_QUOTED.pattern})")
_QUALIFIER = _pattern(
    r"(?:, )?\b"
    + any_of(
        """exactly; precisely; strictly; always; please; very; really; quite; just; roughly; approximately;
        absolutely; usually; exactamente; estrictamente; siempre; por favor; muy; realmente; aproximadamente;
        normalmente; absolutamente"""
    )
    + r"(?<!not always)(?<!no siempre)(?<!not very)(?<!no muy),?"
)
_LIMIT = _pattern(
    rf",? (?:(?:each|cada un[ao]) )?(?:(?:of|with|de|con) )(?:{_BOUND} {_RANGE} \w+|{_RANGE} \w+ (?:or less|or fewer|"
    rf"at most|como máximo|o menos))(?: each| cada un[ao])?|, (?:each |cada un[ao] )?{_BOUND} {_RANGE} \w+"
)
_SECOND_CLAUSE = _pattern(r"; |, (?:and|but|so|because|which|y|pero|porque|así que|aunque)\b| (?:because|porque) ")
_ABOUT = r"(?:(?:about|around|unos|unas) )?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_DATE = rf"(?:(?:the )?{_DAY} (?:of |de )?{_MONTH}|{_MONTH} {_DAY}\b)(?:(?:,| de)? \d{{4}})?"
_CURRENCY = r"(?:[$€£]|(?:dollars|euros|pesos|dólares)\b)"
# Each figure gives way to words that keep the sentence whole. The entries are in locales/summary.toml.
_FIGURES = [
    (_pattern(r"\b(?:on|el) (?:the )?(?:\d{4}-\d\d-\d\d|\d{1,2}(?:st|nd|rd|th)\b(?! of)|\d+/\d+(?:/\d+)?)"), "day"),
    (_pattern(rf"\b(?:(?:on|el) )?{_DATE}"), "day"),
    (_pattern(rf"\b(?:at (?:\d{{1,2}}:\d\d(?: ?[ap]m)?|{_NUMBER} ?[ap]m)|a las {_NUMBER}(?::\d\d)?)"), "time"),
    (_pattern(rf"{_ABOUT}(?:[$€£] ?\d[\d.,]*\d?k?(?<![.,])|{_RANGE} ?{_CURRENCY})"), "amount"),
    (_pattern(rf"(?:\b(?:el|un) )?{_RANGE} ?(?:%|percent|por ciento)"), "share"),
    (_pattern(rf"{_RANGE} ?(?:°[CF]?|degrees|grados)"), "temperature"),
    (_pattern(r"\b(?:in|en) (?:1[5-9]|20)\d\d\b"), "year"),
]
_COUNTED = _pattern(rf"\b((?:the|these|my|our|los|las|mis|sus) )?({_BOUND} )?{_ABOUT}({_RANGE}) (?=([^\W\d]+))")
_ANY_NUMBER = _pattern(rf"\d|\b{SPELLED}")
_LEFTOVER = _pattern(rf"(\b\w+ )?#?(?<![\w.:/-])(?:[\w.:/-]*\d[\w:/-]*(?:[.,]\d+)*|{_NUMBER})")
# The word before a noun phrase, and what it becomes when the phrase is a summary's topic.
_ARTICLES = {word: word for word in ("the", "a", "an", "el", "la", "los", "las", "un", "una")}
_ARTICLES |= {"my": "their", "our": "their", "mi": "su", "mis": "sus", "del": "el", "al": "el"}
_NOUN_LEAD = {*_ARTICLES, "your", "this", "about", "of", "for", "with", "in", "on", "de", "sobre", "con", "en", "para"}
_NO_TOPIC = re.compile(
    SPELLED + "|" + any_of("keep; like; love; want; need; make; give; use; old; years; quiero; necesito; maximo; anos")
)
_BEFORE_A_NOUN = re.compile(any_of("(?:primer|tercer|buen|mal|gran)(?:[oa]s?)?; (?:nuev|ultim|proxim)[oa]s?; mejor"))
_LONGEST_WORDS = 32


def _tidy(text: str) -> str:
    return re.sub(r" (?=[,;:.?!])|(?<=¿) ", "", " ".join(text.split())).strip(" ,;:.!¡")


def plain(sentence: str) -> str:
    """The sentence without markup, greeting or final stop."""
    text = _OPENER.sub("", _tidy(_MARKUP.sub("", sentence[:600])))
    return shorten(" ".join(text.split()[:_LONGEST_WORDS]) + "…" * (len(text.split()) > _LONGEST_WORDS), 260)


def without_qualifiers(text: str, language: Language) -> str:
    """
    >>> without_qualifiers('Always end with "Ciao" (it matters)', "en")
    'end with a set phrase'
    """
    text = _NAMED_QUOTE.sub(Translator(language)("vague.wording"), _ASIDE.sub("", text))
    return _tidy(_QUALIFIER.sub("", text))


def without_figures(text: str, language: Language) -> str:
    """
    >>> without_figures("answer in three bullets of under 12 words, and be kind", "en")
    'answer in several bullets'
    """
    words = Translator(language)
    first = _SECOND_CLAUSE.split(text, maxsplit=1)[0]
    if len(first.split()) >= 4 and not text.endswith("?"):
        text = first
    if not _ANY_NUMBER.search(text):
        return _tidy(text)
    text = _LIMIT.sub("", text)
    for pattern, kind in _FIGURES:
        text = pattern.sub(words(f"vague.{kind}"), text)

    def counted(match: re.Match[str]) -> str:
        article, bound, number, noun = match.groups()
        if normalize(noun) in STOP:
            return match[0]
        if article:
            return article
        if bound or re.search(r"\d\d", number):  # "Several" would misstate a limit, or a large number.
            return f"{bound or ''}{words('vague.count')} "
        feminine = noun.lower().endswith(("as", "iones", "ades", "ces", "ches", "ases")) and noun != "días"
        return f"{words('vague.several_f' if feminine else 'vague.several')} "

    def leftover(match: re.Match[str]) -> str:
        before = match[1] or ""
        names_it = before and normalize(before) not in STOP  # "room 12" is still a room.
        return before if names_it else before + words("vague.number")

    return _tidy(_LEFTOVER.sub(leftover, _COUNTED.sub(counted, text)))


def topic(text: str, language: Language) -> str:
    """The likeliest noun phrase: the weightiest run of content words after an article or preposition.

    >>> topic("How long does the ganache keep?", "en"), topic("¿Cuánto dura la masa en frío?", "es")
    ('the ganache', 'la masa')
    """
    parts = re.findall(r"[^\W\d_]+(?:['’-][^\W\d_]+)*|\S", _QUOTED.sub(",", text))
    folded = [normalize(part) for part in parts]
    solid = [
        2 < len(word) < 25 and word not in STOP and "'" not in word and not _NO_TOPIC.fullmatch(word) for word in folded
    ]
    best, best_weight = "", 0.0
    for start in (place for place, good in enumerate(solid) if good):
        lead = folded[start - 1] if start else ""
        end = start + 1
        if language == "en":
            while end < len(parts) and solid[end] and end - start < 3:
                end += 1
            asks = {"does", "do", "will", "should", "can"} & set(folded[max(start - 2, 0) : start])
            has_object = {"it", "them", "me", "us", "the", "a", "an", "my", "our"} & set(folded[end : end + 1])
            if end - start > 1 and (asks or has_object or folded[end - 1].endswith("ed")):
                end -= 1  # In "does the dough keep" and "the driver wrote it", the last word is a verb.
        elif _BEFORE_A_NOUN.fullmatch(folded[start]) and solid[end : end + 1] == [True]:
            end += 1
        elif folded[end : end + 1] == ["de"] and solid[end + 1 : end + 2] == [True]:
            end += 2
        if language == "es" and (
            lead == "a" or (lead not in _ARTICLES and re.search(r"[aei]r(?:l[oa]s?|se)?$", folded[start]))
        ):
            lead = ""
        phrase = " ".join(parts[start:end])
        is_name = start > 0 and phrase[0].isupper() and parts[start - 1] not in "¿¡"
        weight = min(len(phrase), 14) + 20 * (lead in _NOUN_LEAD) + 8 * (lead in _ARTICLES) + 10 * is_name - start / 2
        if weight > best_weight or not best:
            phrase = phrase if is_name else phrase[0].lower() + phrase[1:]
            best, best_weight = f"{_ARTICLES.get(lead, '')} {phrase}".strip(), weight
    return best or shorten(text, 24)
