"""One HTML file that plays every turn, with no server and no network. It is the app's own picture."""

import json
from html import escape
from importlib.resources import files
from string import Template

from mostrador.base.interruption import checkpoint
from mostrador.language.matching import needle
from mostrador.language.text import contains, normalize
from mostrador.views.picture import sources
from mostrador.views.picture.frames import packed_frames
from mostrador.views.report import Report

_KEYS = {"ArrowRight": 1, "ArrowDown": 1, "PageDown": 1, "ArrowLeft": -1, "ArrowUp": -1, "PageUp": -1}


def texts_quoted(report: Report) -> set[str]:
    """The fields of the scenario that the file shows words of. Every message is there, and what the lines quote."""
    scenario, quotes = report.scenario, set[str]()
    for story in (report.story(product) for product in report.products):
        for step in range(1, len(story.records) + 1):
            checkpoint()
            story.line(step)
        quotes |= set(filter(None, map(needle, story.quoted)))
    sources = {
        "system": [scenario.system],
        "memories": [memory.text for memory in scenario.memories],
        "memory_edits": [edit.new for edit in scenario.memory_edits],
        "documents": [document.text for document in scenario.documents],
        "facts": [text for fact in scenario.facts for text in (fact.text, fact.label)],
        "summaries": [summary.text for summary in scenario.summaries],
    }
    normalized = {name: normalize("\n".join(texts)) for name, texts in sources.items()}
    quoted = {name for name, text in normalized.items() if any(contains(text, quote) for quote in quotes)}
    return {"chats", "question", "setups"} | quoted


def to_html(report: Report, holds: str = "") -> bytes:
    """`holds` tells the reader which of the user's texts are in the file."""
    note = f"Mostrador · {report.assumptions}. " + (f"{report.tr('paste.player_note')} {holds}" if report.lead else "")
    options = {"lead": report.lead, "rows": report.columns, "chat": bool(report.lead), "keys": _KEYS}
    options |= {"headline": True, "slider": True}
    page = Template((files(__package__) / "player.html").read_text(encoding="utf-8")).substitute(
        language=report.tr.language,
        note=escape(note.strip()),
        style=sources.style_sheet(),
        script=sources.script(),
        options=json.dumps(options).replace("<", "\\u003c"),  # A link names the columns, and could end the script.
        turn=report.step,
        frames=packed_frames(report, report.products),
    )
    return page.encode()
