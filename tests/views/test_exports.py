import csv
import io
import sys
import zipfile
from xml.etree import ElementTree

import plotly.graph_objects as go
import pytest
from PIL import Image
from pptx import Presentation

from mostrador import Fact, InputError, Scenario, Settings
from mostrador.analysis.results import Results
from mostrador.scenario import View
from mostrador.scenario.examples import NAMES, example
from mostrador.sharing.snapshot import Snapshot
from mostrador.views.charts import CHARTS, PLOTS
from mostrador.views.exports import export
from mostrador.views.exports.table import to_csv
from mostrador.views.report import Report
from tests.making import chat, small_talk

HOSTILE = '=1+1 <a href="x">$5 and $10</a></script>\x07'


def exported(scenario, ending):
    return export(Report.of(scenario, View()), ending, base="https://example.org", snapshot=Snapshot(scenario))


@pytest.mark.parametrize("chart", CHARTS)
def test_every_chart_is_valid_with_a_finding_and_numbers(chart):
    talk = chat(HOSTILE, "Ok", *small_talk(120))
    long = Scenario(chats=[talk], facts=[{"text": HOSTILE}], settings=Settings(strategy="reject"))
    for number, scenario in enumerate([long, *(example(name, "es").scenario for name in NAMES[::5])]):
        drawn = CHARTS[chart](Report.of(scenario, View(lang=("en", "es")[number % 2])))
        image = drawn.as_image("dark")
        assert go.Figure(image).data if chart in PLOTS else len(ElementTree.fromstring(image)) > 5
        assert drawn.title.endswith(".") and "<a " not in str(image)
        assert len(drawn.table) > 1 or (chart == "answers" and number)  # An example's answers are not checked.
        assert {len(row) for row in drawn.table} == {len(drawn.table[0])}


def test_csv_keeps_a_cell_that_starts_like_a_formula_as_text():
    written = to_csv([["a"], ["=1+1"], ["+1"], ["-x"], ["@x"], ["\t=1"], [-1], ["año"]]).decode("utf-8-sig")
    assert [row[0] for row in csv.reader(io.StringIO(written))] == [
        "a",
        "'=1+1",
        "'+1",
        "'-x",
        "'@x",
        "'\t=1",
        "-1",
        "año",
    ]


def test_the_slides_charts_are_native_and_equal_the_replay():
    scenario = example("bakery", "en").scenario
    results = Results(scenario)
    slides = list(Presentation(io.BytesIO(exported(scenario, "pptx"))).slides)
    own, three, survival = (next(shape.chart for shape in each.shapes if shape.has_chart) for each in slides)
    for chart, products in ((own, ["own"]), (three, ["truncates", "summarizes", "remembers"])):
        for index, product in enumerate(products):
            drawn = {series.name: series.values[index] for series in chart.series}
            drawn["history"] += drawn.pop("summary")
            assert drawn == results.replay(product).to_json()["turns"][-1]["layers"]
    assert [series.values[0] for series in survival.series][:3] == [3, 14, 3]  # Not said, kept, gone.
    assert all("https://example.org/products?s=1." in each.notes_slide.notes_text_frame.text for each in slides)


def test_an_image_and_a_slide_name_even_the_narrowest_segment():
    scenario = Scenario(question="hello")
    image = ElementTree.fromstring(exported(scenario, "svg"))
    shapes = Presentation(io.BytesIO(exported(scenario, "pptx"))).slides[1].shapes
    for texts in (
        ["".join(text.itertext()) for text in image],
        [shape.text_frame.text for shape in shapes if shape.has_text_frame],
    ):
        assert sum("question 8" in text and "reply 256" in text for text in texts) == 3


def test_the_summary_has_a_column_beside_history():
    header = exported(Scenario(question="hello"), "csv").decode("utf-8-sig").splitlines()[0]
    assert ",history,summary," in header


def test_the_map_leads_with_the_chosen_fact():
    report = Report.of(example("bakery", "en").scenario, View(fact=2))
    assert CHARTS["survival"](report).table[1][1] == report.facts.followed[2].text


@pytest.mark.parametrize("mark", ["\u200f", "\u202e", "\u2067"])
def test_a_direction_mark_in_a_fact_never_reaches_an_image_or_a_slide(mark):
    text = f"Always answer {mark}briefly"
    chats, facts = [chat(text, "Ok", *small_talk(30))], [Fact(text=text, label=text)]
    scenario = Scenario(chats=chats, facts=facts, settings=Settings(window=600))
    charts = [CHARTS[name](Report.of(scenario, View())) for name in ("counter", "products", "survival")]
    images = [chart.as_image("light") for chart in charts]
    deck = zipfile.ZipFile(io.BytesIO(exported(scenario, "pptx")))
    slides = [deck.read(f"ppt/slides/slide{number}.xml").decode() for number in (1, 2, 3)]
    assert all("Always answer briefly" in each and mark not in each for each in images + slides)


def test_users_text_stays_text_in_slides_and_their_workbooks():
    deck = exported(Scenario(chats=[chat(HOSTILE, "Ok")], facts=[Fact(text=HOSTILE, label=HOSTILE)]), "pptx")
    texts = [shape.text_frame.text for shape in Presentation(io.BytesIO(deck)).slides[0].shapes if shape.has_text_frame]
    assert any('=1+1 <a href="x">$5 and $10' in text for text in texts)
    archive = zipfile.ZipFile(io.BytesIO(deck))
    books = [zipfile.ZipFile(archive.open(name)) for name in archive.namelist() if name.endswith(".xlsx")]
    assert len(books) == 3 and not any(b"<f>" in book.read("xl/worksheets/sheet1.xml") for book in books)


def test_an_image_is_slide_sized(program):
    program("chromium", "chromium-browser", "google-chrome")
    assert Image.open(io.BytesIO(exported(example("bakery", "es").scenario, "png"))).size == (1920, 1080)


def test_without_kaleido_or_chrome_the_message_says_what_to_install(monkeypatch, tmp_path):
    scenario = Scenario(question="Hi")
    monkeypatch.setenv("BROWSER_PATH", str(tmp_path / "none"))
    with pytest.raises(InputError, match="Install Chrome"):
        exported(scenario, "png")
    monkeypatch.setitem(sys.modules, "kaleido", None)
    with pytest.raises(InputError, match="images"):
        exported(scenario, "pdf")


def test_a_short_chat_in_a_huge_window_with_no_fact_exports_no_blank_chart():
    report = Report.of(Scenario(chats=[chat("Hi", "Hello", "And?")], settings=Settings(window=1_000_000)))
    turns, ranking = (go.Figure(CHARTS[name](report).as_image("light")) for name in ("turns-1", "ranking"))
    assert turns.layout.yaxis.range[1] < 1000 and "window: 1,000,000" in turns.layout.shapes[-1].label.text
    assert min(ranking.data[0].x) > 0
    assert "window: 1,000,000, off the chart" in CHARTS["products"](report).as_image("light")
