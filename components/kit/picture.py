"""The moving picture on a page.

The session owns the turn, and the picture is a field that shows it. The server *places* the picture at a turn, under
the field's key. The browser moves it from there on its own, and sends that key with the turn where the user stops.
A turn that the server changes for any other reason makes a new field, whose key outdates the moves still on their way.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from components.kit import browser
from components.state.session import get_session
from components.state.shared import once_for_all
from mostrador.scenario import View
from mostrador.views.picture import sources
from mostrador.views.picture.frames import packed_frames
from mostrador.views.report import Report


def show(
    report: Report,
    *,
    lead: str | None = None,
    rows: Sequence[str] = (),
    chat: bool = False,
    cached: bool = False,
    apart: bool = False,
    pointing: bool = False,
    minor: bool = False,
    key: str = "picture",
) -> None:
    """Draw one large bar for the product `lead`, a bar with its line for each of `rows`, and the slider.

    With `apart`, the headline and the chat go where `slot` is called. With `pointing`, a message or a fact opens in
    the page's reader. With `minor`, the headline is not the page's title.
    """
    options = {"lead": lead, "rows": list(rows), "chat": chat, "apart": apart, "pointing": pointing, "minor": minor}
    products = tuple(dict.fromkeys(filter(None, (lead, *rows))))
    session = get_session()
    shown = (session.page.name, session.work.opened.chats, len(report.timeline.steps), report.timeline.is_log)
    data = browser.placed(key, report.step, session.go_to, shown, int)
    data |= {"frames": _frames(report, key, products, chat, cached), "options": options}
    browser.mount("picture", key, data, library=sources.script() + browser.placing_script(), css=sources.style_sheet())


def slot(part: Literal["headline", "chat"], key: str = "picture") -> None:
    browser.mount("slot", f"{key}-{part}", {"key": key, "part": part})


def _frames(report: Report, key: str, products: tuple[str, ...], chat: bool, cached: bool) -> str:
    def compute() -> str:
        return once_for_all(packed_frames, whole, products=products, chat=chat, cached=cached)

    whole = replace(report, view=View(lang=report.view.lang, zoom=report.view.zoom, sizes=report.view.sizes))
    drawn = (whole, products, chat, cached)
    return get_session().screen.cached(f"frames-{key}", drawn, compute)
