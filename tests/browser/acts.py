"""What a visitor does, and what they see."""

import re

from playwright.sync_api import expect

from mostrador.base.translation import catalog
from scripts.harness import settle

expect.set_options(timeout=20_000)


def click(page, name, role="button"):
    page.get_by_role(role, name=name).filter(visible=True).first.click()
    page.wait_for_timeout(300 if role == "link" else 0)  # After an edit, a link waits that long.
    settle(page)


def paste(page, text):
    page.get_by_role("textbox", name="Conversation").fill(text)
    click(page, "Count it")


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def set_window(page, tokens):
    if not page.get_by_role("spinbutton", name="Window").count():
        choose(page, "Window", "Another number…")
    enter(page, "Window", tokens)


def enter(page, label, value):
    field = page.get_by_role("spinbutton", name=label)
    field.fill(str(value))
    field.press("Enter")
    settle(page)


def bars(page):
    """The layers of each counter that is drawn, read from its accessible name."""
    layer_named = {
        name: key.removeprefix("layer.") for key, pair in catalog().items() if key.startswith("layer.") for name in pair
    }
    names = page.locator(".m-bar").evaluate_all("bars => bars.map(bar => bar.ariaLabel)")
    return [
        drawn({layer_named[name]: int(n) for name, n in re.findall(r"[:,] ([\w ]+) (\d+)(?=,|$)", each)})
        for each in names
    ]


def drawn(layers):
    return {layer: tokens for layer, tokens in layers.items() if tokens}


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name, exact=True).click()
    return started.value.path()


def share_link(page):
    click(page, "Share")
    url = page.get_by_role("textbox", name="Copy link").input_value()
    page.keyboard.press("Escape")
    settle(page)
    return url


def on_the_map(page, step, last):
    """The point of the screen where the survival map has this step."""
    area = page.locator(".m-map").last
    area.scroll_into_view_if_needed()
    box, (start, end) = area.bounding_box(), (float(area.get_attribute(f"data-{edge}")) for edge in ("start", "end"))
    return box["x"] + box["width"] * (start + (end - start) * (step - 0.5) / last), box["y"] + box["height"] / 2
