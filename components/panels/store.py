"""The memory store at one turn: to read, and on the Why page to edit."""

from functools import partial
from html import escape
from typing import Any

import streamlit as st

from components.kit import text, widgets
from components.panels import pieces
from components.state.session import SessionState, get_session
from mostrador.base.errors import InputError
from mostrador.language.matching import is_said, overlap
from mostrador.language.text import shorten
from mostrador.scenario import Fact, editing
from mostrador.views.report import Report


def cards(report: Report, product: str) -> None:
    """The entries that went in, then the latest of the others."""
    tr, drawn = report.tr, []
    latest_first = reversed(list(report.stored_memories(product)))
    for memory in sorted(latest_first, key=lambda memory: not memory.brought)[: pieces.MOST_PIECES]:
        remarks = [
            str(memory.entry.date or ""),
            tr("store.on_counter" if memory.brought else "store.stays"),
            tr("store.outdated") if memory.replaced_by else "",
        ]
        content = pieces.highlighted(report, memory.entry.text)
        drawn.append(pieces.card("memory", " · ".join(filter(None, remarks)), content))
    st.html(pieces.scroller(f"{tr('why.tab_memory')}: {report.name(product)}", drawn or [escape(tr("store.empty"))]))


def editor(report: Report) -> None:
    session, tr = get_session(), report.tr
    product = next((p for p in (report.product, *report.products) if report.replay(p).settings.memory), report.product)
    rows = [
        {
            "text": memory.entry.text,
            "date": str(memory.entry.date or ""),
            "source": tr("word.turn_n", n=memory.entry.turn) if memory.entry.turn else tr("store.beforehand"),
            "rank": str(memory.rank or ""),
            "went_in": tr("word.yes" if memory.brought else "store.in_history" if memory.in_history else "word.no"),
            "replaced_by": memory.replaced_by,
            "delete": False,
        }
        for memory in report.stored_memories(product)
    ]
    text.note(tr("store.about", product=report.name(product)) if rows else tr("store.empty"))
    if rows:
        # A new key empties the widget, so that an edit is applied only once.
        key = f"store-{hash((session.scenario.memory_edits, session.scenario.facts, report.turn))}"
        labels = {name: tr(f"word.{name}" if name in ("text", "date") else f"store.{name}") for name in rows[0]}
        st.data_editor(
            rows,
            key=key,
            on_change=widgets.when_changed(key, partial(_apply, session, key)),
            hide_index=True,
            column_config=labels,
            disabled=("date", "source", "rank", "went_in"),
            alt=tr("why.tab_memory"),
        )
    if session.scenario.memory_edits:
        widgets.button(
            tr("store.restore"),
            "restore-memory",
            lambda: session.edit(memory_edits=()),
            icon=":material/undo:",
        )


def _apply(session: SessionState, key: str) -> None:
    edits: dict[int, dict[str, Any]] = st.session_state[key]["edited_rows"]
    scenario, report = session.scenario, session.report
    for index, changes in edits.items():
        entry = report.memory_entries[int(index)]
        if changes.get("delete") or "text" in changes:
            scenario = editing.edit_memory(
                scenario, entry.original, "" if changes.get("delete") else changes["text"] or ""
            )
        elif "replaced_by" in changes:
            typed = changes["replaced_by"] or ""
            if typed and not is_said(scenario, typed):
                raise InputError("store.never_said", text=shorten(typed, 80))
            fact = next((f for f in report.followed if overlap(f.text, entry.text)), Fact(text=entry.text))
            scenario = editing.follow(scenario, report.followed, fact.but(replaced_by=typed.strip()))
    session.change(scenario)
