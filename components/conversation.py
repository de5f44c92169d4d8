"""The conversation's box: pasting, opening a file, picking from an export, and what was understood."""

from collections.abc import Sequence
from functools import partial
from typing import get_args

import streamlit as st

from components import browser, text, turn_table, widgets
from components.desk import Desk, Intake, get_desk
from mostrador import intake
from mostrador.errors import InputError
from mostrador.language.words import shorten
from mostrador.readers import Listed, Plain, Source, open_source, write_transcript
from mostrador.scenario import Scenario
from mostrador.sharing.snapshot import Snapshot

PLACE = "editor"
# The box's text travels with every click, and a browser is slow to lay out much more than this.
LONGEST_EDITABLE_CHARS = 100_000


def _take(
    desk: Desk, source: Source, *, pasted: str = "", picked: Sequence[int] = (), plain: Plain = "paragraphs"
) -> None:
    reading = source.read(picked or None, plain=plain)
    scenario, origin, notices = reading.scenario, None, list[InputError]()
    was_example, view = bool(desk.snapshot.origin), desk.view
    editing = bool(pasted) and source.format not in ("plain", "scenario") and intake.is_edit(desk.scenario, scenario)
    if source.format == "scenario":
        usable, notices = Snapshot(scenario).usable()
        scenario = usable.scenario
    elif editing:
        scenario, origin = intake.edited(desk.scenario, scenario), desk.snapshot.origin
    else:
        scenario = intake.replaced(desk.scenario, scenario, opened=desk.opened)
        if plain == "document":
            scenario = scenario.tuned(retrieval=True)
    if not editing:
        view = view.but(turn=None, fact=0)
    loses_own_text = not (
        editing or desk.snapshot.same_text_as(desk.baseline) or (desk.intake and desk.intake.source is source)
    )
    desk.commit(Snapshot(scenario, view, origin), undo="top" if loses_own_text else "")
    if not editing:
        desk.opened = reading.scenario
    desk.notices[PLACE] = notices
    desk.intake = Intake(reading, source, pasted, tuple(picked), plain, replaced_example=was_example and not editing)


def _paste(desk: Desk, pasted: str) -> None:
    desk.memo["refused"] = (
        desk.scenario.chats,
        pasted,
    )  # If it cannot be read, it stays in the box to be mended.
    if pasted.strip():
        _take(desk, open_source(pasted), pasted=pasted)
    else:
        _clear(desk)
    desk.memo.pop("refused", None)


def _clear(desk: Desk) -> None:
    emptied = intake.replaced(desk.scenario, Scenario(), opened=desk.opened)
    own_text = desk.scenario.chats and not desk.snapshot.same_text_as(desk.baseline)
    desk.commit(Snapshot(emptied, desk.view.but(turn=None, fact=0)), undo="top" if own_text else "")
    desk.intake = None
    desk.memo.pop("refused", None)


def _open_file(desk: Desk) -> None:
    if file := st.session_state["upload"]:
        st.session_state["open-file"] = False
        bar = st.progress(0.0, desk.words("editor.reading"))
        try:
            source = open_source(file.getvalue(), name=file.name, progress=partial(_progress, bar, desk))
            first = next(([each.number] for each in source.listing if each.turns and not each.problem), [])
            _take(desk, source, picked=first)
        finally:
            bar.empty()


def _progress(bar: st.delta_generator.DeltaGenerator, desk: Desk, done: float) -> None:
    bar.progress(min(done, 1.0), desk.words("editor.reading"))


def _box_text(desk: Desk) -> str:
    chats, read = desk.scenario.chats, desk.intake
    if "refused" in desk.memo and desk.memo["refused"][0] == chats:
        return str(desk.memo["refused"][1])
    if read and read.text and read.reading.scenario.chats == chats:
        return read.text
    return desk.remember("transcript", (chats, desk.language), lambda: write_transcript(chats, desk.language))


def box() -> None:
    desk = get_desk()
    words, content = desk.words, _box_text(desk)
    too_long = len(content) > LONGEST_EDITABLE_CHARS
    widgets.bound(
        st.text_area,
        words("editor.conversation"),
        "conversation",
        "" if too_long else content,
        partial(_paste, desk),
        place=PLACE,
        height=330,
        label_visibility="collapsed",
        placeholder=words("editor.too_long" if too_long else "editor.placeholder"),
    )
    with st.container(horizontal=True, gap="xsmall"):
        st.button(words("editor.count"), key="count", type="primary")  # Leaving the box is what sends its text.
        widgets.button(words("editor.clear"), "clear", partial(_clear, desk))
        with st.popover(words("editor.open"), key="open-file", on_change="rerun"):
            st.file_uploader(
                words("editor.upload"),
                key="upload",
                on_change=widgets.when_changed("upload", partial(_open_file, desk), PLACE),
            )
        if desk.scenario.chats and st.button(words("editor.table"), key="table"):
            turn_table.dialog()
    text.notices(PLACE)
    if desk.intake:
        _understood(desk, desk.intake)


def _understood(desk: Desk, read: Intake) -> None:
    words, reading, source = desk.words, read.reading, read.source
    if len(source.listing) == 1:  # With a picker, there is more to do down here.
        browser.reveal_result(id(source))
    uncounted = words.listing(words(f"uncounted.{key}") for key in reading.uncounted)
    text.note(
        words("editor.understood", format=words(f"format.{reading.format}"), n=reading.scenario.turn_count),
        words("editor.uncounted", what=uncounted) if uncounted else "",
        words("editor.example_gone") if read.replaced_example else "",
    )
    if source.format == "plain":
        widgets.bound(
            st.segmented_control,
            words("editor.read_as"),
            "plain",
            read.plain,
            lambda plain: _take(desk, source, pasted=read.text, plain=plain),
            place=PLACE,
            options=get_args(Plain),
            format_func=lambda plain: words(f"editor.as_{plain}"),
            required=True,
        )
    if len(source.listing) > 1:
        listed = {each.number: each for each in source.listing if not each.problem}
        widgets.bound(
            st.multiselect,
            words("editor.pick", n=len(source.listing)),
            "picked",
            [n for n in read.picked if n in listed],
            lambda picked: _take(desk, source, pasted=read.text, picked=picked),
            place=PLACE,
            options=list(listed),
            format_func=lambda number: _label(desk, listed[number]),
            placeholder=words("setting.search"),
            help=words("editor.pick_help"),
            filter_mode="contains",
            select_all=False,
        )
        broken = [each.problem.explain(words) for each in source.listing if each.problem]
        text.note(*broken[:3], words("editor.more_broken", n=len(broken) - 3) if len(broken) > 3 else "")


def _label(desk: Desk, listed: Listed) -> str:
    details = [shorten(listed.title, 50), str(listed.date or ""), desk.words("editor.turns", n=listed.turns)]
    return f"{listed.number}. {' · '.join(filter(None, details))}"
