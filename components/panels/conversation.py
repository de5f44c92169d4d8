"""The conversation's two boxes, one for a new chat and one to edit it, and what was understood."""

from collections.abc import Sequence
from functools import partial
from typing import get_args

import streamlit as st
from streamlit.typing import UploadedFile

from components.kit import browser, text, widgets
from components.panels import observed, picker, pieces, turn_table
from components.state import chat_input
from components.state.history import Intake
from components.state.session import SessionState, get_session
from mostrador.language.text import shorten
from mostrador.readers import Plain, open_source, write_transcript

AREA = "editor"
# The box's text travels with every click, and a browser is slow to lay out much more than this.
LONGEST_EDITABLE_CHARS = 100_000


def _open_file(session: SessionState, files: Sequence[UploadedFile]) -> None:
    (file,) = files
    widgets.close_popover("open-file")
    with text.progress() as show_progress:
        label = session.tr("editor.reading")
        source = open_source(file.getvalue(), name=file.name, progress=lambda share: show_progress(share, label))
    chat_input.open_file(session, source)


def paste_box() -> None:
    with st.container(key="intake"):  # On a phone it stands above the picture, and the rest of the tab below.
        _paste_box(get_session())


def _paste_box(session: SessionState) -> None:
    tr, work = session.tr, session.work
    with st.container(key="paste", horizontal=True, gap="xsmall", wrap=False):
        widgets.text_box(
            tr("editor.conversation"),
            "conversation",
            "",  # It empties once it is counted, so that the next paste does not land inside this one.
            partial(chat_input.paste, session),
            explain=False,
            height=76,
            label_visibility="collapsed",
            placeholder=tr("paste.placeholder"),
        )
        with st.container(width="content", gap="xxsmall"):
            # Leaving the box is what sends its text.
            widgets.button(tr("editor.count"), "count", type="primary", width="stretch")
            with widgets.popover(tr("editor.open"), "open-file", width="stretch"):
                widgets.upload(tr("editor.upload"), "upload", partial(_open_file, session), area=AREA)
                with widgets.expander(tr("editor.how_to_get")):
                    text.how_to(*(tr(f"editor.from_{place}") for place in ("a_page", "whatsapp", "settings")))
                observed.where_logs_are()
    text.notices(AREA)
    if "conversation" in work.refusals:
        widgets.explain_refusal("conversation")
        if session.report.results.turn_count:
            text.note(tr("editor.example_open" if session.snapshot.origin else "editor.still_open"))
    elif work.intake:
        _understood(session, work.intake)


def transcript_box() -> None:
    session = get_session()
    tr, chats = session.tr, session.scenario.chats
    written = session.screen.cached(
        "transcript", (chats, session.language), lambda: write_transcript(chats, session.language)
    )
    if len(written) > LONGEST_EDITABLE_CHARS:
        text.note(tr("editor.too_long"))
    else:
        widgets.text_box(
            tr("paste.transcript"),
            "transcript",
            written,
            partial(chat_input.edit, session),
            height=330,
            label_visibility="collapsed",
            placeholder=tr("editor.placeholder"),
        )
    with st.container(horizontal=True, gap="xsmall"):
        widgets.button(tr("editor.count"), "count", type="primary")
        widgets.button(tr("editor.clear"), "clear", partial(chat_input.clear, session))
        if chats and widgets.button(tr("editor.table"), "table"):
            turn_table.dialog()


def _understood(session: SessionState, read: Intake) -> None:
    tr, as_read = session.tr, chat_input.is_as_read(session)
    with st.container():  # Always there, so that the first tick does not move the list and take its focus.
        if not session.awaits_pick:
            text.note(*_remarks(session, read, as_read=as_read))
    if read.listed > 1:
        picker.show(read, AREA)
        return
    browser.reveal_result(id(session.work.opened))
    if not (as_read and (source := chat_input.source_of(session))):
        return
    if speakers := source.possible_speakers:
        text.show(*(pieces.card("history", line.name, shorten(line.text, 90)) for line in speakers))
        names = {line.name: line.name for line in speakers}
        widgets.choice(
            tr("editor.who"),
            "who",
            read.user or None,
            names,
            lambda name: chat_input.read_as(session, user=name or ""),
            look="pills",
            area=AREA,
        )
    if read.format == "plain":
        ways = {plain: tr(f"editor.as_{plain}") for plain in get_args(Plain)}
        read_as = partial(chat_input.read_as, session)
        label = tr("editor.else_read_as" if speakers else "editor.read_as")
        widgets.choice(label, "plain", read.plain, ways, read_as, look="segments", area=AREA, wrap=True)


def _remarks(session: SessionState, read: Intake, *, as_read: bool) -> list[str]:
    """Each is worked out from what is open now, so that none outlives its truth."""
    tr, scenario, opened = session.tr, session.scenario, session.work.opened
    said = (message.text for chat in scenario.chats for message in chat.messages)
    listed = {
        "editor.uncounted": [f"uncounted.{key}" for key in read.uncounted],
        "editor.removed": [f"editor.part_{name}" for name in read.removed if not getattr(scenario, name)],
        "editor.kept": [f"editor.part_{name}" for name in read.kept if getattr(scenario, name)],
    }
    return [
        tr("paste.own_tokens", n=sum(map(session.report.results.count, said))) if scenario.chats else "",
        tr("editor.understood", format=tr(f"format.{read.format}"), n=opened.turn_count) if as_read else "",
        *(tr(f"guess.{key}") for key in read.guesses if as_read and key != "one_text"),
        *(problem.get(session.language, "") for problem in read.problems if as_read),
        *(tr(key, what=tr.listing(map(tr, names))) for key, names in listed.items() if names),
    ]
