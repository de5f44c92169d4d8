"""From a pasted chat to the answer that broke its rule, and to a message for a new chat."""

from playwright.sync_api import expect

from scripts.harness import go
from tests.browser.acts import click, download, paste
from tests.making import transcript

FINE = ["And the flour?", "It depends on the flour. " * 60]
CHAT = transcript(["Never use lists.", "Understood.", *FINE * 15, "Which?", "Try:\n- Rye\n- Spelt", *FINE * 3])


def test_a_break_is_shown_explained_exported_and_dismissed_and_the_starter_is_copied_as_edited(tab):
    page = tab()
    paste(page, CHAT)
    headline = page.get_by_role("heading", level=1)
    expect(headline).to_have_text("It kept “Never use lists” for 16 answers, and broke it at turn 17.")
    expect(page.locator(".m-broken mark").first).to_have_text("- Rye")
    page.get_by_role("slider", name="Turn").fill("15")
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    expect(page.get_by_text("Turn 17 of 20")).to_be_visible()

    click(page, "See the evidence", "link")
    box = page.get_by_role("textbox", name="Start a new chat with this")
    box.fill("Never use lists. Ever.")
    click(page, "Copy")
    assert page.evaluate("navigator.clipboard.readText()") == "Never use lists. Ever."
    go(page, page.url)
    expect(box).to_have_value("Never use lists. Ever.")
    click(page, "Export")
    assert "Never use lists,17,broken" in download(page, "CSV").read_text("utf-8-sig")
    page.keyboard.press("Escape")

    click(page, "Show me that window")
    expect(page.locator(".m-line").first).to_contain_text("It would be cut at turn 17")
    click(page, "Why did it forget?", "link")
    click(page, "This one is fine")
    expect(headline).to_contain_text("in every answer that could be checked")
    click(page, "Next")
    click(page, "This answer went wrong")
    expect(headline).to_have_text("By your mark, it went against “Never use lists” at turn 18.")
