"""Where sentences start and end."""

import re
from collections.abc import Iterator

_BREAK = re.compile(r"""[.!?…。！？\n](?:(?<=[。！？\n])|["'”»)*_]{0,3}(?=[ \t]{1,9}[^\sa-záéíóúñ]))""")
_CASUAL_BREAK = re.compile(rf"{_BREAK.pattern}|[.!?](?= )")
_ABBREVIATION = re.compile(r"(?:\b(?:Mrs?|Ms|Dra?|Sra?|St|Prof|vs|e\.g|i\.e|p\. ?ej|[A-Z])|^\s*\d+)\.$")
_BULLET = re.compile(r"^(?:[-*•>]|#{1,6}|\d{1,3}[.)])\s+")


def spans(text: str, *, casual: bool = False) -> Iterator[tuple[int, int]]:
    """Where each sentence starts and ends. Together the spans cover the text. A `casual` one needs no capital.

    >>> list(spans("ok? no lists", casual=True))
    [(0, 3), (3, 12)]
    """
    start = 0
    for mark in (_CASUAL_BREAK if casual else _BREAK).finditer(text):
        end = mark.end()
        if mark[0] != "." or not _ABBREVIATION.search(text[max(start, end - 8) : end]):
            yield start, end
            start = end
    yield start, len(text)


def sentences(text: str) -> list[str]:
    """
    >>> sentences("Ask Dr. Ruiz. It costs $3.50!\\n- Today")
    ['Ask Dr. Ruiz.', 'It costs $3.50!', 'Today']
    """
    found = (_BULLET.sub("", text[start:end].strip()) for start, end in spans(text))
    return [sentence for sentence in found if sentence]
