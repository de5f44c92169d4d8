"""Which of the lines that look like labels are labels. An answer can hold "Model: X200" or "## Memory"."""

import re

from mostrador.readers.parts.speakers import NAMES, QUESTION_WORDS, ROLE_WORDS
from mostrador.readers.transcripts.code_blocks import outside_code
from mostrador.readers.transcripts.labels import LOOSE, MARK, MEANINGS, not_too_many, starts_chat, word_of

Mark = re.Match[str]
SIDES = ("user", "assistant")


def meaning_of(mark: Mark) -> str:
    """A key of `labels.WRITTEN`, or "chat" for a new-chat line."""
    return MEANINGS.get(word_of(mark), "") if mark["word"] else "chat"


def marks_in(text: str) -> list[Mark]:
    """The text's labels and new-chat lines, in order."""
    found = not_too_many(outside_code(MARK.finditer(text), text))
    found = [mark for mark in found if (meaning_of(mark) if mark["word"] else starts_chat(mark))]
    speakers = _speakers([mark for mark in found if meaning_of(mark) in SIDES])
    chosen = {mark.start() for mark in speakers}
    style = _style(speakers[0]) if speakers else ":"
    opening = speakers[0].start() if speakers else len(text)
    compact = len(speakers) > 1 and not any(map(after_blank_line, speakers[1:]))

    def holds(mark: Mark) -> bool:
        if meaning_of(mark) in SIDES:
            return mark.start() in chosen
        if not mark["word"]:
            return True
        if word_of(mark) not in LOOSE:
            return _style(mark) in (style, ":")
        if mark.start() < opening:
            return _style(mark) in (style, ":")
        return _style(mark) == style and (after_blank_line(mark) or (compact and meaning_of(mark) != "memory"))

    return list(filter(holds, found))


def _speakers(marks: list[Mark]) -> list[Mark]:
    # List items, quotes and words with no colon count as labels only if the first label has that style too.
    usual = [mark for mark in marks if _style(mark) not in ("item", "bare")]
    if any(word_of(mark) in ROLE_WORDS for mark in usual) or {*map(meaning_of, usual)} == {*SIDES}:
        marks = [mark for mark in marks if _style(mark) not in {"item", "bare"} - {_style(marks[0])}]
        if usual[0] is not marks[0] and _style(marks[0]) == "bare":  # The first line is a title, such as "ChatGPT".
            marks = usual
    sure = {meaning_of(mark) for mark in marks if word_of(mark) in ROLE_WORDS}
    named = sure | {meaning_of(mark) for mark in marks if word_of(mark) in NAMES}
    marks = [mark for mark in marks if word_of(mark) not in QUESTION_WORDS or meaning_of(mark) not in named]

    upcoming, next_sure = "", []
    for mark in reversed(marks):
        next_sure.append(upcoming)
        upcoming = meaning_of(mark) if word_of(mark) in ROLE_WORDS else upcoming
    speakers: list[Mark] = []
    usual_word: dict[str, str] = {}
    for mark, upcoming in zip(marks, reversed(next_sure), strict=True):
        side, word = meaning_of(mark), word_of(mark)
        takes_turn = not speakers or meaning_of(speakers[-1]) != side
        if side in sure:
            # In a transcript that uses "Assistant:", a name such as "Claude:" is a label only if
            # that side's turn would otherwise be missing.
            is_label = word in ROLE_WORDS or (takes_turn and upcoming != side)
        else:
            is_label = usual_word.setdefault(side, word) == word or takes_turn
        if is_label:
            speakers.append(mark)
    return speakers


def _style(mark: Mark) -> str:
    lead = mark["lead"] or ""
    if lead:
        return lead if lead.startswith("#") else "item"
    return mark["open"] or (":" if mark["colon"] else "bare")


def after_blank_line(mark: Mark) -> bool:
    before = mark.string[max(0, mark.start() - 200) : mark.start()]
    return not before[:-1].rpartition("\n")[2].strip()
