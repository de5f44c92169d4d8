import io
import re

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from mostrador.cli import main
from mostrador.views.talk.tour import steps
from scripts import harness
from scripts.harness import go, settle
from tests.browser.acts import bars, click, paste
from tests.making import small_talk, transcript
from tests.model_server import KEY, eventually


def overflows(page):
    return page.evaluate(
        "main => [main.scrollWidth > main.clientWidth, main.scrollHeight > main.clientHeight]",
        page.query_selector("[data-testid=stMain]"),
    )


def smallest_type(page):
    return page.get_by_test_id("stMain").evaluate(
        """main => Math.min(...[...main.querySelectorAll("*")]
            .filter(each => each.checkVisibility({ visibilityProperty: true }))
            .filter(each => [...each.childNodes].some(node => node.nodeValue?.trim()))
            .map(each => parseFloat(getComputedStyle(each).fontSize)))"""
    )


def scanned(page):
    return zxingcpp.read_barcode(Image.open(io.BytesIO(page.screenshot()))).text


def every_slide(page, key):
    """Goes through each choice of each slide with the keys, and yields the slide's number at each."""
    for number in range(1, len(steps()) + 1):
        expect(page.locator(".m-count")).to_have_text(re.compile(f"^{number} "))
        for _ in range(page.locator(".m-choices [aria-pressed]").count() - 1):
            yield number
            page.keyboard.press("ArrowDown")
        yield number
        page.keyboard.press(key)


def is_clipped(page):
    return page.evaluate(
        """() => [...document.querySelectorAll(".m-slide, .m-stage, .m-card, .m-footer")]
            .some(each => each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight + 1)"""
    )


@pytest.mark.parametrize(("language", "present", "key"), [("en", 0, "ArrowRight"), ("es", 1, "PageDown")])
def test_the_whole_tour_by_keyboard(tab, language, present, key):
    page = tab(f"/tour?lang={language}&present={present}", width=1920, height=1080)
    for number in every_slide(page, key):
        assert not is_clipped(page) and not overflows(page)[0], number
        assert not present or (not overflows(page)[1] and smallest_type(page) >= 28), number
    expect(page).to_have_url(re.compile("step=14"))
    for pause in range(0, 80, 10):  # A speaker in a hurry: no press is lost, and none counts twice.
        page.keyboard.press("PageUp", delay=pause)
    expect(page).to_have_url(re.compile("step=12"))
    page.reload()
    expect(page.locator(".m-count")).to_have_text(re.compile("^7 "))


@pytest.mark.parametrize("size", [{"width": 1920, "height": 1080}, {"width": 390, "height": 844, "has_touch": True}])
def test_a_talk_with_the_longest_words_plays_from_its_file_with_no_request(visit, tmp_path, size):
    rules = [f"--rule={n} <b>Responde</b> " + "siempre con muchísimo cuidado " * 3 + "y calma" for n in range(3)]
    options = [*rules, "--project=" + "W" * 120, "--was=" + "Vivo lejos " * 10, "--now=" + "Vivo cerca " * 10]
    assert main(["talk", "-o", str(tmp_path / "a.html"), "--url=example.org", *options]) == 0
    page, asked = visit("about:blank", chart=False, offline=True, reduced_motion="reduce", **size), []
    page.on("request", lambda request: asked.append(request.url[:5]))
    page.goto((tmp_path / "a.html").as_uri())
    expect(page.locator(".m-stage")).to_contain_text("<b>Responde</b>")
    assert [number for number in every_slide(page, "PageDown") if is_clipped(page)] == []
    page.goto((tmp_path / "a.html").as_uri() + "#7")
    page.get_by_role("button", name="9", exact=True).click()
    expect(page.get_by_text(re.compile(r"Dijiste 9\. Se cae en el turno \d+\."))).to_be_visible()
    if size.get("has_touch"):
        for kind, x in (("touchstart", 300), ("touchend", 100)):
            touches = [{"identifier": 0, "clientX": x, "clientY": 300}]
            page.locator(".m-stage").dispatch_event(kind, {"touches": touches, "changedTouches": touches})
    else:
        assert scanned(page) == "https://example.org#7"
        page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile("#8$"))
    page.get_by_role("button", name="Reproducir").click()
    expect(page.get_by_role("slider", name="Turno")).to_have_value(re.compile("^[2-9]$"))
    assert set(asked) <= {"file:", "data:"}


def test_a_reload_keeps_what_is_being_typed_in_the_form_for_a_story(tab):
    page = tab("/tour")
    click(page, "Tell your own story")
    page.get_by_role("textbox", name="Rule 1").fill("Sign as Lupe")
    page.reload()
    page.wait_for_selector(".m-slide")
    settle(page)
    click(page, "Tell your own story")
    expect(page.get_by_role("textbox", name="Rule 1")).to_have_value("Sign as Lupe")


@pytest.mark.parametrize("path", ["/", "/products"])
def test_the_presenter_moves_the_turn_without_the_server(visit, server, path):
    page = visit(f"{server.url}{path}?present=1", width=1920, height=1080)
    assert overflows(page) == [False, False] and smallest_type(page) >= 28
    page.evaluate("() => { WebSocket.prototype.send = () => {}; }")
    for key in ("PageUp", "ArrowLeft", "ArrowUp", "ArrowUp", "PageDown"):
        page.keyboard.press(key)
    expect(page.get_by_role("slider", name="Turn")).to_have_value("17")


def test_the_map_of_five_facts_fits_a_projector_in_large_type(visit, server):
    page = visit(f"{server.url}/why?present=1&lang=es", width=1920, height=1080, chart=False)
    expect(page.locator(".m-drawn text:visible", has_text="Recuerda")).to_have_count(5)
    assert overflows(page) == [False, False] and smallest_type(page) >= 28


def test_the_presenter_view_works_in_a_frame_and_steps_through_a_list_of_links(tab, visit, server, tmp_path):
    page = tab("/products?example=agent")
    click(page, "Share")
    click(page, "Present", "tab")
    click(page, "Add this moment")
    field = page.get_by_role("textbox", name="Or add a link")
    field.fill(f"{server.url}/?tab=1")
    field.press("Enter")
    expect(page.get_by_text("its text stayed in the tab")).to_be_visible()
    field.fill(f"{server.url}/tour?step=4")
    field.press("Enter")
    expect(page.get_by_role("button", name="Remove")).to_have_count(2)
    expect(field).to_be_empty()
    settle(page)
    url = page.get_by_role("textbox", name="Copy presenter link").input_value()
    (tmp_path / "slide.html").write_text(f'<iframe src="{url}&embed=true" style="width:1900px;height:1060px"></iframe>')
    outer = visit((tmp_path / "slide.html").as_uri(), width=1920, height=1080, chart=False)
    frame = outer.frame_locator("iframe")
    frame.get_by_text("Turn 6 of 6", exact=True).click()
    outer.keyboard.press("ArrowUp")
    expect(frame.get_by_text("Turn 5 of 6", exact=True)).to_be_visible()
    outer.keyboard.press("PageDown")
    expect(frame.get_by_text("Then it stops fitting")).to_be_visible()
    expect(frame.get_by_text("Tokenizer")).to_have_count(0)


def test_the_qr_code_opens_the_same_turn_on_a_phone(tab, visit):
    page = tab("/?turn=17&window=1500")
    click(page, "Share")
    click(page, "QR code", "tab")
    expect(page.get_by_text("of no use to a room").filter(visible=True)).to_be_visible()
    url = scanned(page)
    click(page, "Full screen")
    assert scanned(page) == url
    phone = visit(url, width=390, height=844, is_mobile=True, has_touch=True)
    assert bars(phone) == bars(page) and not overflows(phone)[0]
    expect(phone.locator(".m-bar").first).to_be_in_viewport(ratio=1)


def test_a_short_link_outlives_a_killed_server_until_its_maker_deletes_it(visit):
    with harness.app() as first:
        page = visit(first.url)
        paste(page, transcript(small_talk(40)))
        expect(page.locator(".m-bar").first).to_have_accessible_name(re.compile("system 0"))  # The example has one.
        expected = bars(page)
        click(page, "Share")
        page.get_by_text("Short link", exact=True).click()
        click(page, "Make a short link")
        url = page.get_by_role("textbox", name="Copy link").input_value()
        code = page.locator("[data-testid=stCode] code").inner_text()
        page.close()
        first.process.kill()
    with harness.app(port=first.port):
        other = visit(url)
        assert "?id=" in url and bars(other) == expected
        click(other, "Share")
        other.get_by_text("Short link", exact=True).click()
        other.get_by_role("textbox", name="Delete an earlier").fill(code)
        other.keyboard.press("Enter")
        expect(other.get_by_text("short link was deleted")).to_be_visible()
        expect(go(other, url).get_by_text("does not exist here")).to_be_visible()


def test_three_answers_stream_side_by_side(visit, model_server):
    model_server.mode = "slow"
    with harness.app(MOSTRADOR_ENDPOINT=model_server.url, MOSTRADOR_MODEL="tiny", MOSTRADOR_API_KEY=KEY) as server:
        page = visit(f"{server.url}/products")
        click(page, "Real answers", "tab")
        page.get_by_role("button", name="Ask all three").click()
        expect(page.get_by_text("I read ▌")).to_have_count(3)
        page.get_by_role("button", name="Cancel").click()
        expect(page.get_by_text("Cancelled before the model finished")).to_have_count(3)
        eventually(lambda: len(model_server.hung_up) == 3)
        page.get_by_role("button", name="Ask all three").click()
        expect(page.get_by_text("I read ▌")).to_have_count(3)
        page.reload()
        eventually(lambda: len(model_server.hung_up) == 6)
        page.get_by_role("button", name="Ask all three").click()
        expect(page.get_by_text("I read ▌")).to_have_count(3)
        model_server.released.set()
        expect(page.get_by_text("4,321 tokens by the server")).to_have_count(3)
        expect(page.get_by_text("<b>$1 and $2</b>")).to_have_count(3)
        harness.settle(page)
        page.reload()
        expect(page.get_by_text("4,321 tokens by the server")).to_have_count(3)
        assert KEY not in page.content() + server.log.read_text()
