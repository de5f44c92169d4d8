"""The record, the moving picture, the still one, the slide and the verdict say the same at every step."""

import io
import random
import re
from xml.etree import ElementTree

import pytest
from pptx import Presentation

from mostrador import Fact, Scenario, Settings
from mostrador.scenario import Document, Memory, Message, Setup, View
from mostrador.scenario.examples import example
from mostrador.sharing.snapshot import Snapshot
from mostrador.strategies import STRATEGIES
from mostrador.views.exports import export
from mostrador.views.paint import GONE
from mostrador.views.report import Report
from mostrador.views.stills import bar
from mostrador.views.stills.counters import counter_still
from mostrador.views.stills.drawing import Bars

LEAD = """step => {
    const slider = document.querySelector('input[type=range]');
    slider.value = step;
    slider.dispatchEvent(new Event('input', { bubbles: true }));
    return new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => {
        const bar = document.querySelector('.m-bar');
        done({
            blocks: [...bar.querySelectorAll('rect')].map(rect => rect.block).sort((a, b) => a.x - b.x),
            pins: [...bar.querySelectorAll('.m-pin:not([hidden])')].map(pin => [+pin.textContent, pin.className]),
            said: document.querySelector('main').innerText,
        });
    })));
}"""
PILE_GAP = 0.012  # Of the scale, between the moving pile and the window.
WORDS = ["oven", "flour", "ledger", "harbor", "violet", "engine", "pepper", "window", "marble", "ticket"]


def random_case(strategy):
    """The `agent` example's tool calls, among random turns, in a window that is too small for them."""
    rng, agent = random.Random(strategy), example("agent", "en").scenario

    def words():
        return " ".join(rng.choices(WORDS, k=rng.randint(25, 60))) + "."

    facts = [Fact(text="Always answer in short sentences"), Fact(text="I live in Tromso")]
    opening = [
        Message(role=role, text=f"{fact.text}. {words()}" if role == "user" else words())
        for fact in facts
        for role in ("user", "assistant")
    ]
    chat = agent.chats[0]
    windows = rng.choice([600, 1100, 1700]), rng.choice([900, 3000])
    settings = Settings(
        strategy=strategy,
        window=windows[0] if strategy != "clear-tools" else 4000,
        reply=100,
        memory=rng.random() < 0.5,
        retrieval=True,
        options=agent.settings.options,
        columns=("truncates", "summarizes", "wide"),
        setups={"wide": Setup(name="Wide", window=windows[1])},
    )
    return Scenario(
        system=agent.system,
        chats=[chat.but(messages=[*opening, *chat.messages])],
        memories=[Memory(text=f"I own a {word}.") for word in WORDS[:2]],
        documents=[Document(name="notes", text=words())],
        facts=facts,
        settings=settings,
    )


def exported(report, ending):
    return export(report, ending, base="https://example.org", snapshot=Snapshot(Scenario()))


def by_layer(sizes):
    totals = {}
    for name, tokens in sizes:
        layer = {"summary": "history", "not in the log": "unlogged"}.get(name, name)
        totals[layer] = totals.get(layer, 0) + tokens
    return {layer: round(tokens) for layer, tokens in totals.items() if round(tokens)}


def check_moving_picture(report, shown):
    record, blocks = report.record(), shown["blocks"]
    kept = by_layer((block["layer"], block["width"]) for block in blocks if not block.get("off"))
    assert kept == by_layer(record.layers._asdict().items())
    off = sum(block["tokens"] for block in blocks if block.get("off"))
    assert off >= record.left_off_tokens and bool(off) == bool(record.left_off_tokens)
    if record.left_off_tokens:
        assert f"{record.left_off_tokens:,}" in shown["said"]


def check_verdicts(report, shown):
    sent = " ".join(piece.message.text for piece in report.record().request.pieces())
    for number, looks in shown["pins"]:
        fact = report.scenario.facts[number - 1] if report.scenario.facts else report.facts.followed[number - 1]
        found = report.diagnosis("own", fact)
        assert f"m-{found.status}" in looks
        assert found.state != "verbatim" or fact.text in sent


def check_slides(report, shown):
    own, three, *_ = Presentation(io.BytesIO(exported(report, "pptx"))).slides
    for slide, products in ((own, ["own"]), (three, report.columns)):
        charts = [shape.chart for shape in slide.shapes if shape.has_chart]
        rows = [(chart, row) for chart in charts for row in range(len(chart.plots[0].categories))]
        for (chart, row), product in zip(rows, products, strict=True):
            record = report.record(product)
            window = report.window(product)  # A sliver of it is drawn without it.
            assert chart.value_axis.maximum_scale >= max(record.total, window if record.total >= window / 20 else 0)
            drawn = by_layer((series.name, series.values[row]) for series in chart.series)
            assert drawn == by_layer(record.layers._asdict().items())
    pins = [shape for shape in own.shapes if shape.has_text_frame and shape.width == shape.height == 38 * 6350]
    gone = {int(pin.text_frame.text): f"#{pin.fill.fore_color.rgb}".lower() == GONE for pin in pins}
    assert gone == {number: "m-gone" in looks for number, looks in shown["pins"]}


def check_still_picture(report, shown):
    """Each edge of a moving block is an edge of a still one. The moving picture merges those too thin to see."""
    scale = bar.scale(report, "own", report.products)
    still = bar.lay_out(report.record(), scale)
    edges = [block.x - PILE_GAP * scale * (block.segment == bar.OFF) for block in still]
    moving = [block["x"] for block in shown["blocks"]]
    assert all(min(abs(x - edge) for edge in edges) < 0.01 for x in moving) and abs(moving[0] - edges[0]) < 0.01

    image = counter_still(report)
    (bars,) = (mark for mark in image.marks if isinstance(mark, Bars))
    sizes = [tokens for _, (tokens,), _ in bars.series]
    rects = ElementTree.fromstring(image.as_image("light")).findall("{*}rect")
    lying = [rect for rect in rects if abs(float(rect.get("height")) - bars.area.height * bars.thickness) < 0.01]
    drawn = [float(rect.get("width")) * bars.most / bars.area.width for rect in lying[: len(sizes)]]
    assert drawn == pytest.approx(sizes, abs=bars.most / 1e5) and sum(sizes) == report.record().total
    assert re.sub(r"\s+", " ", image.title) in re.sub(r"\s+", " ", shown["said"])


@pytest.mark.parametrize("strategy", [*STRATEGIES, "observed"])
def test_every_picture_and_verdict_follows_the_record(visit, tmp_path, strategy):
    is_log = strategy == "observed"
    scenario = example("compaction", "en").scenario if is_log else random_case(strategy)
    (file := tmp_path / "a.html").write_bytes(exported(Report.of(scenario, View()), "html"))
    page = visit(file.as_uri(), chart=False, offline=True)
    last = int(page.get_by_role("slider").get_attribute("max"))
    assert last > 4
    for step in range(1, last + 1):
        report, shown = (
            Report.of(scenario, View(request=step) if is_log else View(turn=step)),
            page.evaluate(LEAD, step),
        )
        for check in (check_moving_picture, check_verdicts, check_slides, check_still_picture):
            check(report, shown)
