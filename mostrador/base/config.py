"""What an operator sets in the environment. Nothing here ever comes from a link or a visitor.

Streamlit copies the top-level strings and numbers of its `secrets.toml` into the environment,
so each setting can be given there too.
"""

import os
import sys
from pathlib import Path


def text(name: str, default: str = "") -> str:
    return os.environ.get(f"MOSTRADOR_{name}", "").strip() or default


def number(name: str, default: int) -> int:
    value = text(name)
    return int(value) if value.isdecimal() else default


def data_folder() -> Path:
    if chosen := text("DATA"):
        return Path(chosen).expanduser()
    system = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_DATA_HOME")
    return Path(system or Path.home() / ".local" / "share") / "mostrador"
