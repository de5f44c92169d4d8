"""The contract with Streamlit's insides. After an upgrade, what fails here is what `components/adapter` must follow."""

import re

import pytest
from playwright.sync_api import expect

from components.adapter.parts import SELECTORS
from scripts import harness
from scripts.harness import settle
from tests.browser.acts import choose, click, enter, paste, set_window
from tests.making import small_talk, transcript
from tests.model_server import eventually

TALK = transcript(["Never use lists.", "Fine.", *small_talk(39)])
# Notes each selector that ever matches, since some parts are there only for a moment.
WATCH = """selectors => {
    window.missing = new Set(Object.keys(selectors));
    const look = () => missing.forEach(name => document.querySelector(selectors[name]) && missing.delete(name));
    new MutationObserver(look).observe(document.body, { subtree: true, childList: true, attributes: true });
    look();
}"""


@pytest.fixture(scope="module")
def probe(tmp_path_factory):
    return tmp_path_factory.mktemp("probe")


@pytest.fixture(scope="module")
def server(browser, probe):
    brief = {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "6"}
    with harness.app(launcher="tests.browser.probed", PROBE=str(probe), **brief) as started:
        yield started


def test_every_part_that_we_name_comes_on_screen(visit, server):
    page = visit(server.url)
    page.evaluate(WATCH, SELECTORS)
    set_window(page, 777)
    enter(page, "Window", 1)
    page.locator("[data-testid=stSidebar] [data-testid=stTooltipErrorHoverTarget]").hover()
    expect(page.locator(SELECTORS["error-tooltip"])).to_be_visible()
    click(page, "Edit", "tab")
    click(page, "Table")
    click(page, "Close")
    click(page, "Documents", "tab")
    click(page, "Add files")
    page.locator("input[type=file]").set_input_files({"name": "a.exe", "mimeType": "a/b", "buffer": b"a"})
    page.keyboard.press("Escape")
    click(page, "Share")
    click(page, "Present", "tab")
    page.keyboard.press("Escape")
    click(page, "Cost", "link")
    page.get_by_test_id("stSidebar").get_by_text("More", exact=True).click()
    page.get_by_role("combobox", name="Real model").press_sequentially("zz")
    page.keyboard.press("Escape")
    click(page, "Tokens", "link")
    page.get_by_role("combobox", name="Strategy").click()
    page.keyboard.type("zzz")
    expect(page.get_by_text("No results")).to_be_visible()
    page.keyboard.press("Escape")
    click(page, "Counter", "link")
    page.get_by_role("textbox", name="Conversation").fill("User: boom")
    click(page, "Count it")
    assert set(page.evaluate("[...missing]")) <= {"status", "skeleton"}  # Only a slow machine shows these.


def test_back_has_a_step_for_each_page_and_none_for_a_setting(visit, server):
    page = visit(server.url)
    steps = page.evaluate("history.length")
    assert steps == 2  # The blank page, and ours.
    paste(page, TALK)
    set_window(page, 777)
    click(page, "Cost", "link")
    choose(page, "Tokenizer", "GPT-4 · cl100k_base")
    assert page.evaluate("history.length") == steps + 1
    page.go_back()
    expect(page).to_have_url(re.compile(r"/\?tab=1&tokenizer=cl100k_base.*window=777"))


def test_a_component_that_is_updated_listens_once(visit, server):
    page = visit(f"{server.url}/?present=1")
    for turn in (19, 18, 17, 16):  # The server answers each, and may run the component again.
        page.keyboard.press("ArrowLeft")
        expect(page).to_have_url(re.compile(f"turn={turn}"))
        settle(page)


def test_moves_made_while_the_server_was_away_reach_the_one_that_follows(visit):
    with harness.app() as first:
        page = visit(first.url)
        paste(page, TALK)
    expect(page.get_by_text("No connection")).to_be_visible()
    for _ in range(3):
        page.get_by_role("slider", name="Turn").press("ArrowLeft")
    with harness.app(port=first.port):
        expect(page).to_have_url(re.compile("turn=37"), timeout=70_000)
        settle(page)
        expect(page.get_by_text("Turn 37 of 40")).to_be_visible()


def test_the_page_of_an_error_has_the_undo_that_it_recommends(visit, server):
    page = visit(server.url)
    paste(page, TALK)
    paste(page, "User: boom")
    expect(page.get_by_text("undo the last change")).to_be_visible()
    page.get_by_role("button", name="Undo").last.click()
    expect(page.get_by_text("Turn 40 of 40")).to_be_visible()


def test_an_idle_server_lets_go_of_the_text_of_a_tab_that_has_closed(visit, server, probe):
    def is_held():
        (found := probe / "found").write_text("")
        (probe / "wanted").write_text("zebraquartz"[::-1])
        eventually(found.read_text, seconds=30)
        return found.read_text() == "True"

    page = visit(server.url)
    paste(page, TALK.replace("lists", "zebraquartz"))
    click(page, "File")
    page.locator("input[type=file]").set_input_files(
        {"name": "a.txt", "mimeType": "a/b", "buffer": b"User: zebraquartz"}
    )
    settle(page)
    click(page, "Why did it forget?", "link")
    click(page, "Export")
    assert is_held()
    page.context.close()
    eventually(lambda: not is_held(), seconds=40)
