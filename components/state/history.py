"""The history of a visitor's changes. Nothing that was ever in it is out of reach of Undo and Redo."""

from dataclasses import dataclass, field

from pydantic import Field

from mostrador.base import limits
from mostrador.base.notes import Note
from mostrador.base.translation import LANGUAGES, Language, Translator
from mostrador.readers import Plain
from mostrador.scenario import Chat, Scenario, Settings, View
from mostrador.scenario.sizes import Sizes
from mostrador.scenario.values import Text, Value
from mostrador.sharing.snapshot import Snapshot

MOST_CHARS = 10 * limits.TEXT_BYTES  # Past this, the oldest steps are let go.


class Intake(Value):
    """What the conversation was last read from."""

    format: str
    uncounted: tuple[str, ...] = ()
    guesses: tuple[str, ...] = ()
    problems: tuple[dict[Language, str], ...] = ()
    plain: Plain = "message"
    user: Text = ""  # The name that the user said is theirs.
    file: str = ""  # The id of an opened file, while the server has it.
    listed: int = 1  # How many conversations it holds.
    picked: tuple[int, ...] = ()
    corrected: dict[int, tuple[Chat, ...]] = Field(default_factory=dict)  # By number, whether picked or not.
    removed: tuple[str, ...] = ()  # The scenario's fields that left with the previous chat.
    kept: tuple[str, ...] = ()  # Those that stayed, because the user had written in them.


class Refusal(Value):
    """Text that a box could not use. It stays in the box, to be mended."""

    text: Text
    why: dict[Language, str]


def in_each_language(said: Note) -> dict[Language, str]:
    return {language: said.explain(Translator(language)) for language in LANGUAGES}


class Work(Value):
    """All that the user has entered, at one step. How it is being looked at, such as the turn, is no part of it."""

    scenario: Scenario = Scenario()
    origin: tuple[str, Language] | None = None
    text: Text = ""  # The Tokens page's.
    deck: tuple[Text, ...] = ()
    sizes: Sizes = Sizes()
    opened: Scenario = Scenario()  # As it came from an example, a link, a file or a paste, before any edit.
    brought: tuple[str, ...] = ()  # The settings that a request or a log set, and that the user has not changed since.
    pasted: Text = ""
    intake: Intake | None = None
    draft: dict[str, Text] = Field(default_factory=dict)  # The form for a story of one's own, by its field.
    addresses: dict[str, Text] = Field(default_factory=dict)  # Where the talk is `published`, and the app `hosted`.
    refusals: dict[str, Refusal] = Field(default_factory=dict)  # By the name of the box.

    def holding(self, snapshot: Snapshot, **others: object) -> "Work":
        shown = {"scenario": snapshot.scenario, "origin": snapshot.origin, "sizes": snapshot.view.sizes}
        return self.model_copy(update={**shown, "text": snapshot.view.text, "deck": snapshot.view.deck, **others})

    def seen(self, view: View) -> Snapshot:
        return Snapshot(self.scenario, view.but(text=self.text, deck=self.deck, sizes=self.sizes), self.origin)

    def without_settings(self) -> "Work":
        """Without what the address holds. It has the sizes, and every setting but the setups."""
        settings = Settings(setups=self.scenario.settings.setups)
        scenario = self.scenario.model_copy(update={"settings": settings})
        return self.model_copy(update={"scenario": scenario, "sizes": Sizes()})


@dataclass
class History:
    steps: list[Work]
    at: int = 0  # The present step.
    _chars: dict[int, int] = field(default_factory=dict)  # The size of each step that brought new text, by its id.

    @property
    def present(self) -> Work:
        return self.steps[self.at]

    def can_move(self, by: int) -> bool:
        return 0 <= self.at + by < len(self.steps)

    def record(self, work: Work) -> None:
        """A change after Undo does not discard the undone steps: they go behind the step that it was made from."""
        present = self.present
        if work == present:
            return
        if work.without_settings() != present.without_settings():
            self._chars[id(work)] = len(work.model_dump_json(exclude={"opened"}))
        self.steps += [present, work] if self.can_move(1) else [work]
        while sum(self._chars.values()) > MOST_CHARS and len(self.steps) > 2:
            self._chars.pop(id(self.steps.pop(0)), None)
        self.at = len(self.steps) - 1

    def amend(self, work: Work) -> None:
        """Change the present step, without a new one."""
        self._chars[id(work)] = self._chars.pop(id(self.present), 0)
        self.steps[self.at] = work
