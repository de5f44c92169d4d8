"""Two kinds of transcript whose labels need mending before they can be read."""

import re
from bisect import bisect_left
from collections import Counter

from mostrador.readers.parts.speakers import is_an_assistant
from mostrador.readers.transcripts.code_blocks import outside_code
from mostrador.readers.transcripts.label_choice import Mark, meaning_of
from mostrador.readers.transcripts.labels import MARK, not_too_many, word_of

INLINE_LABEL = re.compile(r" (?=(?:User|Assistant|Usuario|Asistente|Human): )")
PERSON = re.compile(r"^(?=.)\*{0,2}([^\W\d_]{2,20}+(?: [^\W\d_]{1,20}+)?)\*{0,2}:\*{0,2}(?=\s)", re.MULTILINE)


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
    """The transcript with `User:` in place of a name that opens it and then takes turns with an assistant."""
    answers = [mark.start() for mark in marks if is_an_assistant(word_of(mark)) and (mark["colon"] or mark["inner"])]
    if len(answers) < 2 or "user" in map(meaning_of, marks) or not (lines := _named_lines(text, marks)):
        return text
    counts = Counter(line[1] for line in lines)
    name = max((line[1] for line in lines if line.start() < answers[0]), key=counts.__getitem__, default="")
    turns = [line for line in lines if line[1] == name]
    answered = {bisect_left(answers, line.start()) for line in turns}
    if len(answered) < len(answers) * 3 / 4:
        return text
    starts, ends = [0, *(line.end() for line in turns)], [*(line.start() for line in turns), len(text)]
    return "User:".join(text[start:end] for start, end in zip(starts, ends, strict=True))
