from urllib.parse import urlsplit

import pytest

from scripts import harness
from scripts.harness import go


@pytest.fixture(scope="module")
def browser(program):
    program(*harness.CHROMIUM_NAMES)
    with harness.chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def server(browser):
    with harness.app(launcher="tests.price_list") as started:
        yield started
        assert "Traceback" not in started.log.read_text()


@pytest.fixture(scope="module")
def trouble():
    return []


@pytest.fixture(autouse=True)
def no_page_throws_or_asks_another_host(trouble):
    trouble.clear()
    yield
    assert trouble == []


def watched_page(browser, trouble, **options):
    context = browser.new_context(**options)
    context.on(
        "request",
        lambda r: r.url.startswith("http") and urlsplit(r.url).hostname != "127.0.0.1" and trouble.append(r.url),
    )
    context.on("weberror", lambda error: trouble.append(error.error))
    return context.new_page()


@pytest.fixture
def visit(browser, trouble):
    """Opens an address in a clean browser."""
    pages = []

    def open_page(url, *, width=1440, height=900, chart=True, **options):
        pages.append(watched_page(browser, trouble, viewport={"width": width, "height": height}, **options))
        return go(pages[-1], url, chart=chart)

    yield open_page
    for page in pages:
        page.context.close()


@pytest.fixture(scope="module")
def shared_tab(browser, trouble):
    return watched_page(browser, trouble, permissions=["clipboard-read", "clipboard-write"])


@pytest.fixture
def tab(shared_tab, server):
    """Opens a path as a new visitor. The tab has Streamlit's scripts compiled already, which halves the time."""

    def open_path(path="/", *, width=1440, height=900, color_scheme="light"):
        shared_tab.set_viewport_size({"width": width, "height": height})
        shared_tab.emulate_media(color_scheme=color_scheme)
        return go(shared_tab, server.url + path)

    yield open_path
    shared_tab.evaluate("sessionStorage.clear(), localStorage.clear()")
