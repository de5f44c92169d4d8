import csv
import io
import re
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from mostrador.scenario.examples import OPENING
from mostrador.sharing.snapshot import Snapshot
from mostrador.views.charts import CHARTS
from mostrador.views.charts.chart import LAYER_PAINT, slide
from mostrador.views.report import Report
from scripts import harness
from scripts.harness import go, settle
from tests.browser.acts import bars, choose, click, download, drawn, enter, paste, share_link
from tests.making import small_talk, transcript

TALK = transcript(["Never use lists. I live in Oslo.", "Fine.", *small_talk(39)])
THREE = [("--strategy", "truncate"), ("--strategy", "summarize"), ("--memory", "--retrieval")]


@pytest.mark.parametrize("locale", ["en-US", "es-MX"])
def test_the_first_screen_holds_everything_without_scrolling(visit, server, locale):
    page = visit(server.url, locale=locale)
    assert f"lang={locale[:2]}" in page.url and len(bars(page)) == 4
    for part in (".st-key-play", "[class*=st-key-question]", "[class*=st-key-language]"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_each_bar_equals_the_command_line_and_travels_whole(tab, visit, server, cli):
    page = tab()
    paste(page, TALK)
    choose(page, "Tokenizer", "cl100k_base")
    choose(page, "Strategy", "Select")
    enter(page, "Window", 900)
    page.get_by_role("slider").press("ArrowLeft")
    settle(page)
    products = [("--strategy", "select", "--memory", "--retrieval"), *THREE]
    expected = [
        drawn(cli("replay", TALK, "--tokenizer", "cl100k_base", "--window", 900, *p)["turns"][38]["layers"])
        for p in products
    ]
    assert bars(page) == expected
    assert "window=900" in page.url and "s=" not in page.url

    click(page, "Three products", "link")
    page.reload()
    page.wait_for_selector(".js-plotly-plot")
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
    expect(page.locator(".m-piece").get_by_text(said)).to_be_visible()
    click(page, "Why did it forget?", "link")
    page.get_by_role("combobox", name="Fact to follow").fill("![y](http://127.0.0.1:9/y.png) $1 or $2 :smile:")
    page.keyboard.press("Enter")
    expect(page.get_by_text("$1 or $2")).to_contain_text("was never said")
    assert page.locator(".katex, [data-testid=stMain] img").count() == 0
    click(page, "Counter", "link")
    paste(page, "word " * 3000)
    expect(page.get_by_role("heading", name="This turn does not fit")).to_contain_text("1,215 tokens over")


def test_the_downloads_open_and_match_the_screen(tab, visit, tmp_path):
    page = tab()
    on_screen, finding = bars(page), page.locator("h2").first.inner_text()
    click(page, "Export")
    (row,) = csv.DictReader(io.StringIO(download(page, "CSV").read_text("utf-8-sig")))
    assert {layer: int(row[layer]) for layer in on_screen[0]} == on_screen[0]

    words = " ".join(ElementTree.parse(download(page, "SVG")).getroot().itertext())
    assert all(part in words for part in (finding, "retrieval", "o200k_base", "2,048-token window", "turn 20 of 20"))

    image = Image.open(download(page, "PNG")).convert("RGB")
    line = ["#{:02x}{:02x}{:02x}".format(*image.getpixel((x, 650))) for x in range(1920)]
    widths = {
        layer: line.count(LAYER_PAINT[layer].fill) / on_screen[0][layer] for layer in ("memory", "retrieval", "reply")
    }
    assert image.size == (1920, 1080) and 0.5 < min(widths.values()) > 0.93 * max(widths.values())

    file = tmp_path / "player.html"
    file.write_bytes(download(page, "Playable HTML").read_bytes())
    player = visit(file.as_uri(), chart=False, offline=True)
    expect(player.locator("#note")).to_contain_text("turn 20 of 20")
    player.get_by_role("button", name="Play").click()
    expect(player.locator("#note")).to_contain_text("turn 3 of 20")


def test_the_playable_file_keeps_users_text_as_text(visit, cli, tmp_path):
    cli("export", "User: </script><b>$5 and $10</b>", "-o", tmp_path / "a.html")
    player = visit((tmp_path / "a.html").as_uri(), chart=False, offline=True)
    expect(player.locator(".annotation-text", has_text="</script><b>$5 and $10</b>")).to_have_count(4)


def test_play_pauses_at_the_first_loss_and_then_goes_on(tab):
    page = tab("/?turn=13")
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_text("Paused: turn 16")).to_be_visible()
    settle(page)
    page.get_by_role("button", name="Play").click()
    expect(page).not_to_have_url(re.compile("turn="))


def test_from_a_paste_to_a_verdict_in_two_clicks_and_a_fix_that_brings_the_fact_back(tab):
    page = tab()
    paste(page, TALK)
    click(page, "Why did it forget?", "link")
    verdict = page.get_by_role("row").filter(has=page.get_by_role("rowheader", name="Truncates"))
    expect(verdict).to_contain_text("Gone")
    expect(page.get_by_text("40 / 40").first).to_be_visible()
    click(page, "Apply")
    expect(verdict).to_contain_text("Kept")
    click(page, "Undo")
    expect(verdict).to_contain_text("Gone")

    target = page.locator(".st-key-survival .scatterlayer .point").nth(9)
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, delay=50)
    expect(page).to_have_url(re.compile("turn=10"))


def test_a_stale_memory_can_be_deleted_in_the_store(tab):
    page = tab("/why?fact=3")
    verdict = page.get_by_role("row").filter(has=page.get_by_role("rowheader", name="Remembers"))
    expect(verdict).to_contain_text("Out of date")
    click(page, "Memory", "tab")
    page.locator("[data-testid=stDataFrame] .dvn-scroller").click(position={"x": 40, "y": 85})
    page.keyboard.press("End", delay=200)
    page.keyboard.press("Space", delay=200)
    expect(verdict).to_contain_text("Gone")


def test_a_speaker_can_be_corrected_in_the_table(tab):
    page = tab()
    paste(page, "User: Hello\n\nAssistant: Hi\n\nUser: Bye")
    click(page, "Table")
    page.locator("[data-testid=stDataFrame] .dvn-scroller").dblclick(position={"x": 500, "y": 50})
    page.locator(".gdg-input").fill("Howdy")
    page.keyboard.press("Enter")
    settle(page)
    click(page, "Apply")
    expect(page.get_by_role("textbox", name="Conversation")).to_have_value(re.compile("^User: Howdy"))


def test_no_text_runs_off_an_image_in_a_wide_fallback_font(tab):
    page, example = tab(), Snapshot.of_example(OPENING, "es")
    report = Report.of(example.scenario, example.view.but(lang="es"))
    for name, chart in CHARTS.items():
        clipped = page.evaluate(
            """async figure => {
                figure.layout.font.family = 'DejaVu Sans, Verdana';
                const plot = await Plotly.newPlot(document.body.appendChild(document.createElement('div')), figure);
                const boxes = [...plot.querySelectorAll('text')].map(text => [text, text.getBoundingClientRect()]);
                plot.remove();
                return boxes.filter(([, box]) => box.left < 0 || box.right > 1900).map(([text]) => text.textContent);
            }""",
            slide(chart(report)),
        )
        assert clipped == [], name
