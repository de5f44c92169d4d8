"""A talk on a page. As with the picture, the server places it, and the browser moves it from there on its own."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

from components.kit import browser
from components.state.session import get_session
from mostrador.views.talk import packing
from mostrador.views.talk.slides import Talk

Place = Mapping[str, int]  # Any of a slide's index, a choice's and a turn.


def show(
    talk: Talk,
    place: Place,
    moved: Callable[[Place], object],
    *,
    look: Literal["framed", "presented", "inline"],
    keys: bool = True,
) -> None:
    """`moved` is told of what `place` names. The rest, such as a choice that is only being tried, is the browser's."""
    session = get_session()

    def taken(sent: Mapping[str, Any]) -> Place:
        return {name: value if sent.get(name) is None else int(sent[name]) for name, value in place.items()}

    data = browser.placed("talk", dict(place), moved, (session.page.name, look, len(talk.slides)), taken)
    packed = session.screen.cached("packed talk", talk, lambda: packing.packed_talk(talk))
    data |= {"talk": packed, "options": {"look": f"m-{look}", "keys": keys}}
    browser.mount("talk", "talk", data, library=packing.script() + browser.placing_script(), css=packing.style_sheet())
