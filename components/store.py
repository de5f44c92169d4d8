"""The memory store at one turn: to read, and on the Why page to edit."""

from functools import partial
from html import escape
from typing import Any

import streamlit as st

from components import pieces, text, widgets
from components.desk import Desk, get_desk
from mostrador import editing
from mostrador.errors import InputError
from mostrador.facts.picking import matches, needle
from mostrador.language.words import shorten
from mostrador.scenario import Fact
from mostrador.scene import Scene


def _outdated(scene: Scene, place: int) -> str:
    later = scene.comparison.replacements.get(place, "")
    return later if later and scene.comparison.trail(later).said_by(scene.turn) else ""


def cards(scene: Scene, product: str) -> None:
    """The entries that went in, then the latest of the others."""
    words, store, record = scene.words, scene.comparison.pantry.store, scene.record(product)
    places = sorted(range(store.size(scene.turn)), key=lambda place: (place not in record.memories, -place))
    drawn = []
    for place in places[: pieces.MOST_PIECES]:
        entry = store.entries[place]
        remarks = [
            str(entry.date or ""),
            words("store.on_counter" if place in record.memories else "store.stays"),
        ]
        remarks.append(words("store.outdated") if _outdated(scene, place) else "")
        drawn.append(pieces.card("memory", " · ".join(filter(None, remarks)), pieces.highlighted(scene, entry.text)))
    st.html(
        pieces.scroller(f"{words('why.tab_memory')}: {scene.name(product)}", drawn or [escape(words("store.empty"))])
    )


def editor(scene: Scene) -> None:
    desk, words, comparison = get_desk(), scene.words, scene.comparison
    product = next((p for p in (scene.product, *scene.products) if comparison.replay(p).settings.memory), scene.product)
    store, record = comparison.pantry.store, scene.record(product)
    scores = store.scores(record.turn.query, scene.turn)
    held = store.held(record.thread, record.packed.spans)
    rows = [
        {
            "text": entry.text,
            "date": str(entry.date or ""),
            "source": words("word.turn_n", n=entry.turn) if entry.turn else words("store.beforehand"),
            "score": round(float(score), 1),
            "went_in": words(
                "word.yes" if place in record.memories else "store.in_history" if held[place] else "word.no"
            ),
            "replaced_by": _outdated(scene, place),
            "delete": False,
        }
        for place, (entry, score) in enumerate(zip(store.entries, scores, strict=False))
    ]
    text.note(words("store.about", product=scene.name(product)) if rows else words("store.empty"))
    if rows:
        key = f"store-{hash((desk.scenario.memory_edits, desk.scenario.facts, scene.turn))}"  # An edit is applied once.
        labels = {name: words(f"word.{name}" if name in ("text", "date") else f"store.{name}") for name in rows[0]}
        st.data_editor(
            rows,
            key=key,
            on_change=widgets.when_changed(key, partial(_apply, desk, key)),
            hide_index=True,
            column_config=labels,
            disabled=("date", "source", "score", "went_in"),
            alt=words("why.tab_memory"),
        )
    if desk.scenario.memory_edits:
        widgets.button(
            words("store.restore"),
            "restore-memory",
            lambda: desk.edit(memory_edits=()),
            icon=":material/undo:",
        )


def _apply(desk: Desk, key: str) -> None:
    edits: dict[int, dict[str, Any]] = st.session_state[key]["edited_rows"]
    scenario, comparison = desk.scenario, desk.comparison
    for place, changes in edits.items():
        entry = comparison.pantry.store.entries[int(place)]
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
    desk.change(scenario)
