"""A prompt saved by Google AI Studio: a flat list of chunks, each a text, a thought or a file."""

from mostrador.readers.draft import Draft
from mostrador.readers.formats.gemini import add_parts
from mostrador.readers.parts.blocks import media, text_in
from mostrador.readers.parts.fields import Fields, as_text, messages_in, string, with_plain_keys
from mostrador.readers.parts.speakers import role_of

FIELD = "chunks"


def claims(body: Fields) -> bool:
    return "chunkedprompt" in body


def marks(message: Fields) -> bool:
    return "isthought" in message


def read(body: Fields) -> Draft:
    draft = Draft(model=string(with_plain_keys(body.get("runsettings")).get("model")).removeprefix("models/"))
    draft.say_if_any("system", text_in(body.get("systeminstruction") or None, draft))
    chunks = (with_plain_keys(body.get("chunkedprompt")) or body).get(FIELD)
    draft.set_aside(with_plain_keys(body.get("chunkedprompt")).get("pendinginputs"))  # Typed, but never sent.
    file_alone = False  # A file is a chunk of its own, sent together with the user's next text.
    for number, chunk in enumerate(messages_in(chunks), 1):
        role, text = role_of(chunk.get("role"), number), as_text(chunk.get("text"))
        files = [key for key in chunk if key.startswith(("drive", "inline", "youtube"))]
        for key in files:
            draft.skip(media(key))
        draft.set_aside(chunk.get("grounding"), chunk.get("parts") if text else None)  # The parts repeat the text.
        if file_alone and role != "user":
            draft.say("user", "")
        file_alone = role == "user" and not text.strip() and (file_alone or bool(files))
        if chunk.get("isthought"):
            draft.think(text)
        elif text:
            draft.say_if_any(role, text)
        elif not file_alone:
            add_parts(role, chunk.get("parts"), draft)
    if file_alone:
        draft.say("user", "")
    return draft
