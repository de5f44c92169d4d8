import json
import re

from playwright.sync_api import expect

from scripts import harness
from scripts.harness import go, settle
from tests.browser.acts import choose, click, paste, set_window
from tests.pages.test_own_text import BROKEN, EXPORT


def box(page, name="Conversation"):
    return page.get_by_role("textbox", name=name)


def test_a_reload_keeps_typing_the_history_the_open_tab_and_whose_text_is_whose(tab):
    page = tab()
    click(page, "System", "tab")
    page.locator("textarea").fill("Be a pelican.")  # Never counted.
    go(page, page.url)
    expect(page.locator("textarea")).to_have_value("Be a pelican.")
    go(page, page.url)
    click(page, "Chat", "tab")
    paste(page, "User: Good")
    expect(page.get_by_text("you wrote in them: the system prompt")).to_be_visible()
    paste(page, BROKEN)
    go(page, page.url)
    expect(box(page)).to_have_value(BROKEN)
    expect(page.get_by_text("line 1")).to_be_visible()
    choose(page, "Example", "A forgotten rule")
    go(page, page.url)
    assert "example=" in page.url
    click(page, "Undo")
    click(page, "Undo")
    expect(page.locator(".m-bubble", has_text="Good")).to_be_visible()
    click(page, "Cost", "link")
    click(page, "Redo")
    click(page, "Counter", "link")
    expect(box(page)).to_have_value(BROKEN)


def test_the_first_paste_and_the_first_setting_after_a_restart_are_taken(visit):
    def reconnected():
        page.wait_for_selector("[data-test-connection-state=CONNECTED]", timeout=70_000)

    with harness.app() as first:
        page = visit(first.url)
    with harness.app(port=first.port):
        reconnected()
        paste(page, "User: After one restart")
        expect(page.locator(".m-bubble", has_text="After one restart")).to_be_visible()
        box(page).fill("User: Typed as it went down")
    with harness.app(port=first.port):
        reconnected()
        expect(page.locator(".m-bubble", has_text="Typed as it went down")).to_be_visible()
        set_window(page, 777)
        expect(page.get_by_text("of 777 tokens")).to_be_visible()
        click(page, "Undo")
        click(page, "Undo")
        expect(page.locator(".m-bubble", has_text="After one restart")).to_be_visible()


def test_the_picker_outlives_a_reload_and_the_table_applies_only_what_was_applied(tab):
    def correct(text):
        click(page, "Table")
        page.locator("[data-testid=stDataFrame] .dvn-scroller").dblclick(position={"x": 500, "y": 50})
        page.locator(".gdg-input").fill(text)
        page.keyboard.press("Enter")
        settle(page)

    page = tab()
    click(page, "File")
    file = {"name": "a.json", "mimeType": "application/json", "buffer": json.dumps(EXPORT).encode()}
    page.locator("input[type=file]").set_input_files(file)
    box(page, "Conversations (3)").fill("cumpleanos")
    expect(page.get_by_text("Home ·")).to_have_count(0)
    page.get_by_text("Mi cumpleaños").click()
    settle(page)
    click(page, "Edit", "tab")
    correct("Abandoned")
    click(page, "Close")
    click(page, "Table")
    click(page, "Apply")
    expect(box(page, "The chat, to edit")).to_have_value("User: Hello")
    correct("Howdy")
    click(page, "Apply")
    go(page, page.url)
    click(page, "Chat", "tab")
    expect(page.get_by_text("lower bound")).to_be_visible()
    page.get_by_text("Home ·").click()
    settle(page)
    click(page, "Edit", "tab")
    expect(box(page, "The chat, to edit")).to_have_value(re.compile("Howdy.*Oslo", re.DOTALL))


def test_a_double_click_removes_one_document_and_an_emptied_window_comes_back(tab):
    page = tab("/?panel=editor.documents")
    click(page, "Add files")
    files = [{"name": f"{name}.txt", "mimeType": "text/plain", "buffer": name.encode()} for name in ("one", "two")]
    page.locator("input[type=file]").set_input_files(files[0])
    expect(page.locator("textarea")).to_have_value("one")
    page.locator("input[type=file]").set_input_files(files[1])
    expect(page.locator("textarea")).to_have_value("two")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Remove", exact=True).hover()
    for clicks in (1, 2):  # A slow double click, whose second half comes after the page has changed.
        page.mouse.down(click_count=clicks)
        page.mouse.up(click_count=clicks)
        settle(page)
    expect(page.locator("textarea")).to_have_value("one")
    set_window(page, "")
    expect(page.get_by_role("spinbutton", name="Window")).to_have_value("2048")
