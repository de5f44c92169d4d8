"""The memory store at one turn: to read, and on the Why page to edit."""

from functools import partial

import streamlit as st

from components.kit import text, widgets
from components.panels import pieces, pointing
from components.state.session import SessionState, get_session
from mostrador.analysis.facts.memories import StoredMemory, stored_memories
from mostrador.base.translation import Translator
from mostrador.language.text import shorten
from mostrador.recall.memory import MemoryEntry
from mostrador.scenario import editing
from mostrador.scenario.request_body import digest
from mostrador.views.report import Report

CARDS_A_PAGE = 8


def _stored(report: Report, product: str) -> list[StoredMemory]:
    return list(stored_memories(report.facts, report.replay(product).counted, report.record(product)))


def cards(report: Report, product: str) -> None:
    """The entries that went in, then the latest of the others."""
    tr, drawn = report.tr, []
    latest_first = reversed(_stored(report, product))
    for memory in sorted(latest_first, key=lambda memory: not memory.brought)[: pieces.MOST_PIECES]:
        remarks = [
            str(memory.entry.date or ""),
            tr("store.on_counter" if memory.brought else "store.stays"),
            tr("store.outdated") if memory.replaced_by else "",
        ]
        content = pieces.highlighted(report, memory.entry.text)
        drawn.append(pieces.card("memory", " · ".join(filter(None, remarks)), content))
    text.show(pieces.scroller(f"{tr('why.tab_memory')}: {report.name(product)}", drawn or [tr("store.empty")]))


def editor(report: Report) -> None:
    session, tr = get_session(), report.tr
    product = next((p for p in (report.product, *report.products) if report.replay(p).settings.memory), report.product)
    memories = _stored(report, product)
    text.note(tr("store.about", product=report.name(product)) if memories else tr("store.empty"))
    shown = _one_page(memories, tr)
    for first in range(0, len(shown), 2):
        for column, memory in zip(st.columns(2), shown[first : first + 2], strict=False):
            with column.container(border=True, gap="xsmall"):
                _editable_card(session, memory)
    if session.scenario.memory_edits:
        widgets.button(
            tr("store.restore"),
            "restore-memory",
            lambda: session.change(memory_edits=()),
            icon=":material/undo:",
        )


def _one_page(memories: list[StoredMemory], tr: Translator) -> list[StoredMemory]:
    """A store too large for one page can be searched and paged."""
    if len(memories) <= CARDS_A_PAGE:
        return memories
    with st.container(horizontal=True):
        wanted = widgets.line(tr("store.search"), "store-search", "").strip().casefold()
        found = [memory for memory in memories if wanted in memory.entry.text.casefold()]
        page = widgets.page_of(len(found), CARDS_A_PAGE, "store-page")
    if not found:
        text.note(tr("store.not_found"))
    return found[page]


def _editable_card(session: SessionState, memory: StoredMemory) -> None:
    tr, entry = session.tr, memory.entry
    # A position would pass to the next card when this one is deleted.
    name = f"memory-{digest(entry.original, entry.turn, str(entry.date))}"
    source = tr("word.turn_n", n=entry.turn) if entry.turn else tr("store.beforehand")
    remarks = [
        str(entry.date or ""),
        source,
        tr("store.on_counter" if memory.brought else "store.in_history" if memory.in_history else "store.stays"),
        tr("store.rank", n=memory.rank) if memory.rank else "",
        tr("store.outdated") if memory.replaced_by else "",
    ]
    rewrite = partial(_rewrite, session, entry)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        text.note(" · ".join(filter(None, remarks)))
        widgets.button(
            tr("store.delete"), f"delete-{name}", partial(rewrite, ""), icon=":material/delete:", type="tertiary"
        )
    widgets.text_box(
        tr("store.note", source=source),
        f"{name}-text",
        entry.text,
        rewrite,
        height="content",
        label_visibility="collapsed",
    )
    if memory.replaced_by:
        text.note(tr("line.since", text=shorten(memory.replaced_by, 120)))
    pointing.changed_button(entry.text, f"changed-{name}", type="tertiary")


def _rewrite(session: SessionState, entry: MemoryEntry, typed: str) -> None:
    session.change(editing.edit_memory(session.scenario, entry.original, typed.strip()))
