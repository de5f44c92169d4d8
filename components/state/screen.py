"""What belongs to the page that a visitor has open. None of it is input, so Undo and the tab's copy leave it out."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from mostrador.base.errors import InputError
from mostrador.base.notes import Note
from mostrador.views.pointing import Pointing

T = TypeVar("T")


@dataclass
class Screen:
    page: str = ""
    next_page: str = ""  # One to switch to, with the tab that it opens at.
    next_panel: str = ""
    tab_answered: int = 0  # The number of the last message taken from the tab's storage.
    unsent: dict[str, str] = field(default_factory=dict)  # By box: typing that an earlier session never received.
    notices: dict[str, list[Note]] = field(default_factory=dict)  # By the area of the page that shows them.
    audience: str = ""  # Who links are for, once the visitor has said.
    pointing: Pointing | None = None  # Set while the chat is open in full.
    _memo: dict[str, tuple[object, Any]] = field(default_factory=dict)

    def cached(self, name: str, key: object, compute: Callable[[], T]) -> T:
        """Work something out again only when its key changes. It lives and dies with this visitor."""
        if name not in self._memo or self._memo[name][0] != key:
            self._memo[name] = key, compute()
        value: T = self._memo[name][1]
        return value

    @contextmanager
    def trying(self, area: str = "top") -> Iterator[None]:
        """Bad input becomes a notice, and the state stays as it was."""
        self.notices.pop(area, None)
        try:
            yield
        except InputError as error:
            self.notices[area] = [error.note]
