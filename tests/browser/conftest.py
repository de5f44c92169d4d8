from urllib.parse import urlsplit

import pytest

from scripts import harness


@pytest.fixture(scope="module")
def browser(program):
    program(*harness.CHROMIUM_NAMES)
    with harness.chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def server(browser):
    with harness.app() as started:
        yield started
        assert "Traceback" not in started.log.read_text()


@pytest.fixture
def visit(browser):
    """Opens a clean browser. The test fails if a page throws, or asks any other host for anything."""
    trouble = []

    def open_page(url, *, width=1440, height=900, ready=".js-plotly-plot .main-svg", **options):
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        context.on(
            "request",
            lambda r: r.url.startswith("http") and urlsplit(r.url).hostname != "127.0.0.1" and trouble.append(r.url),
        )
        context.on("weberror", lambda error: trouble.append(error.error))
        page = context.new_page()
        page.goto(url)
        if ready:
            page.wait_for_selector(ready)
            harness.settle(page)
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert trouble == []
