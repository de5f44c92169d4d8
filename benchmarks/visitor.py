"""A visitor without a browser: a real websocket session that speaks Streamlit's protocol."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import parse_qsl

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
        self._cached: dict[str, ForwardMsg] = {}  # A browser keeps large messages, and the server then only names them.
        self._page = ""  # A run that does not name its page is taken for a change of page, which drops widgets' state.
        self._placed = ""  # The key under which the picture was placed.
        self.problems: list[str] = []

    @property
    def has_picture(self) -> bool:
        """Whether this is Mostrador. The bare app has a slider and Plotly charts instead."""
        return "picture" in self._widgets

    async def run(self, state: WidgetState | None = None, fragment: str = "") -> float:
        """Seconds from asking for a run until it has finished."""
        message = BackMsg()
        message.rerun_script.query_string, message.rerun_script.fragment_id = self._query, fragment
        message.rerun_script.widget_states.widgets.extend([state] if state else [])
        message.rerun_script.page_script_hash = self._page
        message.rerun_script.cached_message_hashes.extend(self._cached)
        began, bars, drawn = time.perf_counter(), 0, dict[str, tuple[str, str]]()
        await self._socket.send(message.SerializeToString())
        async with asyncio.timeout(_PATIENCE_SECONDS):
            while True:
                reply = ForwardMsg.FromString(await self._socket.recv(decode=False))
                self._page = reply.navigation.page_script_hash or self._page
                if reply.HasField("page_info_changed"):
                    self._query = reply.page_info_changed.query_string
                if reply.metadata.cacheable and not reply.ref_hash:
                    self._cached[reply.hash] = reply
                element = self._cached.get(reply.ref_hash, reply).delta.new_element
                kind = element.WhichOneof("type")
                bars += kind == "plotly_chart"
                if kind == "bidi_component":
                    component = element.bidi_component
                    if component.id.endswith("-picture"):
                        data = json.loads(component.json)
                        drawn["picture"], self._placed = (component.id, ""), data["placed"]["key"]
                        bars += bool(data["options"]["lead"]) + len(data["options"]["rows"])
                elif kind in ("slider", "text_area"):
                    drawn.setdefault(kind, (getattr(element, kind).id, reply.delta.fragment_id))
                elif kind in ("exception", "alert"):
                    self.problems.append(str(element))
                if reply.HasField("script_finished") and reply.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                    break
        self._widgets |= drawn
        if bars < 4:
            self.problems.append(f"Only {bars} bars were drawn.")
        return time.perf_counter() - began

    async def move(self, turn: int) -> float:
        """Report a settled turn as the picture does, or move the bare app's slider."""
        if not self.has_picture:
            widget, fragment = self._widgets["slider"]
            return await self.run(WidgetState(id=widget, double_array_value=DoubleArray(data=[turn])), fragment)
        sent = json.dumps({"sent": {"key": self._placed, "place": turn}})
        seconds = await self.run(WidgetState(id=self._widgets["picture"][0], json_value=sent))
        if dict(parse_qsl(self._query)).get("turn") != str(turn):
            self.problems.append(f"The address is {self._query} after a move to turn {turn}.")
        return seconds

    async def paste(self, text: str) -> float:
        return await self.run(WidgetState(id=self._widgets["text_area"][0], string_value=text))


@asynccontextmanager
async def visiting(port: int, query: str = "") -> AsyncIterator[Visitor]:
    url = f"ws://127.0.0.1:{port}/_stcore/stream"
    async with connect(url, max_size=None, ping_interval=None, open_timeout=_PATIENCE_SECONDS, proxy=None) as socket:
        yield Visitor(socket, query)
