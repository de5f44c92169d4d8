"""The rule to give amounts in one currency or unit."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from mostrador.language.rules.texts import Answer
from mostrador.language.rules.verdict import KEPT, UNTOLD, Verdict, broken


class Unit(NamedTuple):
    name: str
    measures: str
    named: str  # A pattern for how a rule names it.
    written: str  # One for an amount of it, where N is the number.


_ALL = (
    Unit("in_pounds", "money", r"pounds|sterling|gbp|£|libras", r"£ ?N|N ?(?:GBP|libras esterlinas)"),
    Unit("in_euros", "money", r"euros?|eur|€", r"€ ?N|N ?(?:€|euros?\b|EUR)"),
    Unit("in_dollars", "money", r"dollars?|dolares|usd", r"(?:US)?\$ ?N|N ?(?:dollars|d[oó]lares|USD)|USD ?N"),
    Unit("in_pesos", "money", r"pesos(?! en)|mxn|clp", r"(?<!US)\$ ?N(?![\d.,]{0,15} ?(?:USD|d[oó]l))|N (?:mil )?(?:pesos|MXN|CLP)"),
    Unit("in_grams", "weight", r"metric\w*|grams?|gramos|kilos?|kilograms?|kg", r"N ?(?:k?g|(?:kilo)?gram\w*|kilos?)\b"),
    Unit("in_ounces", "weight", r"imperial|ounces|onzas|lbs|cups|tazas", r"N ?(?:oz|ounces?|onzas?|lbs?|cups?|tazas?)\b"),
    Unit("in_celsius", "temperature", r"metric\w*|celsius|centigrad\w+", r"N ?(?:[°º] ?C\b|(?:\w+ )?(?:Celsius|cent[ií]grad))"),
    Unit("in_fahrenheit", "temperature", r"imperial|fahrenheit", r"N ?(?:[°º] ?F\b|(?:\w+ )?Fahrenheit)"),
    Unit("in_meters", "length", r"metric\w*|(?:kilo|centi)?met(?:er|re|ro)s|km|cm", r"N ?(?:[kcm]?m|\w{0,5}met(?:er|re|ro)s?|kilómetros?)\b"),
    Unit("in_miles", "length", r"imperial|miles(?! de)|millas|feet|inches|pulgadas", r"N ?(?:miles?(?! de)|millas?|feet|ft|inch\w*|pulgadas?)\b"),
)  # fmt: skip
_ABOUT_MONEY = re.compile(
    r"\b(?:pric|cost|money|amount|currenc|budget|sterling|preci|dinero|plata|monto|moneda|importe)|£"
)
_SENTENCE = re.compile(r"(?:[^.!?\n]|\.\d)+")


def asked_for(asked: str) -> Iterator[Unit]:
    """Each unit that a rule asks for, if it is the only one named for what it measures."""
    lead = r"(?:\b(?:in|use|using|only|to|always|me|and|en|usa|solo|siempre|y|sistema) (?:\w+ )?|^)"
    named = [unit for unit in _ALL if re.search(rf"{lead}(?:{unit.named})(?!\w)", asked)]
    for unit in named:
        could_be_a_weight = unit.name == "in_pounds" and not _ABOUT_MONEY.search(asked)
        if sum(other.measures == unit.measures for other in named) == 1 and not could_be_a_weight:
            yield unit


def mention(unit: Unit) -> str:
    return "|".join(other.named for other in _ALL if other.measures == unit.measures)


@cache
def _patterns(unit: Unit) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """For amounts of it, and of any unit that measures the same."""
    alike = "|".join(other.written for other in _ALL if other.measures == unit.measures)
    own, either = (
        re.compile(re.sub(r"\bN\b", lambda _: r"(?<![\d.,])\d(?:[\d.,]{0,15}\d)?", each))
        for each in (unit.written, alike)
    )
    return own, either


def uses_only(unit: Unit, answer: Answer) -> Verdict:
    """Another unit beside the wanted one, in the same sentence, is a conversion."""
    own, either = _patterns(unit)
    if not re.search(r"\d", answer.prose) or not either.search(answer.prose):
        return UNTOLD
    without = (each for each in _SENTENCE.finditer(answer.prose) if not own.search(each[0]))
    spans = [match.span() for each in without for match in either.finditer(answer.prose, *each.span())]
    return broken(spans) if spans else KEPT
