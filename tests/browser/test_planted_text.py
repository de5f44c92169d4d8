"""Markup and a formula in every text of a scenario stay text, on every page and in every export."""

import csv
import io
import json
import re
import zipfile

import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import expect

from components.adapter.parts import resolved
from mostrador.cli import main
from mostrador.scenario import Scenario, View
from mostrador.sharing import link
from mostrador.sharing.pages import PAGES
from mostrador.sharing.presenter_list import moment
from mostrador.views.charts import CHARTS
from mostrador.views.exports import export, export_talk
from mostrador.views.exports.table import to_csv
from mostrador.views.report import Report
from mostrador.views.talk.moments import moments
from mostrador.views.talk.tour import tour
from scripts import harness
from scripts.harness import go, settle
from tests.browser.acts import click, download
from tests.model_server import ModelServer
from tests.scenario.planted import NAMES, PLANTED, planted
from tests.scenario.walking import fields

ACTIVE = "img[src*=zz], a[href*=zz], a[*|href*=zz], image, .katex"
SHOWN = "![](/zz)"


@pytest.fixture(scope="module")
def server(browser):
    """With a model, for the panels that only one brings."""
    with ModelServer() as model, harness.app(MOSTRADOR_ENDPOINT=model.url, MOSTRADOR_MODEL="tiny") as started:
        yield started
        assert "Traceback" not in started.log.read_text()


@pytest.fixture
def page(visit, trouble):
    opened = visit("about:blank", chart=False)
    opened.on("request", lambda request: request.url.endswith("/zz") and trouble.append(request.url))
    return opened


def assert_inert(page):
    settle(page)
    assert not page.evaluate("selector => document.querySelector(selector)?.outerHTML", resolved(f"{ACTIVE}, :--error"))


def unfold_all(page):
    page.locator(resolved(":--main details:not([open]) > summary")).evaluate_all("all => all.forEach(s => s.click())")
    assert_inert(page)


def test_every_text_is_planted():
    scenario = planted().scenario.model_dump(mode="json")

    def texts(value, path):
        if not path:
            return [value]
        if path[0] == "key":
            return list(value)
        items = [value[path[0]]] if path[0] else value.values() if isinstance(value, dict) else value
        return [text for item in items for text in texts(item, path[1:])]

    paths = [path for path, kind in fields(Scenario) if kind is str and (Scenario, path) not in NAMES]
    assert len(paths) > 30 and [path for path in paths if "<img src=/zz>" not in str(texts(scenario, path))] == []


@pytest.mark.parametrize(("name", "log"), [*((name, False) for name in PAGES), ("counter", True), ("why", True)])
def test_on_a_page_with_its_tabs_and_panels(page, server, name, log):
    url = link.whole_link(planted(log=log), server.url, name)
    go(page, url)
    unfold_all(page)
    assert name == "tour" or SHOWN in page.content()
    for tab in page.get_by_role("tab").all():
        tab.click()
        settle(page)
        unfold_all(page)
    click(page, "Share")
    click(page, "Present", "tab")
    assert_inert(page)
    page.get_by_text("Presenter view", exact=True).last.click()
    assert_inert(page)


@pytest.mark.parametrize("name", NAMES, ids=lambda name: str(name[1]))
def test_in_the_message_that_refuses_a_name(page, server, name):
    page.goto(link.whole_link(planted(name=name), server.url, "products"))
    expect(page.locator(resolved(":--alert")).first).to_contain_text(SHOWN)
    assert_inert(page)


def report(log=False):
    return Report.of(*planted(log=log)[:2])


def charts():
    return [chart(report(log=name == "requests")) for name, chart in CHARTS.items()]


def exported(ending, log=False):
    return export(report(log), ending, base="http://127.0.0.1", snapshot=planted(log=log))


@pytest.mark.parametrize("log", [False, True])
def test_in_the_playable_file(page, tmp_path, log):
    (file := tmp_path / "a.html").write_bytes(exported("html", log))
    page.goto(file.as_uri())
    expect(page.locator(".m-product").first).to_contain_text(SHOWN)
    assert not page.evaluate("selector => document.querySelector(selector)?.outerHTML", ACTIVE)


def test_in_every_image(page, server):
    go(page, link.whole_link(planted(), server.url, "cost"))
    click(page, "Export")
    images = [download(page, "SVG").read_text("utf-8")]
    to_svg = "figure => figure.layout ? Plotly.toImage(figure, {format: 'svg', imageDataOnly: true}) : figure"
    images += [page.evaluate(to_svg, chart.as_image("light")) for chart in charts()]
    assert SHOWN in images[0] and not any(re.search(r"<(a|img|image|script)\b|\x1b", image) for image in images)


@pytest.mark.parametrize("log", [False, True])
def test_in_the_slides_and_their_workbooks(log):
    deck = zipfile.ZipFile(io.BytesIO(exported("pptx", log)))
    books = [zipfile.ZipFile(deck.open(name)) for name in deck.namelist() if name.endswith(".xlsx")]
    cells = "".join(book.read(name).decode() for book in books for name in book.namelist())
    slides = "".join(deck.read(name).decode() for name in deck.namelist() if name.endswith((".xml", ".rels")))
    assert len(books) == 3 and f"<t>=1+1 {SHOWN}" in cells and SHOWN in slides
    assert not re.search("<f[ >]|<hyperlink|_x001B_", cells) and not re.search('<img|"External"|_x001B_', slides)


def test_in_every_table():
    tables = [exported("csv"), *(to_csv(chart.table) for chart in charts())]
    cells = [cell for table in tables for row in csv.reader(io.StringIO(table.decode("utf-8-sig"))) for cell in row]
    assert any(SHOWN in cell for cell in cells) and not any(cell.startswith("=") for cell in cells)


def test_on_a_terminal(tmp_path, capsys):
    (file := tmp_path / "a.json").write_bytes(exported("json").replace(b"Oslo", "\x9b".encode()))
    assert main(["compare", str(file), "--markdown"]) == 0
    table, notes = capsys.readouterr()
    rendered = MarkdownIt("commonmark").enable("table").render(table)
    assert SHOWN in rendered and not re.search("<(img|a|/script)|\x1b", rendered + notes.replace(PLANTED[:-1], ""))
    assert main(["read", str(file)]) == 0
    body = capsys.readouterr().out
    assert "\x9b" not in body and "\x9b" in json.loads(body)["messages"][1]["content"]


def test_in_a_talk_of_moments_and_in_the_tour(page, tmp_path):
    snapshot = planted()
    listed = moments([moment(name, snapshot) for name in PAGES], "en")
    followed = snapshot.scenario.but(facts=[snapshot.scenario.facts[0].but(replaced_by="")])
    own = tour(snapshot._replace(scenario=followed, view=View(own_story=True)))
    (file := tmp_path / "a.html").write_bytes(export_talk(own._replace(slides=[*listed.slides, *own.slides]), "html"))
    page.goto(file.as_uri())
    seen = 0
    while (going_on := page.get_by_role("button", name="Next")).is_enabled():
        seen += SHOWN in page.locator("main").inner_text()
        assert not page.evaluate("selector => document.querySelector(selector)?.outerHTML", ACTIVE)
        going_on.click()
    assert seen > 10
