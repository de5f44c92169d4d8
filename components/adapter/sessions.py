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
    closed = False
    while True:
        await asyncio.sleep(pause)
        if closed:  # By now it has wound down. A session is full of cycles, and an idle server never collects.
            gc.collect()
        server, now, closed = runtime.get_instance(), monotonic(), False
        for session_id, since in list(_last_connected.items()):
            if server.is_active_session(session_id):
                _last_connected[session_id] = now
            elif now - since > lifetime - 3 * pause:
                server.close_session(session_id)
                del _last_connected[session_id]
                closed = True
        if closed:
            await _serve_nobody(server)


class _Nobody(runtime.SessionClient):
    def write_forward_msg(self, msg: object) -> None:
        pass


async def _serve_nobody(server: runtime.Runtime) -> None:
    """Streamlit's sending loop holds on to the last session that it served, so it is given an empty one to serve."""
    empty = server.connect_session(_Nobody(), {})
    server.handle_backmsg(empty, BackMsg(app_heartbeat=True))
    await asyncio.sleep(0.1)
    server.close_session(empty)
