"""What the server does so that the first chart comes sooner."""

import asyncio
import gc
import inspect
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from pathlib import Path

import streamlit as st
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mostrador.base.translation import LANGUAGES
from mostrador.counting.tokenizers import get_tokenizer
from mostrador.scenario import Settings
from mostrador.scenario.examples import OPENING, example

_IMPORTED_ON_FIRST_USE = ("pandas", "PIL.Image", "plotly.io", "plotly.tools", "streamlit.emojis")


def _load() -> None:
    get_tokenizer(Settings().tokenizer)
    for language in LANGUAGES:
        example(OPENING, language)
    for library in _IMPORTED_ON_FIRST_USE:
        import_module(library)
    inspect.stack()  # Streamlit calls it for its first element, and the first call looks through every module.
    gc.freeze()  # All of this lives as long as the server, so no collection need look through it again.


@asynccontextmanager
async def warm_up(app: object) -> AsyncIterator[None]:
    await asyncio.to_thread(_load)
    yield


class PreloadPlotly:
    """Has the browser fetch Plotly's 5 MB along with the page. Streamlit would ask only when a chart arrives."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        scripts = (Path(st.__file__).parent / "static" / "static" / "js").glob("PlotlyChart.*.js")
        self._headers = [(b"link", f"<./static/js/{script.name}>; rel=modulepreload".encode()) for script in scripts]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_hint(message: Message) -> None:
            headers = list(message.get("headers", ()))
            if any(name == b"content-type" and value.startswith(b"text/html") for name, value in headers):
                message = {**message, "headers": headers + self._headers}
            await send(message)

        await self._app(scope, receive, with_hint if scope["type"] == "http" else send)
