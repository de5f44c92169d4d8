"""A rule and an answer, in the forms that the checks read."""

import re

from mostrador.base.lazy import lazy
from mostrador.language.text import normalize

_QUOTED = re.compile(r"""["“«]([^"”»\n]{1,120})["”»]|(?<!\w)['‘]([^\n]{1,60}?)['’](?!\w)""")
_NEGATION = (
    r"\b(?:no|not|don'?t|never|stop|quit|without|avoid|skip|refrain|drop|ditch|lay off|zero|hate|instead of|rather than|ni"
    r"|sin|nunca|jamas|nada de|evita\w*|deja(?:te)? de|basta de|cero|odio|quita\w*|olvidate de|prohibid\w+|en (?:vez|lugar) de)\b"
    r"(?! (?:forget|olvides|te olvides|more than|less than|fewer than|longer|mas de|menos de|other|exce|pase|super))"
)
_ENDS_A_NEGATION = (
    r"[.;!?(]| - |\b(?:but|instead(?! of)|just|only|because|since|pero|sino|mejor|solo|porque|que me)\b"
    r"|(?:,|\band|\by) (?:i|always|use|write|give|put|keep|answer|reply|make|end|start|usa|pon|dame|escrib\w+|respond\w+)\b"
)
_NEGATED = re.compile(rf"{_NEGATION}.*?(?={_ENDS_A_NEGATION}|$)")
_QUALIFIED = re.compile(
    r"\b(?:(?<!even )if|unless|except|when|where|(?:too|so|as) (?:many|much)|overuse|fewer(?! than)|sometimes|only for"
    r"|si|salvo|excepto|cuando|a menos|tant[oa]s?|demasiad\w+|abus\w+|solo para)\b"
    r"(?! (?:i |te |yo |te lo |que te |que yo |que )*(?:ask|say|tell|pid|dig)| (?:you )?(?:answer|reply|respond|contest)| contestes)"
)
_CODE = re.compile(r"```.*?(?:```|\Z)|`[^`\n]+`|https?://\S+", re.DOTALL)
_QUOTATION = re.compile(r'^[ \t]*>.*$|"[^"\n]{1,400}"|“[^”\n]{1,400}”|«[^»\n]{1,400}»', re.MULTILINE)
_MAY_HAVE_EITHER = re.compile(r'[`>"“«]|://')


class Rule:
    """Its texts are normalized, with each quotation as its number in angle brackets.

    >>> rule = Rule('No lists or "delve", just prose.')
    >>> rule.refused, rule.asked, rule.quoted(rule.refused)
    ('no lists or <0>, ', '  just prose.', ['delve'])
    """

    def __init__(self, text: str) -> None:
        self._quotations = [match[1] or match[2] for match in _QUOTED.finditer(text)]
        numbers = iter(range(len(self._quotations)))
        self.typed = _QUOTED.sub(lambda _: f"<{next(numbers)}>", text)
        self.said = normalize(self.typed)
        self.refused = "; ".join(_NEGATED.findall(self.said))  # What stands under a negation.
        self.asked = _NEGATED.sub("  ", self.said)
        self.is_qualified = bool(_QUALIFIED.search(self.said))  # It holds only sometimes, or only in part.

    def quoted(self, part: str) -> list[str]:
        numbers = map(int, re.findall(r"<(\d{1,3})>", part))
        found = (self._quotations[number].strip(" ,") for number in numbers if number < len(self._quotations))
        return [each for each in found if re.search(r"\w", each)]


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


class Answer:
    def __init__(self, text: str) -> None:
        self.text = text

    @lazy
    def prose(self) -> str:
        """Its own words. Code and quotations are blanked, so that every position stays the same."""
        if not _MAY_HAVE_EITHER.search(self.text):
            return self.text
        without_code = _CODE.sub(_blank, self.text)
        own = _QUOTATION.sub(_blank, without_code)
        return own if re.search(r"\w", own) else without_code  # An answer that is all in quotation marks is its own.
