"""The turns as a table, for correcting what a reader got wrong."""

import secrets
from functools import partial
from itertools import groupby
from typing import Any, get_args

import streamlit as st

from components.kit import text, widgets
from components.state.session import get_session
from mostrador.base.errors import InputError
from mostrador.scenario import Chat, Message, Role


def dialog() -> None:
    """Each opening has a table of its own, so that edits abandoned with X do not come back."""
    widgets.dialog(get_session().tr("editor.table_title"), partial(_table, f"turns-{secrets.token_hex(4)}"))


def _table(key: str) -> None:
    session = get_session()
    tr, chats = session.tr, session.scenario.chats
    roles = {tr(f"role.{role}"): role for role in get_args(Role)}
    messages = [(number, message) for number, chat in enumerate(chats, 1) for message in chat.messages]
    rows: list[dict[str, Any]] = st.data_editor(
        [
            {"index": index, "chat": number, "role": tr(f"role.{m.role}"), "text": m.text}
            for index, (number, m) in enumerate(messages)
        ],
        column_order=("chat", "role", "text"),
        column_config={
            "chat": st.column_config.NumberColumn(
                tr("editor.chat"), min_value=1, step=1, default=len(chats), required=True, width="small"
            ),
            "role": st.column_config.SelectboxColumn(
                tr("editor.speaker"),
                options=list(roles),
                default=tr("role.user"),
                required=True,
                width="small",
            ),
            "text": st.column_config.TextColumn(tr("word.text"), width=800),
        },
        key=key,
        num_rows="dynamic",
        hide_index=True,
        alt=tr("editor.table_title"),
    )
    if not widgets.button(tr("word.apply"), "apply-table", type="primary"):
        return
    corrected = []
    for number, group in groupby(rows, key=lambda row: int(row["chat"])):
        said = []
        for row in group:
            role, content = roles[row["role"]], row["text"] if isinstance(row["text"], str) else ""
            known = row["index"] is not None and row["index"] >= 0  # A new row's is missing, or NaN.
            old = messages[int(row["index"])][1] if known else None
            said.append(old.but(text=content) if old and old.role == role else Message(role=role, text=content))
        corrected.append(Chat(messages=tuple(said), date=chats[min(number, len(chats)) - 1].date))
    try:
        session.change(chats=corrected)
    except InputError as error:
        text.problem(error)
    else:
        st.rerun()
