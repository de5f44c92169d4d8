import csv
import io
import re
import subprocess
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from mostrador import Fact, Scenario, Settings
from mostrador.readers.source import read
from mostrador.scenario import Outline, View
from mostrador.scenario.examples.outlined import told
from mostrador.sharing.snapshot import Snapshot
from mostrador.views.charts import CHARTS
from mostrador.views.exports.deck import talk_to_pptx, to_pptx
from mostrador.views.exports.player import to_html
from mostrador.views.paint import LAYER_PAINT
from mostrador.views.report import Report
from mostrador.views.talk.links import published_at
from mostrador.views.talk.tour import tour
from scripts.harness import settle
from tests.browser.acts import bars, click, download, on_the_map
from tests.making import chat, small_talk

MEASURE = """async figure => {
    const [plot, font] = [document.body.appendChild(document.createElement('div')), 'DejaVu Sans, Verdana'];
    if (figure.layout) figure.layout.font.family = font, await Plotly.newPlot(plot, figure);
    else plot.innerHTML = figure, plot.firstChild.setAttribute('font-family', font);
    const corner = plot.getBoundingClientRect();
    const boxes = [...plot.querySelectorAll('text')].map(text => {
        const { left, top, right, bottom } = text.getBoundingClientRect();
        return [text.textContent, left - corner.x, top - corner.y, right - corner.x, bottom - corner.y];
    });
    plot.remove();
    return boxes.filter(([text, left, , right]) => text.trim() && right > left);
}"""
BACKWARDS = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), words = [];
    while (texts.nextNode()) {
        const box = index => {
            const range = new Range();
            range.setStart(texts.currentNode, index);
            range.setEnd(texts.currentNode, index + 1);
            return range.getBoundingClientRect();
        };
        for (const word of texts.currentNode.data.matchAll(/[a-z]{2,}/gi)) {
            const [first, second] = [box(word.index), box(word.index + 1)];
            if (second.top === first.top && second.left < first.left) words.push(word[0]);
        }
    }
    return words;
}"""


def crowded_report():
    """A pasted chat in Spanish, following five long facts."""
    scenario = read((Path(__file__).parents[1] / "language/chats/aquarium.es.txt").read_text("utf-8")).scenario
    said = [message.text[:120] for message in scenario.chats[-1].messages if message.role == "user"][:5]
    settings = scenario.settings.model_copy(update={"window": 700})
    facts = tuple(Fact(text=text, label=text[:60]) for text in said)
    return Report.of(scenario.model_copy(update={"facts": facts, "settings": settings}), View(lang="es"))


def faults(boxes, width, height):
    """The texts that leave the slide, and the pairs that print on each other."""
    clipped = [text for text, *box in boxes if min(box) < 0 or box[2] > width or box[3] > height]
    return clipped + [
        (a[0], b[0])
        for a, b in combinations(boxes, 2)
        if min(a[3], b[3]) - max(a[1], b[1]) > 2 and min(a[4], b[4]) - max(a[2], b[2]) > 2
    ]


def extent(line, color):
    """From a color's first pixel to its last, so that the gaps between a layer's blocks count."""
    return len(line) - line[::-1].index(color) - line.index(color)


def test_the_downloads_open_and_match_the_screen(tab):
    page = tab("/?example=bakery")
    on_screen = bars(page)[0]
    click(page, "Export")
    (row,) = csv.DictReader(io.StringIO(download(page, "CSV").read_text("utf-8-sig")))
    assert {layer: int(row[layer]) for layer in on_screen} == on_screen

    words = " ".join(ElementTree.parse(download(page, "SVG")).getroot().itertext())
    assert all(part in words for part in ("retrieval", "o200k_base", "2,048-token window", "turn 20 of 20"))

    image = Image.open(download(page, "PNG")).convert("RGB")
    line = ["#{:02x}{:02x}{:02x}".format(*image.getpixel((x, 680))) for x in range(1920)]
    widths = [extent(line, LAYER_PAINT[layer].fill) / on_screen[layer] for layer in ("memory", "retrieval", "reply")]
    assert image.size == (1920, 1080) and 0.4 < min(widths) > 0.93 * max(widths)  # Memory is only some 40 pixels.


def test_export_starts_on_the_table_in_view(tab):
    page = tab("/products")
    click(page, "All strategies ranked", "tab")
    click(page, "Export")
    assert download(page, "CSV").read_text("utf-8-sig").startswith("product,kept,vague")


def test_no_label_of_an_image_clips_or_overlaps_in_a_wide_fallback_font(tab):
    page, report = tab("/cost"), crowded_report()
    page.wait_for_function("window.Plotly")
    found = {
        name: faults(page.evaluate(MEASURE, chart(report).as_image("light")), 1920, 1080)
        for name, chart in CHARTS.items()
    }
    assert {name: each for name, each in found.items() if each} == {}


def crowded_talk():
    long = "siempre con muchísimo cuidado " * 3
    outline = Outline(language="es", project=long, rules=[f"{n} {long}" for n in range(3)], replies=[long * 3] * 3)
    talk = tour(Snapshot(told(outline), View(lang="es", own_story=True)))
    return talk_to_pptx(published_at(talk, "https://example.org/"))


@pytest.mark.parametrize(("deck", "slides"), [(lambda: to_pptx(crowded_report(), ""), 4), (crowded_talk, 15)])
def test_no_label_of_a_powerpoint_slide_clips_or_overlaps_in_libreoffice(program, tmp_path, deck, slides):
    soffice, pdftotext = program("soffice"), program("pdftotext")
    (tmp_path / "a.pptx").write_bytes(deck())
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run([soffice, profile, "--headless", "--convert-to", "pdf", "a.pptx"], cwd=tmp_path, check=True)
    subprocess.run([pdftotext, "-bbox", "a.pdf"], cwd=tmp_path, check=True)
    pages = ElementTree.parse(tmp_path / "a.html").findall(".//{*}page")
    assert len(pages) == slides
    for page in pages:
        words = [(word.text, *(float(word.get(edge)) for edge in ("xMin", "yMin", "xMax", "yMax"))) for word in page]
        assert words and faults(words, 960, 540) == []


@pytest.fixture
def player(visit, tmp_path):
    """Opens, with the network off, the playable file of a chat that forgets this fact."""

    def open_file(text):
        chats, facts = [chat(text, "Ok", *small_talk(30))], [Fact(text=text, label=text)]
        report = Report.of(Scenario(chats=chats, facts=facts, settings=Settings(window=600)), View())
        (tmp_path / "a.html").write_bytes(to_html(report))
        page = visit((tmp_path / "a.html").as_uri(), chart=False, offline=True)
        page.wait_for_selector(".m-slider")
        return page

    return open_file


def test_the_playable_file_plays_offline_and_keeps_its_keys_after_play_is_clicked(player):
    page = player("Always answer briefly.")
    slider = page.get_by_role("slider", name="Turn")
    page.get_by_role("button", name="Play").click()
    expect(slider).to_have_value(re.compile("^[2-9]$"))
    page.get_by_role("button", name="Pause").click()
    turn, before = int(slider.input_value()), bars(page)
    for key in ("ArrowRight", "ArrowRight", "PageDown", "ArrowLeft"):
        page.keyboard.press(key)
    expect(slider).to_have_value(str(turn + 2))
    assert bars(page) != before


def test_the_playable_file_keeps_markup_as_text(player):
    text = "</script><b>$5 and $10</b>"
    page = player(text)
    expect(page.locator(".m-chat")).to_contain_text(text)
    expect(page.locator(".m-product").first).to_contain_text(text)


def test_a_direction_mark_in_a_fact_does_not_turn_the_playable_files_words_around(player):
    page = player("Always answer \u202eZZ")
    assert "ZZ" in page.locator("main").inner_text()
    assert set(page.evaluate(BACKWARDS)) <= {"ZZ"}


@pytest.mark.parametrize("touch", [True, False])
def test_a_tap_on_the_survival_map_goes_to_the_turn_tapped(visit, server, touch):
    page = visit(f"{server.url}/why?example=bakery", width=390, has_touch=touch)
    for turn in (7, 12):
        point = on_the_map(page, turn, 20)
        (page.touchscreen.tap if touch else page.mouse.click)(*point)
        expect(page).to_have_url(re.compile(rf"turn={turn}\b"))
        settle(page)
