"""The bare app, served as ours is."""

import sys
from contextlib import AbstractContextManager
from pathlib import Path

from scripts import harness


def bare_app(*, stock: bool = False) -> AbstractContextManager[harness.Server]:
    """With `stock`, it collects garbage after every run, which is Streamlit's default and slows a busy server."""
    port, script = harness.free_port(), Path(__file__).with_name("bare_app.py")
    options = [
        "server.address=127.0.0.1",
        f"server.port={port}",
        "server.headless=true",
        "server.fileWatcherType=none",
        f"runner.postScriptGC={stock}",
        "browser.gatherUsageStats=false",
    ]
    command = [sys.executable, "-m", "streamlit", "run", str(script), *(f"--{option}" for option in options)]
    return harness.running(command, port, "/_stcore/health")
