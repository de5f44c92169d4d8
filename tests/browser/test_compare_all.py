from playwright.sync_api import expect

from scripts.harness import settle
from tests.analysis.test_many import lines
from tests.browser.acts import click
from tests.making import small_talk


def open_log(page, tmp_path, talks):
    (file := tmp_path / "log.jsonl").write_text(lines(talks))
    click(page, "File")
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_role("button", name="Compare on all").click()


def test_a_log_ends_as_a_table_on_the_clipboard_and_its_worst_opens(visit, server, tmp_path):
    page = visit(server.url, permissions=["clipboard-read", "clipboard-write"])
    open_log(page, tmp_path, [small_talk(2), small_talk(50), small_talk(3), small_talk(4)])
    click(page, "Copy as Markdown")
    assert "\n| Truncates | 25% |" in page.evaluate("navigator.clipboard.readText()")
    click(page, "Open the worst")
    expect(page.get_by_text("Turn 50 of 50")).to_be_visible()
    page.get_by_role("slider", name="Turn").press("ArrowLeft")
    page.wait_for_url("**turn=49**")
    settle(page)
    expect(page.get_by_text("Turn 49 of 50")).to_be_visible()
    expect(page.get_by_text("1 of 4 conversations loses something")).to_be_visible()


def test_another_page_opens_without_waiting_for_the_comparison(visit, server, tmp_path):
    page = visit(server.url)
    open_log(page, tmp_path, [small_talk(60)] * 1500)
    expect(page.get_by_text("Replaying conversation")).to_be_visible()
    page.get_by_role("link", name="Counter").first.click()
    page.get_by_role("button", name="Compare on all").click(timeout=10_000)
    expect(page.get_by_text("Replaying conversation")).to_be_visible()
