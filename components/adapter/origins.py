"""Refuses another site's WebSocket before Streamlit's own check, which asks an outside service for our address."""

from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send


def _hostname(address: str) -> str | None:
    try:
        return urlsplit(address if "://" in address else f"http://{address}").hostname
    except ValueError:
        return None


def _is_allowed(headers: Headers) -> bool:
    """Streamlit's rule, without the addresses that it would have to look up."""
    origin = headers.get("origin")
    if origin is None or not st.get_option("server.enableCORS"):
        return True
    if (hostname := _hostname(origin)) is None:
        return False
    listed = [*st.get_option("server.corsAllowedOrigins"), st.get_option("browser.serverAddress")]
    known = {"localhost", "127.0.0.1", *(_hostname(address.strip()) for address in listed)}
    return urlsplit(origin).netloc == headers.get("host") or hostname in known


def refuse_other_sites(app: ASGIApp) -> ASGIApp:
    async def checked(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket" and not _is_allowed(Headers(scope=scope)):
            await send({"type": "websocket.close", "code": 1008})
        else:
            await app(scope, receive, send)

    return checked
