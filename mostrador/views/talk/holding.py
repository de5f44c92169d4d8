"""Which of the user's texts some slides hold, worked out from the words that are on them."""

from collections.abc import Sequence

from mostrador.sharing.shown import own_texts
from mostrador.sharing.snapshot import Snapshot
from mostrador.views.picture.quoted import fields_quoting, texts_quoted
from mostrador.views.talk.slides import Card, Moving, Slide, parts_in


def texts_on(slides: Sequence[Slide], snapshot: Snapshot) -> frozenset[str]:
    parts = [part for slide in slides for choice in slide.choices for part in parts_in(choice.picture)]
    items = {item.text for part in parts if isinstance(part, Card) for item in part.items}
    # An excerpt may end in an ellipsis, and a note starts with its month.
    words = {text.rstrip("…") for item in items for text in (item, item.partition(": ")[2])}
    held = fields_quoting(snapshot.scenario, words) | {"chats", "question", "outline", "setups", "facts", "text"}
    for part in parts:
        held |= texts_quoted(part.report) if isinstance(part, Moving) else set()
    return frozenset(own_texts(snapshot) & held)
