"""Gives a talk's slides their links, and a QR code to those that invite the room."""

from collections.abc import Callable

from mostrador.base.errors import InputError
from mostrador.sharing import link, room
from mostrador.sharing.shown import own_texts, shown_on
from mostrador.sharing.snapshot import Snapshot
from mostrador.views.talk.slides import Code, Row, Slide, Talk

_CLOSING_OPENS = 0  # The last slide's code is for taking the talk home, so it opens the first.


def published_at(talk: Talk, url: str) -> Talk:
    """For a file that will be at this address."""
    return _linked(talk, lambda index: f"{url}#{index + 1}" if index else url)


def in_the_app(talk: Talk, snapshot: Snapshot, base: str) -> Talk:
    """The Tour, with links to the app that tells it. An address that only this computer can open gives none."""
    if room.is_local(base):
        return talk
    shown = shown_on("tour", snapshot)

    def link_to(index: int) -> str:
        step, view = talk.slides[index].step or 0, shown.view
        if not view.own_story:
            return link.page_url(base, "tour", {"step": str(step), "lang": talk.tr.language})
        return link.whole_link(shown._replace(view=view.but(step=step, choice=0, present=False)), base, "tour")

    try:
        is_short = len(link_to(0)) <= room.SCANS_AT_ALL_CHARS
    except InputError:
        is_short = False
    return _linked(talk._replace(texts=talk.texts | own_texts(shown)), link_to) if is_short else talk


def _linked(talk: Talk, link_to: Callable[[int], str]) -> Talk:
    def with_link(index: int, slide: Slide) -> Slide:
        if not slide.invites:
            return slide._replace(link=link_to(index))
        url = link_to(_CLOSING_OPENS if index == len(talk.slides) - 1 else index)
        warning = talk.tr("slide.only_here") if room.is_local(url) else ""
        code = Code(url, slide.invites, " ".join(filter(None, (room.readable(url), warning))))
        choices = [each._replace(picture=Row([each.picture, code], (7, 3))) for each in slide.choices]
        return slide._replace(choices=choices, link=link_to(index))

    return talk._replace(slides=[with_link(index, slide) for index, slide in enumerate(talk.slides)])
