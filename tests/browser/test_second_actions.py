"""What follows a first action, where a widget in a closed panel or a late report could undo it."""

import re

from playwright.sync_api import expect

from scripts import harness
from scripts.harness import go, settle
from tests.browser.acts import choose, click, paste
from tests.making import small_talk, transcript

TALK = transcript(["Never use lists.", "Fine.", *small_talk(39)])


def products(page):
    return page.locator(".m-product .m-line > strong:first-child")


def swap(page, number, option):
    click(page, "Swap a product")
    choose(page, f"Product {number}", option)
    page.get_by_role("heading", level=1).click()
    settle(page)


def test_a_swap_changes_one_product_and_reset_stays(tab):
    page = tab("/products")
    click(page, "What each sends", "tab")
    swap(page, 1, "Remembers")
    expect(products(page)).to_have_text(["Remembers", "Summarizes", "Remembers"])
    click(page, "Reset")
    click(page, "What differs", "tab")
    click(page, "Swap a product")
    click(page, "Turn by turn", "tab")
    expect(products(page)).to_have_text(["Truncates", "Summarizes", "Remembers"])


def test_a_renamed_setup_outlives_a_click_a_reset_and_a_reload(tab):
    page = tab()
    paste(page, TALK)
    click(page, "Three products", "link")
    swap(page, 1, "A setup of your own…")
    page.get_by_role("textbox", name="Name").fill("Summarizes")
    click(page, "What each sends", "tab")
    click(page, "Why did it forget?", "link")
    page.get_by_role("radio", name="Summarizes (1)").click()
    click(page, "Three products", "link")
    expect(products(go(page, page.url))).to_have_text(["Summarizes (1)", "Summarizes", "Remembers"])
    click(page, "Reset")
    expect(go(page, page.url).get_by_text("Turn 40 of 40")).to_be_visible()


def test_what_is_typed_just_before_a_tap_on_a_link_arrives(tab):
    page = tab("/products")
    swap(page, 1, "A setup of your own…")
    for name in ("One", "Two", "Three"):
        page.get_by_role("textbox", name="Name").fill(name)
        page.get_by_role("link", name="Counter").first.click()
        expect(page.locator(".m-lead")).to_be_visible()
        expect(products(page).first).to_have_text(name)
        click(page, "Three products", "link")


def test_a_second_paste_stands_alone_at_its_last_turn_even_if_it_is_as_long(tab):
    page = tab()
    paste(page, TALK)
    page.get_by_role("slider", name="Turn").press("Home")
    page.get_by_role("textbox", name="Conversation").click()
    page.keyboard.insert_text(TALK.replace("lists", "tables"))
    page.keyboard.press("Control+Enter")
    expect(page.locator(".m-bubble", has_text="tables")).to_be_visible()
    expect(page.get_by_text("Turn 40 of 40")).to_be_visible()
    choose(page, "Example", "A forgotten rule")
    expect(go(page, page.url).get_by_text("Turn 20 of 20")).to_be_visible()  # The paste is not taken for unsent.


def test_an_address_that_cannot_be_used_still_opens_the_tabs_text(tab):
    page = tab()
    paste(page, TALK)
    go(page, f"{page.url}&strategy=nonsense")
    expect(page.get_by_text("There is no strategy")).to_be_visible()
    expect(page.get_by_text("Turn 40 of 40")).to_be_visible()


def test_what_if_and_the_chat_each_keep_their_turn(tab):
    page = tab("/?turn=7")
    click(page, "What if?", "link")
    page.get_by_role("slider", name="Turn", exact=True).press("ArrowLeft")
    expect(page).to_have_url(re.compile("[?&]turn=299"))
    click(go(page, page.url), "Counter", "link")
    expect(page.get_by_text("Turn 7 of 20")).to_be_visible()
    click(page, "What if?", "link")
    expect(page.get_by_text("Turn 299 of 300")).to_be_visible()


def test_an_answer_that_ends_while_another_page_is_open_outlives_a_reload(visit, model_server):
    model_server.mode = "slow"
    with harness.app(MOSTRADOR_ENDPOINT=model_server.url, MOSTRADOR_MODEL="tiny") as server:
        page = visit(f"{server.url}/products?panel=products.answers")
        page.get_by_role("button", name="Ask all three").click()
        expect(page.get_by_text("I read ▌")).to_have_count(3)
        page.get_by_role("link", name="Tokens").first.click()
        page.wait_for_selector(".m-tokens")
        model_server.released.set()
        expect(page).to_have_url(re.compile("tab=1"))
        settle(page)
        click(go(page, page.url), "Three products", "link")
        click(page, "Real answers", "tab")
        expect(page.get_by_text("4,321 tokens by the server")).to_have_count(3)
