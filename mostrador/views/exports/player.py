"""One HTML file that plays a chat's turns or a talk's slides, with no server and no network, as the app does."""

import json
from html import escape
from importlib.resources import files
from string import Template

from mostrador.language.text import printable
from mostrador.views.picture import sources
from mostrador.views.picture.frames import packed_frames
from mostrador.views.report import Report
from mostrador.views.talk import packing
from mostrador.views.talk.slides import Talk

_KEYS = {"ArrowRight": 1, "ArrowDown": 1, "PageDown": 1, "ArrowLeft": -1, "ArrowUp": -1, "PageUp": -1}


def to_html(report: Report, holds: str = "") -> bytes:
    """`holds` tells the reader which of the user's texts are in the file."""
    note = f"Mostrador · {report.assumptions}. " + (f"{report.tr('paste.player_note')} {holds}" if report.lead else "")
    options = {"lead": report.lead, "rows": report.columns, "chat": bool(report.lead), "headline": True, "keys": _KEYS}
    page = Template((files(__package__) / "player.html").read_text(encoding="utf-8")).substitute(
        language=report.tr.language,
        note=escape(note.strip()),
        style=sources.style_sheet(),
        script=sources.script(),
        options=json.dumps(options).replace("<", "\\u003c"),  # A link names the columns, and could end the script.
        turn=report.step,
        frames=packed_frames(report, list(dict.fromkeys(filter(None, (report.lead, *report.columns))))),
    )
    return page.encode()


def talk_to_html(talk: Talk) -> bytes:
    page = Template((files(__package__) / "talk.html").read_text(encoding="utf-8")).substitute(
        language=talk.tr.language,
        title=escape(printable(talk.slides[0].title)),
        style=packing.style_sheet(),
        script=packing.script(),
        talk=packing.packed_talk(talk),
    )
    return page.encode()
