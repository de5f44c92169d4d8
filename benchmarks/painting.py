"""In Chromium: opening to the first picture, what the page is sent, a key press to the paint, and what Play sends."""

import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, Page

from benchmarks.conversation import generated
from benchmarks.load import ROOM_QUERY
from benchmarks.report import report, report_rounds
from benchmarks.servers import bare_app
from mostrador.scenario import scenario_file
from scripts import harness

OPENINGS, PRESSES = 7, 13
SETTLE_MS = 400  # How long the picture waits before it reports a turn.

_FIRST_PICTURE = """() => document.querySelector('.m-bar rect, .js-plotly-plot .bars .point')
    && new Promise(done => requestAnimationFrame(() => done(true)))"""
_FILE_BYTES = """() => ['navigation', 'resource'].flatMap(kind => performance.getEntriesByType(kind))
    .reduce((sum, file) => sum + file.transferSize, 0)"""
# Resolves at the frame after all four bars are drawn again, counted from the key press.
_WATCH = """() => {
    const bars = () => [...document.querySelectorAll('.m-bar, [class*=st-key-bar-] .js-plotly-plot')];
    const drawing = bar => bar.matches('.m-bar')
        ? bar.ariaLabel + bar.innerHTML : bar.querySelector('.bars .point') && bar.data;
    const before = bars().map(drawing);
    const redrawn = (bar, index) => bar.matches('.m-repeats') || drawing(bar) && drawing(bar) !== before[index];
    window.painted = new Promise((done, fail) => addEventListener('keydown', press => {
        const look = () => bars().length === 4 && bars().every(redrawn)
            ? requestAnimationFrame(() => done(performance.now() - press.timeStamp)) : requestAnimationFrame(look);
        requestAnimationFrame(look);
        setTimeout(fail, 30000, new Error('The four bars were not drawn again.'));
    }, { once: true, capture: true }));
}"""


class Opening(NamedTuple):
    seconds: float
    socket_megabytes: float
    file_megabytes: float


def _new_page(browser: Browser) -> Page:
    return browser.new_context(viewport={"width": 1440, "height": 900}).new_page()


def _open(browser: Browser, url: str) -> Opening:
    page = _new_page(browser)
    with page.context:
        traffic, began = harness.Traffic(page), time.perf_counter()
        page.goto(url, wait_until="commit")
        page.wait_for_function(_FIRST_PICTURE, timeout=120_000)
        return Opening(time.perf_counter() - began, sum(traffic.received) / 1e6, page.evaluate(_FILE_BYTES) / 1e6)


def press(page: Page) -> float:
    page.bring_to_front()
    page.get_by_role("slider").focus()
    page.evaluate(_WATCH)
    page.keyboard.press("ArrowLeft")
    milliseconds = float(page.evaluate("window.painted"))
    page.wait_for_timeout(SETTLE_MS)  # Or this page's report would slow the next page's press.
    harness.settle(page)
    return milliseconds / 1000


def _play(browser: Browser, url: str) -> None:
    page = _new_page(browser)
    with page.context:
        traffic = harness.Traffic(page)
        harness.go(page, url)
        opening, received, pause = len(traffic.sent), len(traffic.received), page.get_by_role("button", name="Pause")
        page.get_by_role("button", name="Play", exact=True).click()
        pause.wait_for()
        page.wait_for_function("document.querySelector('.m-play').textContent === 'Play'")
        sent, received, turn = (
            len(traffic.sent),
            len(traffic.received) - received,
            page.get_by_role("slider").input_value(),
        )
        page.wait_for_timeout(SETTLE_MS)
        harness.settle(page)
        print(f"Websocket frames sent to open the room's link: {opening}")
        print(f"While Play ran to turn {turn}: {sent - opening} sent, {received} received", end="; ")
        print(f"once it had stopped: {len(traffic.sent) - sent} sent", flush=True)


def _openings(browser: Browser, ours: str, long: str, bare: str) -> None:
    with bare_app() as other:
        _open(browser, other.url)  # A browser's own first page is slower, whichever app it is.
    first, *later = [(_open(browser, ours), _open(browser, bare)) for _ in range(OPENINGS)]
    report("First picture, a fresh server's first visitor / bare app", first[0].seconds, first[1].seconds, "s")
    times = ([pair[side].seconds for pair in later] for side in (0, 1))
    report_rounds("First picture, later visitors / bare app", *times, unit="s")
    pairs = [(_open(browser, long), _open(browser, bare)) for _ in range(OPENINGS)]  # Each visitor's is replayed anew.
    report_rounds(
        "First picture, 2,000 turns / bare app", *([pair[side].seconds for pair in pairs] for side in (0, 1)), unit="s"
    )
    large, floor = pairs[0]
    report("Sent by websocket until then / bare app", large.socket_megabytes, floor.socket_megabytes, "MB")
    report("Scripts, styles and fonts until then / bare app", large.file_megabytes, floor.file_megabytes, "MB")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "long.json").write_text(scenario_file.dumps(generated(2000)), encoding="utf-8")
        with harness.app(MOSTRADOR_SCENARIOS=folder) as ours, bare_app() as bare, harness.chromium() as browser:
            long = f"{ours.url}/?scenario=long"
            _openings(browser, ours.url, long, bare.url)
            _play(browser, f"{ours.url}/?{ROOM_QUERY}")

            pages = [harness.visit(browser, url) for url in (ours.url, long, bare.url)]
            turns = [int(page.get_by_role("slider").input_value()) for page in pages[:2]]
            if turns != [20, 2000]:
                raise RuntimeError(f"The pages opened with {turns} turns.")
            short, large, floor = zip(*([press(page) for page in pages] for _ in range(PRESSES)), strict=True)
            report_rounds("Key press to paint, 20 turns / bare app", short, floor, unit="s")
            report_rounds("Key press to paint, 2,000 turns / bare app", large, floor, unit="s")
