"""The scenario's inputs: conversation, system prompt, stored memories, documents and the next question."""

import re
from collections.abc import Sequence
from functools import partial

import streamlit as st
from streamlit.typing import UploadedFile

from components.kit import picture, text, widgets
from components.panels import conversation, pointing
from components.panels.conversation import AREA, LONGEST_EDITABLE_CHARS
from components.state.session import SessionState, get_session
from mostrador.base.errors import InputError
from mostrador.language.text import shorten
from mostrador.readers import read_document
from mostrador.scenario import Document, Memory, Toolbox


def show() -> None:
    session = get_session()
    panels = {"paste.edit": _edit, "editor.system": _system, "editor.memory": _memories, "editor.documents": _documents}
    scenario = session.scenario
    lacks_only_a_question = not scenario.chats and (scenario.system or scenario.memories or scenario.documents)
    for tab in widgets.tabs("editor", ("paste.chat", *panels)):
        if tab in panels:
            panels[tab](session)
            if tab in ("editor.system", "editor.memory") and lacks_only_a_question:
                _question(session)
            text.notices(AREA)
        else:
            conversation.paste_box()
            if lacks_only_a_question and not session.awaits_pick:
                _question(session)
            if session.report.results.turn_count:
                pointing.invitation(session.report)
                picture.slot("chat")


def _edit(session: SessionState) -> None:
    conversation.transcript_box()
    _question(session)


def _question(session: SessionState) -> None:
    widgets.text_box(
        session.tr("editor.question"),
        "question",
        session.scenario.question,
        partial(_ask, session),
        height=76,
        placeholder=session.tr("editor.question_hint"),
    )


def _ask(session: SessionState, question: str) -> None:
    session.change(question=question)
    session.change(turn=None, request=None)


def _count_button(session: SessionState) -> None:
    widgets.button(session.tr("editor.count"), "count", type="primary")


def _system(session: SessionState) -> None:
    tr = session.tr
    widgets.text_box(
        tr("meaning.system"),
        "system",
        session.scenario.system,
        lambda new: session.change(system=new),
        height=330,
    )
    _count_button(session)
    if tools := session.scenario.toolbox.tools:
        text.note(f"{tr('counter.definitions')}: {shorten(', '.join(tool.name for tool in tools), 200)}")
        widgets.button(tr("editor.remove_tools"), "remove-tools", lambda: session.change(toolbox=Toolbox()))


def _memory(line: str, number: int) -> Memory:
    dated = re.fullmatch(r"(\d{4}-\d\d-\d\d):? +(.+)", line.strip())
    try:
        return Memory.checked({"date": dated[1], "text": dated[2]} if dated else {"text": line.strip()})
    except InputError:
        raise InputError("editor.bad_date", line=number, date=line.strip()[:10]) from None


def _memories(session: SessionState) -> None:
    def store(lines: str) -> None:
        session.change(
            memories=[_memory(line, number) for number, line in enumerate(lines.splitlines(), 1) if line.strip()]
        )

    tr = session.tr
    lines = "\n".join(" ".join(f"{memory.date or ''} {memory.text}".split()) for memory in session.scenario.memories)
    widgets.text_box(
        tr("editor.memories"),
        "memories",
        lines,
        store,
        height=200,
        placeholder=tr("editor.memories_hint"),
    )
    _count_button(session)
    if written := [entry.text for entry in session.report.results.counted.store.entries if entry.turn]:
        latest = " ".join(tr("word.quoted", text=shorten(entry, 70)) for entry in written[-3:])
        text.note(tr("editor.written", n=len(written), latest=latest))


def _documents(session: SessionState) -> None:
    tr, documents = session.tr, session.scenario.documents
    names = [f"{index + 1}. {document.name}" for index, document in enumerate(documents)]
    labels = dict(enumerate([*names, tr("editor.new_document")]))
    first = next((n for n in labels if f"document-{n}" in session.screen.unsent), max(len(documents) - 1, 0))
    index = widgets.choice(tr("editor.documents"), "shown-document", first, labels, label_visibility="collapsed")
    document = (
        documents[index] if index < len(documents) else Document(name=tr("editor.document_n", n=index + 1), text="")
    )

    def change(**fields: object) -> None:
        changed = document.but(**fields)
        session.change(
            documents=[
                *documents[:index],
                *([changed] if changed.text.strip() else []),
                *documents[index + 1 :],
            ]
        )

    if len(document.text) > LONGEST_EDITABLE_CHARS:
        text.note(shorten(document.text, 500))
    else:
        widgets.text_box(
            tr("word.text"),
            f"document-{index}",
            document.text,
            lambda new: change(text=new),
            height=230,
            label_visibility="collapsed",
            placeholder=tr("editor.document_hint"),
        )
    if document.text:
        widgets.toggle(
            tr("editor.whole"),
            "document-whole",
            document.whole,
            lambda whole: change(whole=whole),
            area=AREA,
        )
    with st.container(horizontal=True, gap="xsmall"):
        _count_button(session)
        with widgets.popover(tr("editor.add_files")):
            several = partial(widgets.upload, area=AREA, type=["txt", "md", "pdf", "docx"], accept_multiple_files=True)
            several(tr("editor.upload_documents"), "document-files", partial(_add_files, session))
        if document.text:
            widgets.button(tr("word.remove"), f"remove-document-{index}-of-{len(documents)}", lambda: change(text=""))


def _add_files(session: SessionState, files: Sequence[UploadedFile]) -> None:
    """A file that cannot be read is named, and does not cost the others."""
    scenario, problems = session.scenario, []
    with text.waiting(session.tr("editor.reading")):
        for file in files:
            try:
                documents = [*scenario.documents, read_document(file.name, file.getvalue())]
                scenario = scenario.but(documents=documents).within_limits()
            except InputError as problem:
                problems.append(problem.note)
    session.change(scenario)
    session.screen.notices[AREA] = problems
