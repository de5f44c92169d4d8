"""The check of a reading against its file: is the file's text in the conversation that was read from it?

No reader knows every field, so this check knows no format. It looks for each text of the JSON in the draft.
A text that is not there, and that the reader did not set aside, was missed.
"""

import re
from collections import Counter
from collections.abc import Iterator

from mostrador.base.errors import InputError
from mostrador.base.notes import note
from mostrador.readers.draft import Draft
from mostrador.readers.files.json_stream import embedded
from mostrador.readers.parts.fields import as_text, excerpt, plain_key

# What these fields hold is about the conversation, and is not said in it.
BOOKKEEPING = re.compile(
    r".*(?:metadata|signature|title|name|url|timestamp|createdat|updatedat|exportat)"
    r"|id|date|time|created|model|sender|author|speaker|role?|from|tags|usage|headers|stop|stopsequences"
    r"|annotations|citations|logprobs|encryptedcontent|provideroptions"
)
TEXT_FIELDS = ("content", "text", "parts", "system", "instructions", "prompt", "thinking", "output", "result")
# One word under any other field is taken for an id or a setting.
PROSE = re.compile(r"\S\s+\S|[^\x00-\x7f]|\w[.?!]\Z")
MEDIA = ("images", "audio", "video", "files")
PROBE_CHARS = 60
FEW_CHARS = 100  # A stray label can outweigh a very short chat, and is no reason to refuse it.
SEARCH_CHARS = 300_000_000  # Past this much searching, about a second's worth, a sample of the texts is checked.


def check_coverage(value: object, draft: Draft) -> None:
    """Refuse a reading that is empty or that missed most of the text. Note any other text that it missed."""
    observed = draft.observed()
    texts = [*draft.texts(), *(compaction.summary for compaction in (observed.compactions if observed else ()))]
    missed = _missed(value, texts, draft.aside)
    draft.aside.clear()
    fields = ", ".join(excerpt(field, 40) for field, _ in missed.most_common(3))
    if missed and (not draft.has_text or missed.total() > max(FEW_CHARS, sum(map(len, texts)))):
        raise InputError("read.unexplained", fields=fields)
    if not (draft.is_empty or draft.has_text or any(kind in draft.uncounted for kind in MEDIA)):
        raise InputError("read.empty_messages")
    if missed:
        draft.skip("unknown_fields")
        draft.problems.append(note("notice", "read.unknown_fields", fields=fields))


def _missed(value: object, texts: list[str], aside: list[object]) -> Counter[str]:
    """The number of characters that were not read, by the field that holds them."""
    known = {*texts, *(text for _, text in _texts_in(aside, "text"))}
    doubtful = [(field, text) for field, text in _texts_in(value, "") if text not in known]
    whole = "\n".join(texts)
    step = 1 + len(doubtful) * len(whole) // SEARCH_CHARS
    missed: Counter[str] = Counter()
    for field, text in doubtful[::step]:
        if _occurs(text, whole):
            continue
        inner = embedded(text)  # A reader may have parsed JSON that was kept as text.
        pieces = [text] if inner is None else [piece for _, piece in _texts_in(inner, "")]
        searched = pieces[: 1 + SEARCH_CHARS // (len(doubtful) * len(whole) + 1)]
        missed[field] += step * sum(len(piece) for piece in searched if not _occurs(piece, whole))
    return +missed


def _texts_in(value: object, field: str) -> Iterator[tuple[str, str]]:
    """Each string that may be part of a conversation, with the name of the field that holds it."""
    pending = [(field, value)]
    while pending:
        field, value = pending.pop()
        if isinstance(value, dict):
            pending.extend((key, item) for key, item in value.items() if not BOOKKEEPING.fullmatch(plain_key(key)))
        elif isinstance(value, list):
            pending.extend((field, item) for item in value)
        elif isinstance(value, str) and value.strip() and (plain_key(field) in TEXT_FIELDS or PROSE.search(value)):
            yield field, value


def _occurs(text: str, whole: str) -> bool:
    """Whether the text starts or ends in `whole`, as it is or inside JSON. Readers remove marks from the middle."""
    ends = {text.strip()[:PROBE_CHARS], text.strip()[-PROBE_CHARS:]}
    return any(end in whole or as_text([end])[2:-2] in whole for end in ends)
