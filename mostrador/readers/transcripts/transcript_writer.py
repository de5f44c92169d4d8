"""Chats as text that a person can edit and the transcript reader can read again."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from mostrador.base.translation import LANGUAGES, Language
from mostrador.readers.formats.transcript import looks_like_markup
from mostrador.readers.transcripts.code_blocks import FENCE, code_blocks
from mostrador.readers.transcripts.labels import MARK, NAME_WORDS, NEW_CHAT_WORDS, WRITTEN
from mostrador.readers.transcripts.relabeling import INLINE_LABEL
from mostrador.scenario import Chat, Message


def write_transcript(chats: Sequence[Chat], language: Language) -> str:
    """The chats as a typed transcript.

    >>> write_transcript([Chat(messages=(Message(role="user", text="Hola"),))], "es")
    'Usuario: Hola'
    """
    column = LANGUAGES.index(language)
    blocks = []
    for chat in chats:
        speaks = any(message.role == "user" for message in chat.messages)
        if len(chats) > 1 or chat.date or (chat.messages and not speaks):
            date = f" {chat.date.isoformat()}" if chat.date else ""
            blocks.append(f"--- {NEW_CHAT_WORDS[column]}{date} ---")
        previous = None
        for message in chat.messages:
            for meaning, note, text in _parts(message, previous, NAME_WORDS[column]):
                label = WRITTEN[meaning][column] + (f" ({note})" if note else "")
                blocks.append(f"{label}:{_body(text)}")
            previous = message
    return "\n\n".join(blocks)


def _parts(message: Message, previous: Message | None, name_word: str) -> Iterator[tuple[str, str, str]]:
    """The meaning, the note in parentheses and the text of each label that a message needs."""
    name = _quoted(message.name)
    if message.role in ("tool", "function"):
        retrieved = message.role == "tool" and message.kind == "retrieval"
        yield ("retrieval", name or "tool", message.text) if retrieved else (message.role, name, message.text)
        return
    # The reader joins a call to the assistant message before it. An empty label keeps them as two messages.
    would_join = previous is not None and (previous.role, previous.kind) == ("assistant", "text")
    if message.text.strip() or name or would_join or not message.calls:
        meaning = message.role if message.kind in ("text", "interruption") else message.kind
        yield meaning, name and f"{name_word}: {name}", message.text
    for call in message.calls:
        yield "call" if call.id else "older_call", _quoted(call.name), call.arguments


def _quoted(name: str) -> str:
    return re.sub(r"[()%:`\s]", lambda character: quote(character[0]), name)


def _body(text: str) -> str:
    text = text.strip().replace("\r\n", "\n").replace("\r", "\n")
    lines = text.split("\n")
    # Whole code blocks stay as they are. An unclosed fence is escaped, or it would pair with one in a later message.
    whole = 2 * len(list(code_blocks(text))) == len(FENCE.findall(text))

    def escaped(number: int, line: str) -> str:
        bare = line.lstrip("\\")
        if not looks_like_markup(bare):
            return line
        if bare != line or MARK.match(bare):
            return f"\\{line}"
        return f"\\{line}" if (not whole if FENCE.match(bare) else number == len(lines)) else line

    whole = whole and not any(FENCE.match(line) and MARK.match(line) for line in lines)
    first = lines[0]
    on_own_line = "```" in first or "~~~" in first or not first or INLINE_LABEL.search(f" {first}")
    written = [escaped(number, line) for number, line in enumerate(lines, 1)]
    return "\n".join(["", *written] if on_own_line else [f" {first}", *written[1:]]).rstrip()
