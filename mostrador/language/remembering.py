"""Explicit requests to remember something. They are found by rule, whatever the clause model makes of them."""

import re
from collections.abc import Iterator

from mostrador.language.sentences import spans

_REQUEST = re.compile(
    r"""\b(?=[abdgkmnrst])  # Only these letters start a request, and checking for them first is quicker.
    (?: remember | (?:keep|bear)\ in\ mind | (?:don['’]?t|do\ not|never)\ forget | make\ a\ note | memori[sz]e
        | note(?=\ that) | save(?=\ th(?:is|at)\s*:)
        | recuerd(?:a|es)(?:lo)? | record[aá](?:lo)? (?=\ que|\ esto) | recordar(?=\ que) | acu[eé]rdate(?:\ de)?
        | acordate(?:\ de)? | no\ (?:te\ )?olvides(?:\ de)? | ten[eé]?\ (?:en\ cuenta|presente) | toma\ nota(?:\ de)?
        | anota(?=\ que|\ esto|:) | memoriza | guarda(?=\ que|\ esto)
    )\b(?!\ (?:when|what|how|where|who|if|your|the|it|these|those|all|cu[aá]ndo|c[oó]mo)\b)
    (?:\ (?:that|this|que|esto|eso)\b)?(?:,?\ (?:please|pls|por\ favor|porfa)\b)?[\s:,.!]*""",
    re.IGNORECASE | re.VERBOSE,
)
# After these, the verb describes someone's memory ("I remember that…") and asks for nothing.
_SUBJECT = re.compile(
    r"\b(?:i|we|they|he|she|you|u|ll|t|not|cannot|cant|dont|never|always|still|to|me|te|se|le|no|si|quien|ella|él) $",
    re.IGNORECASE,
)
_SHORT_CHARS = 300
_MINE = re.compile(r"(?:i(?: am|['’]?m)|my|our|soy|tengo|mis?|nuestr[oa]s?) ", re.IGNORECASE)
_POLITE = re.compile(r"\b(?:(?:can|could|will|would) (?:you|u)|(?:you|u) to) $", re.IGNORECASE)


def asked_to_remember(text: str) -> Iterator[tuple[int, int]]:
    """Where each thing lies that the message asks to have remembered.

    >>> text = "Oh, and remember that the gate code is 4471. I remember that day."
    >>> [text[start:end] for start, end in asked_to_remember(text)]
    ['the gate code is 4471.']
    """
    if _REQUEST.search(text):
        # In a long message, "remember" is mostly a figure of speech, unless what follows is about the user.
        yield from (span for span in _requested(text) if len(text) <= _SHORT_CHARS or _MINE.match(text, span[0]))


def _requested(text: str) -> Iterator[tuple[int, int]]:
    sentences = [(start, end) for start, end in spans(text) if text[start:end].strip()]
    for index, (start, end) in enumerate(sentences):
        for request in _REQUEST.finditer(text, start, end):
            lead = text[max(start, request.start() - 12) : request.start()]
            if _SUBJECT.search(lead) and not _POLITE.search(lead):
                continue
            if re.search(r"\w", text[request.end() : end]):
                yield request.end(), end
            elif len(text[start : request.start()].split()) > 3:  # "The code is 4471, remember that."
                yield start, request.start()
            elif index and ":" not in request[0]:  # "The code is 4471. Remember that."
                yield sentences[index - 1]
            else:  # "Remember this:", and then the rest of the message.
                yield from sentences[index + 1 :]
            break
