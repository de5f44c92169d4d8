"""Text with no speakers: one message or, if the user asks, a turn for each paragraph."""

import re
from collections.abc import Callable, Iterable, Iterator

from mostrador.readers.draft import Draft
from mostrador.readers.parts.dates import start_chat
from mostrador.readers.transcripts.code_blocks import outside_code
from mostrador.readers.transcripts.labels import dividers_in

BLANK_LINES = re.compile(r"\n[^\S\n]*+\n\s*+")
LINE_BREAK = re.compile(r"\n")
LONG_LINE = 40
SENTENCE_ENDS = tuple('.?!…:"”»)。？！')


def paragraphs(text: str) -> Draft:
    return _by_chat(text, _paragraphs)


def one_message(text: str) -> Draft:
    draft = _by_chat(text, lambda whole: [whole])
    if "\n" in text.strip():
        draft.guess("one_text")
    return draft


def _by_chat(text: str, split: Callable[[str], Iterable[str]]) -> Draft:
    dividers = dividers_in(text)
    start, draft = 0, Draft()
    if dividers and not text[: dividers[0].start()].strip():
        opening = dividers.pop(0)
        start, draft = opening.end(), start_chat(opening["after"])
    for divider in [*dividers, None]:
        for part in split(text[start : divider.start() if divider else None].strip()):
            draft.say_if_any("user", part.strip())
        if divider:
            start_chat(divider["after"], draft)
            start = divider.end()
    return draft


def _paragraphs(text: str) -> Iterator[str]:
    by_line = not BLANK_LINES.search(text) and _has_long_lines(text)
    start = 0
    for gap in outside_code((LINE_BREAK if by_line else BLANK_LINES).finditer(text), text):
        yield text[start : gap.start()]
        start = gap.end()
    yield text[start:]


def _has_long_lines(text: str) -> bool:
    """Whether each line is a paragraph, as in text copied from a page, and not one wrapped to a width."""
    lines = [line.rstrip() for line in text.split("\n", 200)[:200]]
    long = [line for line in lines if len(line) >= LONG_LINE]
    ended = [line for line in long if line.endswith(SENTENCE_ENDS) or len(line) > 3 * LONG_LINE]
    return len(long) > 1 and len(ended) > len(long) * 2 / 3
