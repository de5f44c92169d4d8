"""In Chromium: opening the app to its first chart, and a slider's key press to the paint."""

import time
from statistics import median

from playwright.sync_api import Browser, Page

from benchmarks.conversation import generated
from benchmarks.report import report
from benchmarks.servers import bare_app
from mostrador.scenario import scenario_file
from scripts import harness

# Resolves at the frame after all four bars are drawn again, counted from the key press.
_WATCH = """() => {
    const plots = () => [...document.querySelectorAll('[class*=st-key-bar-] .js-plotly-plot')];
    const before = plots().map(plot => plot.data);
    const redrawn = (plot, index) => plot.data && plot.data !== before[index] && plot.querySelector('.bars .point');
    window.painted = new Promise(done => addEventListener('keydown', press => {
        const look = () => plots().length === 4 && plots().every(redrawn)
            ? requestAnimationFrame(() => done(performance.now() - press.timeStamp)) : requestAnimationFrame(look);
        look();
    }, { once: true, capture: true }));
}"""


def _first_chart(browser: Browser, url: str) -> float:
    with browser.new_context(viewport={"width": 1440, "height": 900}) as context:
        page, began = context.new_page(), time.perf_counter()
        page.goto(url, wait_until="commit")
        page.wait_for_function("document.querySelector('.js-plotly-plot .bars .point')")
        return time.perf_counter() - began


def _slide(page: Page) -> float:
    page.bring_to_front()
    page.get_by_role("slider").focus()
    page.evaluate(_WATCH)
    page.keyboard.press("ArrowLeft")
    milliseconds = float(page.evaluate("window.painted"))
    harness.settle(page)
    return milliseconds / 1000


def main() -> None:
    with harness.app() as ours, bare_app() as bare, harness.chromium() as browser:
        with bare_app() as other:
            _first_chart(browser, other.url)  # A browser's own first page is slower, whichever app it is.
        opens = [[_first_chart(browser, server.url) for server in (ours, bare)] for _ in range(7)]
        report("First chart, a fresh server's first visitor / bare app", opens[0][0], opens[0][1], "s")
        report(
            "First chart, median of the next 6 / bare app",
            median(o[0] for o in opens[1:]),
            median(o[1] for o in opens[1:]),
            "s",
        )

        pages = [harness.visit(browser, server.url) for server in (ours, ours, bare)]
        pages[1].get_by_role("button", name="File").click()
        file = scenario_file.dumps(generated(2000)).encode()
        pages[1].locator("input[type=file]").set_input_files(
            {"name": "long.json", "mimeType": "application/json", "buffer": file}
        )
        pages[1].get_by_text("2000 / 2000").first.wait_for()
        harness.settle(pages[1])
        example, long, floor = map(median, zip(*([_slide(page) for page in pages] for _ in range(13)), strict=True))
        report("Slider to paint, the opening example / bare app", example, floor, "s")
        report("Slider to paint, 2,000 turns / bare app", long, floor, "s")
