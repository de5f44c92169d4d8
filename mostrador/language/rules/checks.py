"""What can be checked. Each reader takes a rule, and yields a check for each thing of its kind that the rule demands.

A wrong accusation is worse than none. So a reader passes over a rule that it is unsure of, and a check gives no verdict
where two fair ways of counting disagree. Each check is worded under `[check]` in `locales/rules.toml`.
"""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

import regex

from mostrador.language.rules import languages, units
from mostrador.language.rules.texts import Answer, Rule
from mostrador.language.rules.verdict import KEPT, UNTOLD, Verdict, broken, unless_found
from mostrador.language.sentences import sentences
from mostrador.language.text import normalize

_LONGEST_RULE_CHARS = 600


@dataclass(frozen=True)
class Check:
    name: str
    values: tuple[str | int, ...]  # For its wording.
    judge: Callable[[Answer], Verdict] = field(compare=False)
    about: str = field(compare=False)  # A pattern for how a later message mentions it, to lift it or to complain.


def checks_for(text: str) -> list[Check]:
    """
    >>> [check.name for check in checks_for("No lists or emojis, and under 50 words")]
    ['no_lists', 'no_emojis', 'at_most_words']
    """
    if len(text) > _LONGEST_RULE_CHARS:
        return []
    rule = Rule(text)
    return [] if rule.is_qualified else [check for read in _READERS for check in read(rule)]


_BULLET, _NUMBERED = r"^[ \t]*[-*•+◦▪][ \t]+\S.*", r"^[ \t]*\d{1,2}[.)][ \t]+\S.*"
_BULLETS, _ITEMS = re.compile(_BULLET, re.M), re.compile(f"{_BULLET}|{_NUMBERED}", re.M)
# Copying a page drops a list's bullets. That leaves lines after a colon, or short lines that end no sentence.
_UNMARKED_LIST = re.compile(r":[ \t]*(?:\n\s*+\S.{0,200}+$){2}|(?:^\S.{0,60}+(?<![.!?:])(?:\n\s*+|\Z)){3}", re.M)
_LISTS = r"list(?:s|as?|ados?)?|bullets?|bulleted|vinetas?|steps|pasos|enumer\w+|outline|checklist|punt(?:it)?os|guion(?:cit)?[eo]s"
# How a rule names each form, how it looks in an answer, and how many times it must be there to count.
_FORMS: dict[str, tuple[str, re.Pattern[str] | regex.Pattern[str], int]] = {
    "no_lists": (r"(?<!bullet )(?<!bulleted )(?<!numbered )lists|list(?:as|ados|itas)|enumeraciones", _ITEMS, 2),
    "no_bullets": (r"bullets?|bulleted|bulletpoints?|vinetas?", _BULLETS, 2),
    "no_emojis": (r"emojis?|emoticon\w*|caritas", regex.compile(r"\p{Emoji_Presentation}|\p{ExtPict}\ufe0f"), 1),
    "no_tables": (r"tables?|tablas?", re.compile(r"^[^|\n]*\|.*\n[ \t|:]*---[-:| ]*$", re.M), 1),
    "no_headings": (r"headings?|headers?|encabezados?|titulos|subtitulos", re.compile(r"^#{1,6} \S.*", re.M), 1),
    "no_bold": (r"bold\w*|negritas?|negrillas?", re.compile(r"\*\*[^*\n]+\*\*"), 1),
    "no_commas": (r"commas?|(?<!no )(?<!te )comas", re.compile(r",(?!\d)"), 1),
    "no_dashes": (r"(?:em.?)?dash(?:es)?|guion(?:es)? largos?|rayas?", re.compile(r"—|(?<= )–(?= )"), 1),
    "no_exclamations": (r"exclamation\w*|exclamacion\w*", re.compile(r"!(?!\[)"), 1),
}
# A rule about these is not about the answer as a whole.
_A_PART = re.compile(
    r"\b(?:(?:each|every|per|cada|por) (?!(?:single |one of your )?(?:answer|repl|response|message|time|respuesta|mensaje|vez))"
    r"|each$|each\W|titles?|headlines?|subject|captions?|commits?|comments?|variables?|names?|first letter|titulo|nombres?"
    r"|comentarios?|(?:sentences|paragraphs|frases|oraciones|parrafos) (?:under|of|to|de))"
)


def _forbidden_forms(rule: Rule) -> Iterator[Check]:
    for name, (named, looks, fewest) in _FORMS.items():
        within = r"(?! (?:of|in|for|on|de|en|para) (?!(?:your|the|any|all|tus?|las?|lo|ningun\w*) |answ|resp|repl))"
        if re.search(rf"\b(?:{named})\b(?! points? (?:of|for)){within}", rule.refused):
            about = _LISTS if looks in (_ITEMS, _BULLETS) else named
            yield Check(name, (), partial(_without, looks, fewest), about)


def _without(looks: re.Pattern[str] | regex.Pattern[str], fewest: int, answer: Answer) -> Verdict:
    verdict = unless_found([match.span() for match in looks.finditer(answer.prose)], fewest)
    may_have_lost_its_marks = looks in (_ITEMS, _BULLETS) and _UNMARKED_LIST.search(answer.prose)
    return UNTOLD if verdict.obeyed and may_have_lost_its_marks else verdict


_IN_WORDS = {
    word: number
    for names in (
        "one two three four five six seven eight nine ten",
        "una dos tres cuatro cinco seis siete ocho nueve diez",
    )
    for number, word in enumerate(names.split(), 1)
} | {"a single": 1, "una sola": 1, "twenty": 20, "veinte": 20, "thirty": 30, "treinta": 30, "fifty": 50, "cien": 100}
_N = rf"(\d[\d,.]{{0,6}}|{'|'.join(sorted(_IN_WORDS, key=len, reverse=True))})"
_SPACED_WORD, _RUN_OF_LETTERS = re.compile(r"\w\S*"), re.compile(r"\w+")
_UNITS = {
    "words": r"words?|palabras?",
    "sentences": r"sentences?|frases?|oracion(?:es)?",
    "bullets": r"bullets?|vinetas?",
}
# Each bound's wording before and after the amount, and what the least and the most then are.
_BOUNDS: tuple[tuple[str, str, Callable[[int], tuple[int, int | None]]], ...] = (
    (
        r"at least|(?:no|not) (?:less|fewer) than|min\w*(?: of| de)?|al menos|no menos de|por lo menos",
        "",
        lambda n: (n, None),
    ),
    ("", r"or more|minimum|at least|o mas|como minimo|minimo", lambda n: (n, None)),
    (
        r"at most|up to|within|max\w*(?: of| de)?|limit\w*(?: \w+){0,3} (?:to|a)|no longer than|hasta|como mucho"
        r"|(?:no|not|never|don'?t|nunca|sin)(?: \w+){0,3} (?:more than|over|exceed|mas de|exced\w+(?: de)?|pas\w+ de|super\w+)"
        r"(?: las| los)?",
        "",
        lambda n: (0, n),
    ),
    ("", r"or (?:less|fewer)|max\w*|tops|at most|o menos|como (?:maximo|mucho)", lambda n: (0, n)),
    (r"under|below|(?:less|fewer|shorter) than|menos de", "", lambda n: (0, n - 1)),
    (r"more than|over|longer than|mas de", "", lambda n: (n + 1, None)),
    (r"exactly|exactamente", "", lambda n: (n, n)),
)


def _amounts(rule: Rule) -> Iterator[Check]:
    for unit, named in _UNITS.items():
        if unit != "bullets" and _A_PART.search(rule.said):
            continue
        bounds = (
            (*_BOUNDS, ("in|with|use|as|me|en|con|usa|siempre", "", lambda n: (n, n))) if unit != "words" else _BOUNDS
        )
        for before, after, limits in bounds:
            if found := re.search(rf"\b(?:{before}) ?\b{_N} (?:\w+ )?(?:{named})\b,? ?(?:{after})", rule.said):
                least, most = limits(_IN_WORDS.get(found[1]) or int(re.sub(r"\D", "", found[1])))
                bound = "exactly" if least == most else "at_least" if most is None else "at_most"
                about = rf"{named}|longer|shorter|detail\w*|length|in full|expand|larg[oa]s?|cort[oa]s?|detall\w+|extiend\w+"
                yield Check(
                    f"{bound}_{unit}", (least if most is None else most,), partial(_counts, unit, least, most), about
                )
                break


def _counts(unit: str, least: int, most: int | None, answer: Answer) -> Verdict:
    if unit == "words":
        counts = [len(_SPACED_WORD.findall(answer.prose)), len(_RUN_OF_LETTERS.findall(answer.text))]
    elif unit == "sentences":
        counts = [
            sum(each.rstrip("*_)")[-1:] in ".!?" for each in sentences(answer.prose)),
            len(sentences(answer.text)),
        ]
    else:
        counts = [len(_BULLETS.findall(answer.prose)), len(_ITEMS.findall(answer.prose))]
    fit = {least <= count and (most is None or count <= most) for count in counts}
    if len(fit) > 1 or (most is not None and min(counts) < least and max(counts) > most):
        return UNTOLD
    return KEPT if fit.pop() else broken(counted=max(counts) if max(counts) < least else min(counts))


def _letter_case(rule: Rule) -> Iterator[Check]:
    upper, lower = (
        r"\b(?:capital(?: letter)?s|capitalized|upper.?case|caps|mayusculas?)",
        r"\b(?:lower.?case|minusculas?)",
    )
    only_lower = re.search(lower, rule.asked) or re.search(
        r"\b(?:no|sin) (?:capital|upper.?case|mayusculas)", rule.refused
    )
    only_upper = re.search(upper, rule.asked) or re.search(r"\b(?:no|sin) (?:lower.?case|minusculas)", rule.refused)
    if (
        bool(only_lower) != bool(only_upper)
        and not _A_PART.search(rule.said)
        and not re.search(r"\b(?:words?|palabras?|important\w*)\b", rule.said)
    ):
        wrong = regex.compile(r"\p{Lu}\w*" if only_lower else r"\p{Ll}\w*")
        yield Check("lower_case" if only_lower else "upper_case", (), partial(_without, wrong, 1), f"{upper}|{lower}")


def _json(rule: Rule) -> Iterator[Check]:
    def judge(answer: Answer) -> Verdict:
        try:
            json.loads(re.sub(r"\A```\w*|```\Z", "", answer.text.strip()))
        except (ValueError, RecursionError):
            nothing_else = re.search(
                r"\b(?:entire|whole|only|nothing|solo|toda|complet[oa]|unicamente|nada)\b", rule.said
            )
            return UNTOLD if "```" in answer.text and not nothing_else else broken()
        return KEPT

    answers = r"\b(?:answer|repl|respon|output|format|wrap|return|contest|respuesta|salida|devuel|only|solo)"
    if re.search(r"\bjson\b", rule.asked) and re.search(answers, rule.said):
        yield Check("json", (), judge, r"json|plain|prose|texto")


_STARTS, _ENDS = (
    r"start|begin|open|empie[zc]|comien[zc]|arran",
    r"end|finish|clos|conclud|sign|last|termin|acab|cierr|finali|despid",
)
_PROMISE = re.compile(
    r"\b(?:won'?t|will not|avoid\w*|not use|never|evit\w+|no (?:\w+ )?(?:usar|dir|volver)\w*)\b", re.I
)


def _edges(rule: Rule) -> Iterator[Check]:
    for edge, verbs in (("start", _STARTS), ("end", _ENDS)):
        for part, is_wanted in ((rule.asked, True), (rule.refused, False)):
            found = re.search(rf"\b(?:{verbs})\w*(?: \w+){{0,9}}:? (<\d+>)", part)
            for phrase in rule.quoted(found[1]) if found and not _A_PART.search(found[0]) else ():
                name = f"{edge}s_with" if is_wanted else f"does_not_{edge}_with"
                yield Check(name, (phrase,), partial(_at_edge, edge, phrase, is_wanted), re.escape(normalize(phrase)))


def _at_edge(edge: str, phrase: str, is_wanted: bool, answer: Answer) -> Verdict:
    wanted, size = re.findall(r"\w+", normalize(phrase)), len(phrase) + 80
    words = re.findall(r"\w+", normalize(answer.text[:size] if edge == "start" else answer.text[-size:]))
    is_there = (words[: len(wanted)] if edge == "start" else words[-len(wanted) :]) == wanted
    length = len(answer.text.rstrip())
    span = (0, min(len(phrase), length)) if edge == "start" else (max(length - len(phrase), 0), length)
    return KEPT if is_there == is_wanted else broken([span])


def _words(rule: Rule) -> Iterator[Check]:
    if re.search(rf"\b(?:{_STARTS}|{_ENDS})", rule.said) or re.search(r"\b(?:the letter|la letra)\b", rule.said):
        return
    named = re.findall(
        r"\b(?:the word|la palabra) (?!count|limit)(\w+)(?= *$|[,.!;]| (?:please|pls|ever|again|with|porfa|nunca))",
        rule.refused,
    )
    if listed := re.search(r"\b(?:words|keywords|palabras(?: clave)?): ((?:\w+, )+\w+)", rule.refused):
        named += listed[1].split(", ")
    if avoided := [*rule.quoted(rule.refused), *named]:
        found = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, avoided))})(?!\w)", re.IGNORECASE)
        yield Check(
            "avoids", tuple(avoided), partial(_avoids, found), "|".join(re.escape(normalize(each)) for each in avoided)
        )
    includes = re.search(
        r"\b(?:includ|contain|mention|keywords?|the words?|inclu[yi]|mencion|conten|las? palabras?)", rule.asked
    )
    if includes and not rule.refused and not _A_PART.search(rule.said) and (wanted := rule.quoted(rule.asked)):
        yield Check(
            "includes",
            tuple(wanted),
            partial(_includes, wanted),
            "|".join(re.escape(normalize(each)) for each in wanted),
        )


def _avoids(found: re.Pattern[str], answer: Answer) -> Verdict:
    """To promise not to use a word is not to use it."""
    spans = (match.span() for match in found.finditer(answer.prose))
    return unless_found([(a, b) for a, b in spans if not _PROMISE.search(answer.prose, max(a - 40, 0), a)])


def _includes(wanted: list[str], answer: Answer) -> Verdict:
    said = normalize(answer.text)
    return KEPT if all(normalize(each) in said for each in wanted) else broken()


def _language(rule: Rule) -> Iterator[Check]:
    if not _A_PART.search(rule.said) and (code := languages.asked_for(rule.asked)):
        yield Check("language", (code,), partial(languages.is_in, code), languages.mention())


def _units(rule: Rule) -> Iterator[Check]:
    for unit in units.asked_for(rule.asked):
        yield Check(unit.name, (), partial(units.uses_only, unit), units.mention(unit))


_READERS = (_forbidden_forms, _amounts, _letter_case, _json, _edges, _words, _language, _units)
