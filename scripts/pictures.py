"""Makes the README's screenshot and animation from the running app."""

import io

import numpy as np
from PIL import Image
from playwright.sync_api import Browser

from mostrador import replay
from mostrador.scenario.examples import OPENING, example
from scripts import harness

_DOCS = harness.ROOT / "docs"
_FRAME_MS, _LAST_FRAME_MS = 550, 4000


def screenshot(browser: Browser, url: str) -> None:
    harness.visit(browser, f"{url}/?lang=en").screenshot(path=_DOCS / "counter.png")


def animation(browser: Browser, url: str) -> None:
    page, frames = harness.visit(browser, f"{url}/products?lang=en&present=1&turn=1", width=1280, height=720), []
    page.add_style_tag(content=".st-key-remote { display: none !important }")
    turns = len(replay(example(OPENING, "en").scenario).records)
    for turn in range(1, turns + 1):
        page.get_by_text(f"turn {turn} of {turns}").wait_for()
        harness.settle(page)
        frames.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
        page.keyboard.press("ArrowRight")
    # One palette for all frames keeps the colors from flickering, and the file small.
    palette = Image.fromarray(np.vstack(list(map(np.asarray, frames)))).quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [_FRAME_MS] * len(rest) + [_LAST_FRAME_MS]
    first.save(_DOCS / "products.gif", save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


if __name__ == "__main__":
    with harness.app() as server, harness.chromium() as launched:
        screenshot(launched, server.url)
        animation(launched, server.url)
