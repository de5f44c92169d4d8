"""A visitor without a browser: a real websocket session that speaks Streamlit's protocol."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Common_pb2 import DoubleArray
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect

_PATIENCE_SECONDS = 240


class Visitor:
    def __init__(self, socket: ClientConnection, query: str) -> None:
        self._socket, self._query = socket, query
        self._widgets: dict[str, tuple[str, str]] = {}  # The first of each kind: its id, and its fragment's.
        self.problems: list[str] = []

    async def run(self, state: WidgetState | None = None, fragment: str = "") -> float:
        """Seconds from asking for a run until it has finished."""
        message = BackMsg()
        message.rerun_script.query_string, message.rerun_script.fragment_id = self._query, fragment
        message.rerun_script.widget_states.widgets.extend([state] if state else [])
        began, charts, drawn = time.perf_counter(), 0, dict[str, tuple[str, str]]()
        await self._socket.send(message.SerializeToString())
        async with asyncio.timeout(_PATIENCE_SECONDS):
            while True:
                reply = ForwardMsg.FromString(await self._socket.recv(decode=False))
                element = reply.delta.new_element
                kind = element.WhichOneof("type")
                charts += kind == "plotly_chart"
                if kind in ("slider", "text_area"):
                    drawn.setdefault(kind, (getattr(element, kind).id, reply.delta.fragment_id))
                elif kind in ("exception", "alert"):
                    self.problems.append(str(element))
                if reply.HasField("script_finished") and reply.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                    break
        self._widgets |= drawn
        if charts < 4:
            self.problems.append(f"Only {charts} charts were drawn.")
        return time.perf_counter() - began

    async def slide(self, turn: int) -> float:
        widget, fragment = self._widgets["slider"]
        return await self.run(WidgetState(id=widget, double_array_value=DoubleArray(data=[turn])), fragment)

    async def paste(self, text: str) -> float:
        return await self.run(WidgetState(id=self._widgets["text_area"][0], string_value=text))


@asynccontextmanager
async def visiting(port: int, query: str = "") -> AsyncIterator[Visitor]:
    url = f"ws://127.0.0.1:{port}/_stcore/stream"
    async with connect(url, max_size=None, ping_interval=None, open_timeout=_PATIENCE_SECONDS, proxy=None) as socket:
        yield Visitor(socket, query)
