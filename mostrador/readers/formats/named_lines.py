"""Messages that open with a name, often after a time, as WhatsApp writes them in every locale.

Any line can open with a word and a colon. So the names are read as speakers only where the lines also have times and
one name is an assistant's, or once the user has said which name is theirs.
"""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from mostrador.base.errors import InputError
from mostrador.readers.draft import Draft
from mostrador.readers.formats.markdown_chat import SPEAKER
from mostrador.readers.formats.transcript import TITLE_CHARS, without_rule
from mostrador.readers.parts.dates import stored_date
from mostrador.readers.parts.fields import excerpt
from mostrador.readers.parts.speakers import is_an_assistant, known_role
from mostrador.readers.transcripts.code_blocks import outside_code
from mostrador.readers.transcripts.labels import MARK, not_too_many, with_bodies

MOST_SPEAKERS = 4
# Phones write marks of direction, and no-break spaces, into times and names.
_PLAIN = dict.fromkeys(map(ord, "\u200e\u200f\u202a\u202c\u2068\u2069"), "") | {0xA0: " ", 0x202F: " "}
_NOTICE = re.compile("(?<=: )\u200e.*")  # An iPhone files the app's notices under a name, after this mark.
_TIME = r"\d[^\n\]]{0,30}?(?<=\d)[:.]\d\d[^\n\]]{0,24}?"  # With any date and any word for the half of the day.
_STAMP = rf"[ \t]*+(?:\[(?=\D{{0,3}}\d)\D{{0,3}}{_TIME}\] ?|{_TIME} [-–] )"
TIMED = re.compile(rf"^(?P<stamp>{_STAMP})(?:(?P<name>[^:\n]{{1,50}}):(?: |$))?", re.MULTILINE)
NAMED = re.compile(r"^(?P<name>[^\W\d_][\w.'’-]{0,30}+(?: [\w.'’-]{1,20}+){0,3}+) ?:(?=\s)", re.MULTILINE)
_TRAILING = re.compile(r"(?<! ) +$", re.MULTILINE)


class Line(NamedTuple):
    name: str  # Empty for the app's own notice.
    text: str


def _plain(text: str) -> str:
    return _NOTICE.sub("", text).translate(_PLAIN)


def _labels(text: str) -> list[re.Match[str]]:
    """Those of the surest style that has two names."""
    for pattern in (TIMED, SPEAKER, NAMED):
        found = not_too_many(outside_code(pattern.finditer(text), text))
        if pattern is TIMED and found:  # A message can hold a schedule, whose lines have a time and no date.
            digits = len(re.findall(r"\d+", found[0]["stamp"]))
            found = [label for label in found if len(re.findall(r"\d+", label["stamp"])) == digits]
        if len({label["name"] for label in found} - {None}) > 1:
            return found
    return []


def _lines(text: str, labels: list[re.Match[str]]) -> list[Line]:
    return [
        Line((label["name"] or "").strip("~ "), _TRAILING.sub("", without_rule(body)).strip())
        for label, body in with_bodies(text, labels)
    ]


def possible_speakers(text: str) -> list[Line]:
    """The commonest names that open lines, each with the first thing that it says. None, or two or more."""
    text = _plain(text)
    lines = [line for line in _lines(text, _labels(text)) if line.name and line.text]
    counts = Counter(line.name for line in lines)
    names = [name for name, count in counts.most_common(MOST_SPEAKERS) if count > 1 or len(counts) == 2]
    firsts = {line.name: line for line in reversed(lines)}
    return [firsts[name] for name in counts if name in names] if len(names) > 1 else []


def read_timed(text: str, name: str) -> list[Draft]:
    text = _plain(text)
    if not (first := TIMED.search(text, 0, 2 * TITLE_CHARS)) or MARK.search(text, 0, first.start()):
        return []
    labels = _labels(text)
    if not labels or labels[0].re is not TIMED:
        return []
    names = {line.name for line in _lines(text, labels)} - {""}
    assistants = set(filter(is_an_assistant, names))
    is_a_transcript = all(map(known_role, names)) and MARK.match(text, labels[0].start())
    return [_draft(text, labels, assistants)] if assistants and assistants != names and not is_a_transcript else []


def read_as(text: str, user: str) -> Draft:
    """With this name as the user's. The assistant is the likeliest of the others."""
    speakers = [line.name for line in possible_speakers(text)]
    own = next((name for name in speakers if name.casefold() == user.strip().rstrip(":").casefold()), None)
    if own is None:
        raise InputError(
            "read.no_speaker" if speakers else "read.no_speakers", name=excerpt(user), names=", ".join(speakers)
        )
    text = _plain(text)
    labels = _labels(text)
    names = [line.name for line in _lines(text, labels)]
    replies = Counter(after for before, after in pairwise(names) if before == own)
    assistant = max((name for name in speakers if name != own), key=lambda name: (is_an_assistant(name), replies[name]))
    if labels[0].re is not TIMED:  # Other names are then part of a message.
        labels = [label for label, name in zip(labels, names, strict=True) if name in (own, assistant)]
    return _draft(text, labels, {assistant})


def _draft(text: str, labels: list[re.Match[str]], assistants: set[str]) -> Draft:
    draft = Draft(date=stored_date(labels[0].groupdict().get("stamp")))
    if text[: labels[0].start()].strip():
        draft.skip("title")
    for line in _lines(text, labels):
        if line.name:
            draft.say_if_any("assistant" if line.name in assistants else "user", line.text)
    return draft
