"""Two kinds of transcript whose labels need mending before they can be read."""

import re
from collections import Counter

from mostrador.readers.transcripts.code_blocks import outside_code
from mostrador.readers.transcripts.label_choice import Mark, meaning_of
from mostrador.readers.transcripts.labels import MARK, not_too_many

INLINE_LABEL = re.compile(r" (?=(?:User|Assistant|Usuario|Asistente|Human): )")
PERSON = re.compile(r"^(?=.)\*{0,2}([^\W\d_]{2,20}+(?: [^\W\d_]{1,20}+)?)\*{0,2}:\*{0,2}", re.MULTILINE)


def with_line_breaks(text: str) -> str:
    """A transcript that was pasted as one line, with a line for each label."""
    line = text.strip()
    return INLINE_LABEL.sub("\n", line) if "\n" not in line and MARK.match(line) else text


def has_unknown_speaker(text: str, marks: list[Mark]) -> bool:
    """Whether nobody answers the user, while some other name starts about as many lines."""
    meanings = [meaning_of(mark) for mark in marks]
    if "assistant" in meanings or "user" not in meanings:
        return False
    names = Counter(line[1] for line in _named_lines(text, marks))
    return any(count >= meanings.count("user") - 1 for count in names.values())


def _named_lines(text: str, marks: list[Mark]) -> list[re.Match[str]]:
    """The lines that start with a name and a colon, and are not labels already."""
    taken = {mark.start() for mark in marks}
    return [line for line in not_too_many(outside_code(PERSON.finditer(text), text)) if line.start() not in taken]


def with_user_labeled(text: str, marks: list[Mark]) -> str:
    """The transcript with `User:` in place of a person's name, if that person is who the assistant answers."""
    meanings = [meaning_of(mark) for mark in marks]
    if "user" in meanings or meanings.count("assistant") < 2:
        return text
    lines = _named_lines(text, marks)
    for name, count in Counter(line[1] for line in lines).most_common(1):
        turns = [line for line in lines if line[1] == name]
        speaks_first = turns[0].start() < next(mark.start() for mark in marks if mark["word"])
        if count >= meanings.count("assistant") - 1 and (speaks_first or "chat" not in meanings):
            starts, ends = (
                [0, *(line.end() for line in turns)],
                [*(line.start() for line in turns), len(text)],
            )
            return "User:".join(text[start:end] for start, end in zip(starts, ends, strict=True))
    return text
