"""The end of a visit: its work stops, and the server lets go of its text."""

import asyncio
import gc
from contextlib import AbstractContextManager
from threading import Event
from time import monotonic

import streamlit as st
from streamlit import runtime
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.runtime.scriptrunner import get_script_run_ctx

from mostrador.base.interruption import checking

_COLLECTIONS = 6  # One can come while another thread still refers to the session.
_MANY_LEAVING = 30  # When so many leave at once, Streamlit drops older sessions before they expire.
_last_connected: dict[str, float] = {}  # By the id of Streamlit's session.


def while_wanted() -> AbstractContextManager[None]:
    """Streamlit ends an outdated run only when the script next calls it, and a look at the session is such a call."""
    return checking(lambda: "session" in st.session_state)


@st.cache_resource(scope="session", on_release=Event.set, show_spinner=False)
def visitor_left() -> Event:
    """Set when the tab closes, reloads or loses its connection."""
    return Event()


def note_visit() -> None:
    if context := get_script_run_ctx():
        _last_connected[context.session_id] = monotonic()


def forget_upload(file_id: str) -> None:
    """Streamlit would keep the bytes of each file that it was ever sent, until the session ends."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_file(context.session_id, file_id)  # type: ignore[attr-defined]


async def close_abandoned() -> None:
    """Streamlit drops an expired session only when another ends, so an idle server would keep its text for good.

    It cannot be told to close one that has expired, so each is closed a little before that.
    """
    lifetime = st.get_option("server.disconnectedSessionTTL")
    pause = max(lifetime / 8, 0.5)
    collections_due, was_gone = 0, set[str]()
    while True:
        await asyncio.sleep(pause)
        if collections_due:  # A session that has ended is full of cycles, and an idle server never collects on its own.
            gc.collect()
            collections_due -= 1
        server, now = runtime.get_instance(), monotonic()
        known = set(_last_connected.copy())  # Visitors' threads add to it.
        gone = {session_id for session_id in known if not server.is_active_session(session_id)}
        _last_connected.update(dict.fromkeys(known - gone, now))
        expired = [session_id for session_id in gone if now - _last_connected[session_id] > lifetime - 3 * pause]
        for session_id in expired:
            server.close_session(session_id)
            del _last_connected[session_id]
        if expired:
            await _serve_nobody(server)
            collections_due = _COLLECTIONS
        elif len(gone - was_gone) > _MANY_LEAVING:
            collections_due = max(collections_due, 1)
        was_gone = gone


class _Nobody(runtime.SessionClient):
    def write_forward_msg(self, msg: object) -> None:
        pass


async def _serve_nobody(server: runtime.Runtime) -> None:
    """Streamlit's sending loop holds on to the last session that it served, so it is given an empty one to serve."""
    empty = server.connect_session(_Nobody(), {})
    server.handle_backmsg(empty, BackMsg(app_heartbeat=True))
    await asyncio.sleep(0.1)
    server.close_session(empty)
