"""Real servers and a real browser, on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import httpx
from playwright.sync_api import Browser, Page, WebSocket, sync_playwright

from components.adapter.parts import resolved
from mostrador.cli import serve

ROOT = Path(__file__).parents[1]
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
_HEADLESS_SHELL = "chromium-headless-shell"  # The same engine without its interface: pages open sooner.
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


class Server(NamedTuple):
    url: str
    port: int
    process: subprocess.Popen[bytes]
    log: Path


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def running(
    command: Sequence[str], port: int, health: str, environment: Mapping[str, str] | None = None, *, patience: int = 120
) -> Iterator[Server]:
    """Runs a server in an empty folder, from when its health path answers until the block ends."""
    url = f"http://127.0.0.1:{port}"
    with tempfile.TemporaryDirectory() as folder, (log := Path(folder) / "log").open("wb") as output:
        process = subprocess.Popen(
            command, cwd=folder, env={**os.environ, **(environment or {})}, stdout=output, stderr=output
        )
        try:
            deadline = time.monotonic() + patience
            while not _answers(url + health):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"The server did not start:\n{log.read_text()}")
                time.sleep(0.1)
            yield Server(url, port, process, log)
        finally:
            process.terminate()
            try:
                process.wait(5)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()


def _answers(url: str) -> bool:
    try:
        return httpx.get(url, timeout=2, trust_env=False).status_code == 200
    except httpx.HTTPError:
        return False


@contextmanager
def app(*, port: int | None = None, prefix: str = "", launcher: str = "", **environment: str) -> Iterator[Server]:
    """A `launcher` is a module that prepares the server's process, and then runs the module that it is given."""
    port = port or free_port()
    python, _, *streamlit = serve.command(port=port, lan=False)
    command = [python, "-m", *filter(None, [launcher]), *streamlit, f"--server.baseUrlPath={prefix}"]
    with running(command, port, f"{prefix}/_stcore/health", environment) as server:
        yield server


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        path = next(filter(None, map(shutil.which, (_HEADLESS_SHELL, *CHROMIUM_NAMES))), None)
        browser = playwright.chromium.launch(executable_path=path, args=_QUIET)
        try:
            yield browser
        finally:
            browser.close()


class Traffic:
    """The size of each websocket frame of a page."""

    def __init__(self, page: Page) -> None:
        self.sent, self.received = list[int](), list[int]()
        page.on("websocket", self._listen)

    def _listen(self, socket: WebSocket) -> None:
        socket.on("framesent", lambda frame: self.sent.append(len(frame)))
        socket.on("framereceived", lambda frame: self.received.append(len(frame)))


def settle(page: Page) -> None:
    """Wait until the script has been idle for a moment, and every chart is drawn."""
    page.evaluate("window.idleSince = performance.now()")
    page.wait_for_function(
        resolved("""() => {
            const idle = document.querySelector(':--idle :--element');
            const loading = document.querySelector(':--skeleton');
            const drawing = [...document.querySelectorAll(':--chart')].some(each => !each.querySelector('.main-svg'));
            if (!idle || loading || drawing) window.idleSince = performance.now();
            return performance.now() - window.idleSince > 450;
        }"""),
        polling=50,
    )


def go(page: Page, url: str, *, chart: bool = True) -> Page:
    """Open an address, and wait for its first chart if it has one."""
    page.goto(url)
    if chart:
        page.wait_for_selector(".m-bar rect, .m-slider, .js-plotly-plot .main-svg, .m-tokens, .m-slide")
        settle(page)
    return page


def visit(browser: Browser, url: str, *, width: int = 1440, height: int = 900, **options: Any) -> Page:
    """Open a page in a clean browser."""
    return go(browser.new_context(viewport={"width": width, "height": height}, **options).new_page(), url)
