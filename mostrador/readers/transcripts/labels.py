"""The lines that give a typed transcript its shape: speakers' labels, and the line that starts a chat."""

import re
from collections.abc import Iterable
from itertools import islice

from mostrador.base import limits
from mostrador.base.errors import InputError
from mostrador.readers.parts.speakers import NAMES, OTHER_ROLES, QUESTION_WORDS, ROLE_WORDS
from mostrador.readers.transcripts.code_blocks import outside_code

# The labels that `write_transcript` writes, in English and Spanish. Both are read whatever the app's language.
WRITTEN = {
    "user": ("User", "Usuario"),
    "assistant": ("Assistant", "Asistente"),
    "system": ("System", "Sistema"),
    "developer": ("Developer", "Desarrollador"),
    "reasoning": ("Assistant reasoning", "Razonamiento del asistente"),
    "memory": ("Stored memory", "Memoria guardada"),
    "retrieval": ("Retrieved text", "Texto recuperado"),
    "call": ("Tool call", "Llamada a herramienta"),
    "tool": ("Tool result", "Resultado de herramienta"),
    "older_call": ("Function call", "Llamada a función"),
    "function": ("Function result", "Resultado de función"),
}
NEW_CHAT_WORDS = ("New chat", "Nueva conversación")
NAME_WORDS = ("name", "nombre")

# These words also start ordinary lines ("Memory: 16 GB"), so the lines around them decide whether they are labels.
LOOSE = {word: role for word, role in OTHER_ROLES.items() if role != "function"} | {
    **dict.fromkeys(("reasoning", "razonamiento", "thinking", "pensamiento"), "reasoning"),
    **dict.fromkeys(("memory", "memoria"), "memory"),
    **dict.fromkeys(("retrieved", "recuperado"), "retrieval"),
}
MEANINGS = {word.lower(): meaning for meaning, pair in WRITTEN.items() for word in pair}
PLAINLY_LABELS = {*MEANINGS, *ROLE_WORDS}
MEANINGS |= ROLE_WORDS | NAMES | QUESTION_WORDS | LOOSE

_SPACE = r"[ \t\xa0\u200b\ufeff]*+"
_TIME = r"[\[(]?\d[\d:/.,T \-]{3,24}+(?:[ap]\.?[ ]?m\.?)?[\])]?"
_EMOJI = r"[\U0001f300-\U0001faff][\u200d\ufe0f\U0001f300-\U0001faff]{0,6}+"
_WORD = "|".join(map(re.escape, sorted(MEANINGS, key=len, reverse=True)))
_LABEL = rf"""
    (?P<lead>\#{{1,6}}+|>|[-•]|\*(?=[ ])|\d{{1,5}}[.)](?=[ ]))?{_SPACE}
    (?:{_TIME}{_SPACE}(?:-{_SPACE})?)?
    (?P<open>\*{{1,2}}+|_{{1,2}}+|\[|<)?(?:{_EMOJI}{_SPACE})?
    (?P<word>{_WORD})(?:[ ]\d{{1,5}}+(?=\W{{0,2}}:))?(?![^\W_])
    (?:(?:\*\*|__)?{_SPACE}(?:\((?P<note>[^()\n]*+)\)|\[\d[^\[\]\n]{{0,30}}\]))?
    (?(open)(?:(?P<inner>{_SPACE}[:：])?(?:\*{{1,2}}+|_{{1,2}}+|\]|>))?)
    (?:{_SPACE}(?P<colon>[:：])|(?(inner)|(?:{_SPACE}$|(?<=[\]>])(?=[ ]))))
"""
_RULE = r"[-=—–─_*#~\[\]()<> \t]"
_NEW_CHAT = rf"""
    (?P<before>{_RULE}{{0,200}}+)
    (?:new[ ](?:chat|conversation)|nuevo[ ]chat|chat[ ]nuevo
      |nueva[ ]conversaci[oó]\u0301?n|conversaci[oó]\u0301?n[ ]nueva)
    (?![^\W_])(?P<after>[^\n]{{0,200}}+)$
"""
_FLAGS = re.IGNORECASE | re.MULTILINE | re.VERBOSE
# The lookahead rejects a line with no letters at once, which keeps a file full of symbols quick to read.
_LINE = rf"^(?=[^a-z\n]*+[a-z]){_SPACE}"
MARK = re.compile(rf"{_LINE}(?:{_NEW_CHAT}|{_LABEL})", _FLAGS)
NEW_CHAT = re.compile(rf"{_LINE}{_NEW_CHAT}", _FLAGS)


def starts_chat(line: re.Match[str]) -> bool:
    """Whether a line with the words "new chat" is a divider, and not a sentence or a page's button."""
    before, after = line["before"].strip(), line["after"].strip()
    has_words, has_year = any(map(str.isalpha, after)), re.search(r"\d{4}", after)
    if not has_words:
        return bool(before or has_year) and (before not in ("-", "*") or bool(after))
    ruled = bool(before) and after[-1] in "-=—–─]" and before not in ("-", "*")
    return ruled or bool(has_year and len(after.split()) <= 7 and re.search(r"\d[\W_]*$", after))


def dividers_in(text: str) -> list[re.Match[str]]:
    """The text's new-chat lines."""
    return not_too_many(filter(starts_chat, outside_code(NEW_CHAT.finditer(text), text)))


def word_of(label: re.Match[str]) -> str:
    return (label["word"] or "").lower()


def opens_as_transcript(text: str) -> bool:
    """Whether this opening text has a label or a new-chat line. If so, a table or page below is only quoted."""
    return any(
        starts_chat(mark) if mark["word"] is None else mark["colon"] and word_of(mark) in PLAINLY_LABELS
        for mark in islice(MARK.finditer(text), 100)
    )


def not_too_many(labels: Iterable[re.Match[str]]) -> list[re.Match[str]]:
    """The labels as a list. Some will turn out to be ordinary text, so ten times the message limit is allowed."""
    found = list(islice(labels, 10 * limits.MESSAGES))
    if len(found) == 10 * limits.MESSAGES:
        raise InputError("error.messages", limit=limits.MESSAGES)
    return found


def with_bodies(text: str, labels: list[re.Match[str]]) -> list[tuple[re.Match[str], str]]:
    """Each label, and the text from it to the next."""
    ends = [*(label.start() for label in labels[1:]), len(text)]
    return [(label, text[label.end() : end]) for label, end in zip(labels, ends, strict=False)]
