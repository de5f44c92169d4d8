"""A remark for the user, which is worded only when its language is known."""

from dataclasses import dataclass, field
from typing import Literal

from mostrador.base.translation import Translator

# What a claim rests on, the firmest first. A notice claims nothing of the chat: it says what became of some input.
Kind = Literal["observed", "counted", "estimated", "simulated", "suggested", "notice"]


@dataclass(frozen=True)
class Note:
    kind: Kind
    key: str
    values: dict[str, object] = field(default_factory=dict, hash=False)

    def explain(self, tr: Translator) -> str:
        values = {name: value.explain(tr) if isinstance(value, Note) else value for name, value in self.values.items()}
        return tr(self.key, **values)

    def __str__(self) -> str:
        return self.explain(Translator("en"))


def note(kind: Kind, key: str, /, **values: object) -> Note:
    return Note(kind, key, values)
