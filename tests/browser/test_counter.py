import re

import pytest
from playwright.sync_api import expect

from mostrador.scenario.examples import example
from scripts import harness
from scripts.harness import go, settle
from tests.browser.acts import bars, choose, click, drawn, paste, set_window, share_link
from tests.making import small_talk, transcript

TALK = transcript(["Never use lists. I live in Oslo.", "Fine.", *small_talk(39)])
THREE = [("--strategy", "truncate"), ("--strategy", "summarize"), ("--memory", "--retrieval")]


@pytest.mark.parametrize("locale", ["en-US", "es-MX"])
@pytest.mark.parametrize(("width", "height"), [(1440, 900), (390, 844)])
def test_the_first_screen_holds_the_story_without_scrolling(visit, server, locale, width, height):
    page = visit(server.url, locale=locale, width=width, height=height)
    assert f"lang={locale[:2]}" in page.url and len(bars(page)) == 4
    beside = (".m-reply", ".st-key-next-step", "[class*=st-key-language]") if width > 400 else (".st-key-page-links",)
    for part in (".m-headline", ".st-key-about", ".st-key-paste", ".m-slider", *beside):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_no_bar_is_drawn_twice_a_product_has_only_its_own_pin_and_the_chat_reads_in_order(visit, server):
    page = visit(f"{server.url}/?lang=en")
    pins = [bar.locator(".m-pin:visible").all_inner_texts() for bar in page.locator(".m-bar").all()]
    assert pins == [["1", "2", "3", "5", "4"], ["1"], ["1"], []] and page.locator(".m-bar svg").count() == 3
    assert page.locator(".m-chat .m-pin").all_inner_texts() == ["1", "2", "3", "4", "5"]
    choose(page, "Strategy", "Keep what is relevant · select")
    expect(page.locator(".m-bar svg")).to_have_count(4)


def test_with_the_server_gone_the_slider_and_play_still_show_every_turn_as_the_command_line_does(visit, cli):
    with harness.app() as server:
        page = visit(f"{server.url}/?window=900")
        paste(page, TALK)
    expect(page.get_by_text("No connection")).to_be_visible()
    page.wait_for_timeout(5000)  # By now Streamlit has given up waiting, and has opened its dialog.
    replays = [cli("replay", TALK, "--window", 900, *options)["turns"] for options in (THREE[2], *THREE)]
    slider = page.get_by_role("slider", name="Turn")
    for turn in range(40, 0, -1):
        assert bars(page) == [drawn(replay[turn - 1]["layers"]) for replay in replays]
        slider.press("ArrowLeft")
    page.get_by_role("button", name="Play").click()
    expect(slider).to_have_value("3")


def test_each_bar_equals_the_command_line_and_travels_whole(tab, visit, server, cli):
    page = tab()
    paste(page, TALK)
    choose(page, "Tokenizer", "GPT-4 · cl100k_base")
    choose(page, "Strategy", "Keep what is relevant · select")
    set_window(page, 900)
    page.get_by_role("slider").press("ArrowLeft")
    expect(page).to_have_url(re.compile("turn=39"))
    settle(page)
    products = [("--strategy", "select", "--memory", "--retrieval"), *THREE]
    expected = [
        drawn(cli("replay", TALK, "--tokenizer", "cl100k_base", "--window", 900, *p)["turns"][38]["layers"])
        for p in products
    ]
    assert bars(page) == expected
    assert "window=900" in page.url and not re.search("[?&]s=", page.url)

    click(page, "Three products", "link")
    page.reload()
    page.wait_for_selector(".m-bar rect")
    settle(page)
    assert "/products" in page.url and bars(page) == expected[1:]

    click(page, "Share")
    click(page, "Copy link")
    url = page.evaluate("navigator.clipboard.readText()")
    with harness.app() as fresh:  # The link is this server's very first request.
        other = visit(url.replace(server.url, fresh.url), locale="es")
        assert bars(other) == expected[1:]
        click(other, "Counter", "link")
        assert bars(other) == expected


def test_one_visitors_text_never_reaches_another_or_the_log(tab, visit, server):
    first = tab()
    paste(first, "User: My password is zebra-quartz.")
    second = visit(first.url)
    expect(second.get_by_text("stayed in the tab")).to_be_visible()
    assert "zebra" not in second.content() + server.log.read_text()
    assert "zebra" in go(second, share_link(first)).content()


def test_users_text_stays_text(tab):
    said = (
        "Cuesta $5 hoy y $10 mañana <script>alert(1)</script> ![x](http://127.0.0.1:9/x.png) <|endoftext|> 🧁 :smile:"
    )
    page = tab()
    paste(page, said)
    expect(page.locator(".m-bubble").get_by_text(said)).to_be_visible()
    click(page, "Why did it forget?", "link")
    click(page, "Point at a sentence")
    page.get_by_role("dialog").get_by_role("button", name="Cuesta $5").click()
    expect(page.get_by_text("would keep of “Cuesta $5 hoy y $10 mañana <script>")).to_be_visible()
    assert page.locator(".katex, [data-testid=stMain] img").count() == 0
    click(page, "Counter", "link")
    paste(page, "word " * 3000)
    expect(page.get_by_role("heading", name="This turn does not fit")).to_contain_text("1,215 tokens over")


def test_a_pasted_text_shows_its_own_count_first(tab):
    page = tab()
    paste(page, "Tokens are not words.")
    expect(page.get_by_role("heading", level=1)).to_have_text("Your text is 5 tokens.")


def test_play_pauses_at_the_first_loss_and_adds_no_step_to_back(tab):
    page = tab("/?turn=14")
    steps = page.evaluate("history.length")
    page.get_by_role("button", name="Play").click()
    expect(page).to_have_url(re.compile("turn=16"))
    expect(page.get_by_role("heading", level=1)).to_contain_text("At turn 16, “no lists” fell off")
    page.get_by_role("button", name="Play").click()
    expect(page).not_to_have_url(re.compile("turn="))
    settle(page)
    assert page.evaluate("history.length") == steps


def test_pointing_at_a_message_marks_its_block_in_every_bar_and_back(tab):
    page = tab()
    page.locator(".m-bubble", has_text="Do not use lists").hover()
    expect(page.locator(".m-bar rect.m-marked.m-off-block")).to_have_count(3)
    page.locator(".m-lead rect.m-off-block").nth(1).hover()
    expect(page.locator(".m-bubble.m-marked.m-dropped:not(.m-said)")).to_have_count(1)


@pytest.mark.parametrize(("motion", "slides"), [("no-preference", True), ("reduce", False)])
def test_blocks_slide_unless_the_system_asks_for_less_motion(visit, server, motion, slides):
    slider = visit(server.url, reduced_motion=motion).get_by_role("slider", name="Turn")
    step_and_look = """slider => {
        slider.stepDown();
        slider.dispatchEvent(new Event("input"));
        return document.getAnimations().some(each => each.transitionProperty === "x");
    }"""
    assert slider.evaluate(step_and_look) == slides


def test_a_logs_slider_steps_through_its_requests_and_the_page_says_what_the_compaction_left(tab, cli):
    page = tab("/?example=compaction")
    expect(page.get_by_role("heading", level=1)).to_contain_text("At its fullest")
    expect(page.get_by_role("heading", name="before request 9 did not keep “no new dependencies”")).to_be_visible()
    expect(page.get_by_role("listitem").filter(has_text="Always run")).to_contain_text(
        "closest sentence: “Tests should"
    )
    for request in reversed(cli("replay", example("compaction", "en").scenario)["observed"]["requests"][5:]):
        assert bars(page)[0] == drawn(request["layers"])
        page.get_by_role("slider", name="Turn").press("ArrowLeft")
    page.wait_for_url("**request=5*")
    expect(go(page, page.url).get_by_text("Request 5 of 13 · turn 2")).to_be_visible()
