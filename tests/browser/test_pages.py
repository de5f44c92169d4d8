import re

from playwright.sync_api import expect

from scripts.harness import go, settle
from tests.browser.acts import bars, click, download, on_the_map, paste, share_link
from tests.making import small_talk, transcript
from tests.sharing.marked import markers

TALK = transcript(["Never use lists. I live in Oslo.", "Fine.", *small_talk(39)])


def test_from_a_paste_to_a_verdict_in_two_clicks_and_a_fix_that_brings_the_fact_back(tab):
    page = tab()
    paste(page, TALK)
    click(page, "Why did it forget?", "link")
    verdict = page.locator(".m-fates").get_by_role("group", name="Truncates")
    expect(verdict).to_contain_text("Gone")
    expect(page.get_by_text("at turn 40").first).to_be_visible()
    click(page, "Apply")
    expect(verdict).to_contain_text("Still there")
    click(page, "Undo")
    expect(verdict).to_contain_text("Gone")

    page.mouse.click(*on_the_map(page, 10, 40))
    expect(page).to_have_url(re.compile("turn=10"))


def test_on_a_phone_each_note_is_edited_on_its_own(tab):
    page = tab("/why?example=bakery&fact=3", width=390, height=844)
    verdict = page.locator(".m-fates").get_by_role("group", name="Remembers")
    expect(verdict).to_contain_text("Out of date")
    click(page, "Memory", "tab")
    notes = page.get_by_role("textbox", name="Note (")

    notes.first.fill("I keep bees")
    notes.first.blur()
    expect(page.get_by_role("button", name="Undo all edits")).to_be_visible()
    settle(page)
    expect(notes.first).to_have_value("I keep bees")

    page.get_by_role("button", name="Delete").first.click()
    expect(verdict).to_contain_text("Gone")


def test_what_if_is_shared_presented_and_exported_without_the_users_chat(visit, server):
    page = visit(server.url)
    paste(page, "User: zzchat")
    click(page, "What if?", "link")
    page.get_by_text("A PDF").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Full at turn 148; 1,000 such chats cost $")
    settle(page)
    shown, url = bars(page), share_link(page)
    click(page, "Export")
    files = [download(page, name).read_bytes() for name in ("PowerPoint", "Playable HTML")]
    assert not any(map(markers, [url, *files]))
    go(page, f"{url}&present=1")
    assert bars(page) == shown and shown[0]["retrieval"] == 31_500
