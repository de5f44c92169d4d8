"""Starts the app, from a checkout or from inside an installed package."""

import sys
from pathlib import Path


def app_folder() -> Path:
    package = Path(__file__).parents[1]
    return package / "_app" if (package / "_app").is_dir() else package.parent


def command(*, port: int | None, lan: bool) -> list[str]:
    """Streamlit reads the theme from the `.streamlit` folder beside the script, wherever it is run from."""
    # Naming the address also keeps Streamlit from asking an outside service for this machine's IP.
    options = [f"--server.address={'0.0.0.0' if lan else '127.0.0.1'}", "--browser.gatherUsageStats=false"]
    options += [f"--server.port={port}"] if port else []
    return [sys.executable, "-m", "streamlit", "run", str(app_folder() / "app.py"), *options]
