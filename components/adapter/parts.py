"""The parts of Streamlit's page, by names of our own, and the script that every component of ours starts with."""

import re
import tomllib
from pathlib import Path

_FOLDER = Path(__file__).parent
SELECTORS: dict[str, str] = tomllib.loads((_FOLDER / "parts.toml").read_text(encoding="utf-8"))
SCRIPT = (_FOLDER / "component.js").read_text(encoding="utf-8")


def resolved(source: str) -> str:
    """A style sheet, a script or a selector, with Streamlit's selectors in place of our names.

    >>> resolved(":--main h1")
    '[data-testid=stMain] h1'
    """
    return re.sub(r":--([a-z-]+)", lambda name: SELECTORS[name[1]], source)
