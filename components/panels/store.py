"""The memory store at one turn: to read, and on the Why page to edit."""

from functools import partial
from html import escape
from typing import Any

import streamlit as st

from components.kit import text, widgets
from components.panels import pieces
from components.state.session import SessionState, get_session
from mostrador.base.errors import InputError
from mostrador.language.matching import matches, needle
from mostrador.language.text import shorten
from mostrador.scenario import Fact, editing
from mostrador.views.report import Report


def _outdated(report: Report, place: int) -> str:
    later = report.comparison.replacements.get(place, "")
    return later if later and report.comparison.tracked(later).said_by(report.turn) else ""


def cards(report: Report, product: str) -> None:
    """The entries that went in, then the latest of the others."""
    tr, store, record = report.tr, report.comparison.counted.store, report.record(product)
    places = sorted(range(store.size(report.turn)), key=lambda place: (place not in record.memories, -place))
    drawn = []
    for place in places[: pieces.MOST_PIECES]:
        entry = store.entries[place]
        remarks = [
            str(entry.date or ""),
            tr("store.on_counter" if place in record.memories else "store.stays"),
        ]
        remarks.append(tr("store.outdated") if _outdated(report, place) else "")
        drawn.append(pieces.card("memory", " · ".join(filter(None, remarks)), pieces.highlighted(report, entry.text)))
    st.html(pieces.scroller(f"{tr('why.tab_memory')}: {report.name(product)}", drawn or [escape(tr("store.empty"))]))


def editor(report: Report) -> None:
    session, tr, comparison = get_session(), report.tr, report.comparison
    product = next(
        (p for p in (report.product, *report.products) if comparison.replay(p).settings.memory), report.product
    )
    store, record = comparison.counted.store, report.record(product)
    scores = store.scores(record.turn.query, report.turn)
    held = store.held(record.chat, record.packed.spans)
    rows = [
        {
            "text": entry.text,
            "date": str(entry.date or ""),
            "source": tr("word.turn_n", n=entry.turn) if entry.turn else tr("store.beforehand"),
            "score": round(float(score), 1),
            "went_in": tr("word.yes" if place in record.memories else "store.in_history" if held[place] else "word.no"),
            "replaced_by": _outdated(report, place),
            "delete": False,
        }
        for place, (entry, score) in enumerate(zip(store.entries, scores, strict=False))
    ]
    text.note(tr("store.about", product=report.name(product)) if rows else tr("store.empty"))
    if rows:
        key = f"store-{hash((session.scenario.memory_edits, session.scenario.facts, report.turn))}"  # An edit is applied once.
        labels = {name: tr(f"word.{name}" if name in ("text", "date") else f"store.{name}") for name in rows[0]}
        st.data_editor(
            rows,
            key=key,
            on_change=widgets.when_changed(key, partial(_apply, session, key)),
            hide_index=True,
            column_config=labels,
            disabled=("date", "source", "score", "went_in"),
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
    scenario, comparison = session.scenario, session.comparison
    for place, changes in edits.items():
        entry = comparison.counted.store.entries[int(place)]
        if changes.get("delete") or "text" in changes:
            scenario = editing.edit_memory(
                scenario, entry.original, "" if changes.get("delete") else changes["text"] or ""
            )
        elif "replaced_by" in changes:
            typed = changes["replaced_by"] or ""
            later = [sentence for sentence in matches(scenario, typed) if sentence != entry.text]
            if typed and not later:
                raise InputError("store.never_said", text=shorten(typed, 80))
            fact = next((f for f in comparison.facts if needle(f.text) in needle(entry.text)), Fact(text=entry.text))
            scenario = editing.follow(scenario, comparison.facts, fact.but(replaced_by=later[0] if later else ""))
    session.change(scenario)
