"""Following a sentence by pointing at it."""

from playwright.sync_api import expect

from scripts.harness import settle
from tests.browser.acts import click, paste
from tests.making import small_talk, transcript

LONG = "Some filler here. " * 400 + "The crates are teal. That is all."
CHAT = transcript(["theres 4 of us going", LONG, "wait no, 5 of us", "Noted.", *small_talk(20)])


def pins(page):
    return page.locator(".m-chat mark").all_inner_texts()


def test_by_mouse_and_keyboard_a_sentence_is_found_followed_replaced_and_dropped(visit, server):
    page = visit(server.url)
    paste(page, CHAT)
    expect(page.get_by_text("No rule or lasting fact stands out")).to_be_visible()
    reader = page.get_by_role("dialog")

    click(page, "Point at a sentence")
    page.keyboard.type("CRATES")
    expect(reader.locator(".m-sentence")).to_have_text(["The crates are teal."])
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_contain_text("“The crates are teal” would fall off")

    click(page, "Follow “theres 4 of us going”?")
    click(page, "Why did it forget?", "link")
    expect(page.get_by_role("button", name="wait no, 5 of us")).to_be_visible()
    expect(page.get_by_role("button", name="Apply")).to_have_count(0)

    click(page, "Counter", "link")
    page.locator(".m-bubble", has_text="theres 4").click()
    reader.get_by_role("button", name="theres 4 of us going").click()
    click(page, "It changed later…")
    reader.get_by_role("button", name="wait no, 5 of us").click()
    expect(page.locator(".m-line", has_text="Remembers")).to_contain_text("Out of date")

    page.locator(".m-line", has_text="Remembers").get_by_role("button").press("Enter")
    click(page, "Stop following")
    assert pins(page) == ["The crates are teal"]
    click(page, "Undo")
    assert len(pins(page)) == 2 and not reader.is_visible()


def test_on_a_phone_selected_words_are_followed_and_closing_changes_nothing(visit, server):
    page = visit(server.url, width=390, height=844, has_touch=True)
    paste(page, CHAT)
    page.get_by_role("button", name="Point at a sentence").tap()
    page.get_by_role("button", name="Close").tap()
    settle(page)
    assert not page.get_by_role("dialog").is_visible() and not pins(page)

    page.get_by_role("button", name="Point at a sentence").tap()
    expect(page.get_by_role("dialog")).to_be_visible()
    page.locator(".m-sentence").first.evaluate(
        "s => getSelection().setBaseAndExtent(s.firstChild, 7, s.firstChild, 14)"
    )
    page.get_by_role("button", name="Follow these words").tap()
    expect(page.locator(".m-chat mark")).to_have_text(["4 of us"])
