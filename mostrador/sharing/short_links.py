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
_SCHEMA = "CREATE TABLE IF NOT EXISTS links (id TEXT PRIMARY KEY, key_hash TEXT, saved REAL, size INTEGER, token TEXT)"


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
def _database() -> Iterator[sqlite3.Connection]:
    try:
        _file().parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with closing(sqlite3.connect(_file(), timeout=20, isolation_level=None)) as database:
            database.execute("PRAGMA secure_delete = ON")
            yield database
    except (OSError, sqlite3.Error):
        raise InputError("short.unavailable") from None


def _hashed(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def save(token: str) -> Saved:
    if not enabled():
        raise InputError("short.off")
    if len(token) > LARGEST_BYTES:
        raise InputError("short.too_big", limit=LARGEST_BYTES // limits.MB)
    saved, now = Saved(secrets.token_urlsafe(12), secrets.token_urlsafe(12)), time.time()
    with _database() as database:
        database.execute("BEGIN IMMEDIATE")  # The caps are checked under the same lock as the write.
        database.execute(_SCHEMA)
        database.execute(f"PRAGMA user_version = {VERSION}")
        used, recent = database.execute("SELECT total(size), total(saved > ?) FROM links", (now - 60,)).fetchone()
        if recent >= config().short_links_per_minute:
            raise InputError("short.rate")
        if used + len(token) > config().short_links_mb * limits.MB:
            raise InputError("short.full")
        database.execute(
            "INSERT INTO links VALUES (?, ?, ?, ?, ?)", (saved.id, _hashed(saved.key), now, len(token), token)
        )
        database.execute("COMMIT")
    return saved


def load(link_id: str) -> str:
    if not enabled():
        raise InputError("short.off")
    if link_id.isascii() and _file().exists():
        with _database() as database:
            database.execute(_SCHEMA)
            if row := database.execute("SELECT token FROM links WHERE id = ?", (link_id,)).fetchone():
                return str(row[0])
    raise InputError("short.missing")


def delete(code: str) -> None:
    link_id, _, key = code.strip().partition(".")
    if link_id.isascii() and _file().exists():
        with _database() as database:
            database.execute(_SCHEMA)
            if database.execute("DELETE FROM links WHERE id = ? AND key_hash = ?", (link_id, _hashed(key))).rowcount:
                return
    raise InputError("short.wrong_code")
