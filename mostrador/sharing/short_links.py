"""Short links: a link's payload, saved in SQLite when the user asks."""

import hashlib
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from mostrador.base import limits
from mostrador.base.config import config
from mostrador.base.errors import InputError

VERSION = 1
LARGEST_BYTES = 1 * limits.MB
_SCHEMA = (
    "CREATE TABLE IF NOT EXISTS links (id TEXT PRIMARY KEY, key_hash TEXT, saved REAL, size INTEGER, token TEXT)",
    "CREATE TABLE IF NOT EXISTS makers (id TEXT PRIMARY KEY, maker_group TEXT)",  # Only for the share of each.
)
_SHARE = 0.1  # Of the store, for the links of one maker.


class Saved(NamedTuple):
    id: str
    key: str  # Deletes it. Only its hash is stored.

    @property
    def code(self) -> str:
        return f"{self.id}.{self.key}"


def enabled() -> bool:
    return config().short_links


def _file() -> Path:
    return config().data.expanduser() / "links.sqlite3"


@contextmanager
def _database(*, writing: bool) -> Iterator[sqlite3.Connection]:
    """One transaction, so that the version and the caps are checked under the same lock as the write."""
    try:
        _file().parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with closing(sqlite3.connect(_file(), timeout=20, isolation_level=None)) as database:
            database.execute("PRAGMA secure_delete = ON")
            database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise InputError("error.newer_store")
            for table in _SCHEMA if writing else ():
                database.execute(table)
            yield database
            database.execute("COMMIT")
    except (OSError, sqlite3.Error):
        raise InputError("short.unavailable") from None


def _has_links() -> bool:
    try:
        return _file().stat().st_size > 0  # A first save that was refused leaves an empty file.
    except FileNotFoundError:
        return False
    except OSError:
        raise InputError("short.unavailable") from None


def _hashed(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def _group_of(maker: str) -> str:
    """One of 4,096. That is enough to bound a maker's share, and too few to tell who they were."""
    return _hashed(maker)[:3]


def save(token: str, maker: str = "") -> Saved:
    """`maker` is the visitor's network address. No maker can fill the store, so no link ever has to expire."""
    if not enabled():
        raise InputError("short.off")
    if len(token) > LARGEST_BYTES:
        raise InputError("short.too_big", limit=LARGEST_BYTES // limits.MB)
    saved, now = Saved(secrets.token_urlsafe(12), secrets.token_urlsafe(12)), time.time()
    with _database(writing=True) as database:
        database.execute(f"PRAGMA user_version = {VERSION}")
        used, recent = database.execute("SELECT total(size), total(saved > ?) FROM links", (now - 60,)).fetchone()
        if recent >= config().short_links_per_minute:
            raise InputError("short.rate")
        room, group = config().short_links_mb * limits.MB, _group_of(maker)
        if used + len(token) > room:
            raise InputError("short.full")
        own = "SELECT total(size) FROM links JOIN makers USING (id) WHERE maker_group = ?"
        if database.execute(own, (group,)).fetchone()[0] + len(token) > max(room * _SHARE, LARGEST_BYTES):
            raise InputError("short.own_share")
        database.execute("INSERT INTO makers VALUES (?, ?)", (saved.id, group))
        database.execute(
            "INSERT INTO links VALUES (?, ?, ?, ?, ?)", (saved.id, _hashed(saved.key), now, len(token), token)
        )
    return saved


def load(link_id: str) -> str:
    if not enabled():
        raise InputError("short.off")
    if link_id.isascii() and _has_links():
        with _database(writing=False) as database:
            if row := database.execute("SELECT token FROM links WHERE id = ?", (link_id,)).fetchone():
                return str(row[0])
    raise InputError("short.missing")


def delete(code: str) -> None:
    link_id, _, key = code.strip().partition(".")
    if link_id.isascii() and _has_links():
        with _database(writing=True) as database:
            if database.execute("DELETE FROM links WHERE id = ? AND key_hash = ?", (link_id, _hashed(key))).rowcount:
                database.execute("DELETE FROM makers WHERE id = ?", (link_id,))
                return
    raise InputError("short.wrong_code")
