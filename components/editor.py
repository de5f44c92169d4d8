"""The scenario's inputs: conversation, system prompt, stored memories, documents and the next question."""

import re
from functools import partial

import streamlit as st

from components import conversation, text, widgets
from components.conversation import LONGEST_EDITABLE_CHARS, PLACE
from components.desk import Desk, get_desk
from mostrador.language.words import shorten
from mostrador.readers import read_document
from mostrador.scenario import Document, Memory, Toolbox


def show() -> None:
    desk = get_desk()
    panels = {"editor.system": _system, "editor.memory": _memories, "editor.documents": _documents}
    for tab in widgets.tabs("editor", ("editor.conversation", *panels)):
        if tab in panels:
            panels[tab](desk)
            text.notices(PLACE)
        else:
            conversation.box()
    widgets.bound(
        st.text_area,
        desk.words("editor.question"),
        "question",
        desk.scenario.question,
        partial(_ask, desk),
        place=PLACE,
        height=76,
        placeholder=desk.words("editor.question_hint"),
    )


def _ask(desk: Desk, question: str) -> None:
    desk.edit(question=question)
    desk.go_to_turn(desk.comparison.turn_count)


def _count_button(desk: Desk) -> None:
    st.button(desk.words("editor.count"), key="count", type="primary")


def _system(desk: Desk) -> None:
    words = desk.words
    widgets.bound(
        st.text_area,
        words("meaning.system"),
        "system",
        desk.scenario.system,
        lambda new: desk.edit(system=new),
        place=PLACE,
        height=330,
    )
    _count_button(desk)
    if tools := desk.scenario.toolbox.tools:
        text.note(f"{words('counter.definitions')}: {shorten(', '.join(tool.name for tool in tools), 200)}")
        widgets.button(words("editor.remove_tools"), "remove-tools", lambda: desk.edit(toolbox=Toolbox()))


def _memories(desk: Desk) -> None:
    def store(lines: str) -> None:
        dated = (re.fullmatch(r"(?:(\d{4}-\d\d-\d\d):? +)?(.+)", line.strip()) for line in lines.splitlines())
        desk.edit(memories=[Memory.checked({"date": line[1], "text": line[2]}) for line in dated if line])

    words = desk.words
    lines = "\n".join(" ".join(f"{memory.date or ''} {memory.text}".split()) for memory in desk.scenario.memories)
    widgets.bound(
        st.text_area,
        words("editor.memories"),
        "memories",
        lines,
        store,
        place=PLACE,
        height=200,
        placeholder=words("editor.memories_hint"),
    )
    _count_button(desk)
    if written := [entry.text for entry in desk.comparison.pantry.store.entries if entry.turn]:
        latest = " ".join(words("word.quoted", text=shorten(entry, 70)) for entry in written[-3:])
        text.note(words("editor.written", n=len(written), latest=latest))


def _documents(desk: Desk) -> None:
    words, documents = desk.words, desk.scenario.documents
    names = [f"{place + 1}. {document.name}" for place, document in enumerate(documents)]
    place = st.selectbox(
        words("editor.documents"),
        range(len(documents) + 1),
        format_func=[*names, words("editor.new_document")].__getitem__,
        key=widgets.key_for(f"document-of-{len(documents)}"),
        index=max(len(documents) - 1, 0),
        label_visibility="collapsed",
    )
    document = (
        documents[place] if place < len(documents) else Document(name=words("editor.document_n", n=place + 1), text="")
    )

    def change(**fields: object) -> None:
        changed = document.but(**fields)
        desk.edit(
            documents=[
                *documents[:place],
                *([changed] if changed.text.strip() else []),
                *documents[place + 1 :],
            ]
        )

    if len(document.text) > LONGEST_EDITABLE_CHARS:
        text.note(shorten(document.text, 500))
    else:
        widgets.bound(
            st.text_area,
            words("word.text"),
            "document",
            document.text,
            lambda new: change(text=new),
            place=PLACE,
            height=230,
            label_visibility="collapsed",
            placeholder=words("editor.document_hint"),
        )
    if document.text:
        widgets.bound(
            st.toggle,
            words("editor.whole"),
            "document-whole",
            document.whole,
            lambda whole: change(whole=whole),
            place=PLACE,
        )
    with st.container(horizontal=True, gap="xsmall"):
        _count_button(desk)
        with st.popover(words("editor.add_files")):
            key = f"document-files-{len(documents)}"  # A new key empties the widget once its files are in.
            st.file_uploader(
                words("editor.upload_documents"),
                ["txt", "md", "pdf"],
                accept_multiple_files=True,
                key=key,
                on_change=widgets.when_changed(key, partial(_add_files, desk, key), PLACE),
            )
        if document.text:
            widgets.button(words("word.remove"), "remove-document", lambda: change(text=""))


def _add_files(desk: Desk, key: str) -> None:
    """A file that cannot be read is named, and does not cost the others."""
    problems = []
    for file in st.session_state[key]:
        with st.spinner(desk.words("editor.reading")), desk.trying(PLACE):
            desk.edit(documents=[*desk.scenario.documents, read_document(file.name, file.getvalue())])
        problems += desk.notices.pop(PLACE, [])
    desk.notices[PLACE] = problems
