"""Links for a room: an address that other devices can reach, and its QR code."""

import base64
import io
import ipaddress
import socket
from urllib.parse import urlsplit

import segno
from pydantic import HttpUrl, TypeAdapter, ValidationError

from mostrador.base.errors import InputError
from mostrador.sharing.pages import PAGES

SCANS_FROM_AFAR_CHARS = 300  # About 61 modules a side.
SCANS_AT_ALL_CHARS = 1200
_TYPED_CHARS = 70
_WEB_ADDRESS = TypeAdapter(HttpUrl)


def base_address(page_url: str) -> str:
    """An address without its page. A proxy's path prefix stays."""
    page_url = page_url.partition("?")[0]
    rest, _, page = page_url.rstrip("/").rpartition("/")
    on_a_page = page in PAGES and urlsplit(rest).netloc
    return (rest if on_a_page else page_url).rstrip("/")


def is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def is_local(base: str) -> bool:
    return is_loopback(urlsplit(base).hostname or "localhost")


def is_on_a_local_network(base: str) -> bool:
    host = urlsplit(base).hostname or "localhost"
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return is_loopback(host) or host.endswith(".local") or "." not in host


def network_host() -> str | None:
    """This machine's IP on its network, read from its interfaces."""
    import psutil

    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        entry.address
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET and not entry.address.startswith(("127.", "169.254."))
    ]
    # 172.16/12 is where container bridges live, and a room is seldom there.
    return min(found, key=lambda address: address.startswith("172."), default=None)


def network_address(base: str) -> str | None:
    """The same address with this machine's IP on its network."""
    host, parts = network_host(), urlsplit(base)
    return parts._replace(netloc=f"{host}:{parts.port}" if parts.port else host).geturl() if host else None


def qr_code(url: str) -> bytes:
    """A PNG, black on white whatever the theme, because scanners expect that."""
    image = io.BytesIO()
    segno.make_qr(url, error="l").save(image, kind="png", scale=10, border=4)
    return image.getvalue()


def qr_source(url: str) -> str:
    """The same, for an image's `src`."""
    return f"data:image/png;base64,{base64.b64encode(qr_code(url)).decode()}"


def readable(url: str) -> str:
    """The address as someone would type it. One with a payload in it is not for typing.

    >>> readable("https://example.org/talk/#7")
    'example.org/talk/#7'
    """
    return url.partition("://")[2] if len(url) <= _TYPED_CHARS else ""


def checked_address(typed: str) -> str:
    """A web address as typed, with the scheme that people leave out, and without a slide's number.

    >>> checked_address(" example.org/talk/#3")
    'https://example.org/talk/'
    """
    url = typed.strip().partition("#")[0]
    url = url if "://" in url else f"https://{url}"
    try:
        checked = _WEB_ADDRESS.validate_python(url)
    except ValidationError:
        checked = None
    if not checked or len(url) > SCANS_FROM_AFAR_CHARS or checked.username or " " in url:
        raise InputError("share.bad_address", text=typed[:60])
    return url
