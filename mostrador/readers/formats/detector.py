"""Which format some JSON is in. A new format is one file in this folder and one line here."""

import re
from typing import Protocol

from mostrador.base.errors import InputError
from mostrador.readers.draft import Draft
from mostrador.readers.formats import (
    ai_studio,
    anthropic,
    bedrock,
    chat_completions,
    chatgpt,
    claude,
    deepseek,
    gemini,
    interactions,
    langchain,
    message_tree,
    responses,
    sharegpt,
    typed_parts,
)
from mostrador.readers.parts.coverage import check_coverage
from mostrador.readers.parts.fields import Fields, first, objects_in, with_plain_keys
from mostrador.readers.parts.speakers import known_role


class JsonFormat(Protocol):
    """A module that reads one conversation. The objects it is given have plain keys; see `with_plain_keys`."""

    FIELD: str  # The key that holds the messages.

    def claims(self, body: Fields) -> bool:
        """Whether a whole conversation is in this format."""

    def marks(self, message: Fields) -> bool:
        """Whether one message is typical of this format. This is asked when no format claims the conversation."""

    def read(self, body: Fields) -> Draft: ...


# Formats are tried in order. Each key has a name under `[format]` in `base/locales/readers.toml`.
JSON_FORMATS: dict[str, JsonFormat] = {
    "deepseek": deepseek,
    "chatgpt": chatgpt,
    "claude": claude,
    "ai_studio": ai_studio,
    "message_tree": message_tree,
    "typed_parts": typed_parts,
    "gemini": gemini,
    "sharegpt": sharegpt,
    "interactions": interactions,
    "langchain": langchain,
    "responses": responses,
    "bedrock": bedrock,
    "anthropic": anthropic,
    "chat_completions": chat_completions,
}

MESSAGE_LISTS = ("messages", "mensajes", "conversation", "conversations", "history", "chat", "turns", "data")
ENVELOPES = ("body", "request", "params", "data", "chat", "conversation")  # Batch files and logs use these.
# Logs and training sets keep the reply to a request beside it.
REPLIES = ("response", "choices", "output", "completion", "chosen", "rejected", "preferredoutput", "nonpreferredoutput")
LABELS = ("source", "license", "description", "comment", "note", "notes")  # They describe the file.
COMMENTS = re.compile(r"(?:(?://|#)[^\n]*+\s*+)++")
JSON_START = re.compile(
    r"""(?:\[\s*+)*+\{\s*+(?:["'“}]|\w++\s*+:\s*+["'\[{]|//|/\*|\Z)  # An object, even a miswritten one.
    | [\[{][ \t]*+(?:\n|\Z)                                         # A bracket alone on its line.
    | (?:\[\s*+){4} | (?:\[\s*+)++(?:\]\s*+)*+\Z | \[\s*+(?:null|"[^"\n]*+")\s*+(?:,\s*+["{]|\]\s*+\Z)""",
    re.VERBOSE,
)


def looks_like_json(start: str) -> bool:
    """Whether text that starts this way must be JSON. "[1] See the notes" and "{name}, hello" are prose."""
    start = start.lstrip().lstrip("\ufeff")
    if comments := COMMENTS.match(start):  # "#" can also start an article's heading, so require a conversation.
        start = start[comments.end() :][:500]
        return bool(JSON_START.match(start)) and any(f'"{key}"' in start for key in ("role", *MESSAGE_LISTS))
    return bool(JSON_START.match(start))


def is_message(value: object) -> bool:
    fields = with_plain_keys(value)
    if any(isinstance(fields.get(key), list) for key in MESSAGE_LISTS):
        return False
    return (
        "role" in fields
        or (fields.keys() == {"parts"} and bool(objects_in(fields["parts"])))
        or any(known_role(fields.get(key)) for key in chat_completions.ROLE_FIELDS)
        or any(format.marks(fields) for format in JSON_FORMATS.values())
    )


def identify(value: object) -> tuple[str, Fields] | None:
    """The format of one parsed conversation, and the body to give to its reader."""
    body = {"messages": value} if isinstance(value, list) else with_plain_keys(value)
    for key, format in JSON_FORMATS.items():
        if format.claims(body):
            return key, body
    for field in MESSAGE_LISTS:
        listed = body.get(field)
        if isinstance(listed, list) and (any(map(is_message, listed[:20])) or (field, listed) == ("messages", [])):
            messages = [with_plain_keys(message) for message in objects_in(listed[:1000])]
            marked = (key for key, format in JSON_FORMATS.items() if any(map(format.marks, messages)))
            key = next(marked, "chat_completions")
            return key, {**body, JSON_FORMATS[key].FIELD: listed}
    inner = first(body, *ENVELOPES)
    return identify(inner) if isinstance(inner, dict) else None


def read_json(value: object) -> Draft:
    """One parsed conversation, in whichever format it is, checked against its own text."""
    found = identify(value)
    if found is None:
        raise InputError("read.unknown_json")
    draft = JSON_FORMATS[found[0]].read(found[1])
    outer = with_plain_keys(value)
    draft.set_aside(*map(outer.get, LABELS))
    if replies := list(filter(None, map(outer.get, REPLIES))):
        draft.set_aside(*replies)
        draft.guess("reply")
    check_coverage(value, draft)
    return draft
