"""Links for a room: an address that other devices can reach, and its QR code."""

import io
import ipaddress
import socket
from urllib.parse import urlsplit

import segno

from mostrador.base.config import config
from mostrador.sharing.pages import PAGES

SCANS_FROM_AFAR_CHARS = 300  # About 61 modules a side.
SCANS_AT_ALL_CHARS = 1200


def base_address(page_url: str) -> str:
    """The operator's public address, or the visitor's own without its page. A proxy's path prefix stays."""
    rest, _, page = page_url.rstrip("/").rpartition("/")
    on_a_page = page in PAGES and urlsplit(rest).netloc
    return (config().public_url or (rest if on_a_page else page_url)).rstrip("/")


def is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def is_local(base: str) -> bool:
    return is_loopback(urlsplit(base).hostname or "localhost")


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
