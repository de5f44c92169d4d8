import io
import re

import pytest
import zxingcpp
from PIL import Image
from pptx import Presentation

from mostrador import InputError, Scenario, replay
from mostrador.base.translation import LANGUAGES
from mostrador.cli import main
from mostrador.scenario import Outline, View, scenario_file
from mostrador.scenario.examples import is_our_story, written_replies
from mostrador.scenario.examples.outlined import checked_outline, told
from mostrador.sharing import link, presenter_list
from mostrador.sharing.snapshot import Snapshot
from mostrador.views.exports import export_talk
from mostrador.views.report import Report
from mostrador.views.talk import links, scene
from mostrador.views.talk.moments import moments
from mostrador.views.talk.slides import Bars, Card, Guess, parts_in
from mostrador.views.talk.tour import number_of, steps, tour
from tests.making import chat, small_talk, unpacked
from tests.sharing.marked import MARKED, markers

OUTLINE = Outline(
    language="es",
    project="Brújula",
    rules=["El tono debe ser formal", "Firma como Ana"],
    was="Somos 4",
    now="Ahora somos 9",
    replies=["¡Hola, gente!", "", "Como son cuatro…"],
)
PASTED = Scenario(chats=[chat("Hello there.", "Hi.", "Never use lists.", "Fine.", *small_talk(12))])


def ours(language="en"):
    return tour(Snapshot.of_example("lighthouse", language))


def own(scenario, language="es"):
    return tour(Snapshot(scenario, View(lang=language, own_story=True)))


def step(talk, number):
    return talk.slides[number_of(number) - 1]


def of_kind(choice, kind):
    return [part for part in parts_in(choice.picture) if isinstance(part, kind)]


def words_on(choice):
    return " ".join(f"{item.label} {item.text}" for card in of_kind(choice, Card) for item in card.items)


def sent(scenario, turn=None):
    return " ".join(message["content"] for message in replay(scenario).request(turn)["messages"])


def in_file(html):
    return unpacked(re.search(r'unpack\("([^"]+)"', html.decode())[1])


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_tour_has_no_number_of_its_own_no_tokenizers_id_and_no_amount_under_a_cent(language):
    for words in steps():
        assert not re.search(r"\d", re.sub(r"\{.*?\}|et al., 2024", "", " ".join(words.get("text", ()))))
    slides = str(in_file(export_talk(ours(language), "html"))["slides"])
    assert not re.search(r"k_base|\$0|\b0,\d+ US|\{\w+\}", slides)
    assert all(len({each.text for each in slide.choices}) == len(slide.choices) for slide in ours(language).slides)


@pytest.mark.parametrize(
    ("number", "title", "choices"),
    [
        (0, "You asked for no lists. The list came back.", ["At the end", "Earlier"]),
        (1, "Tokens are not words", ["A recent one", "An old one"]),
        (2, "Everything shares one counter", ["Short answer", "Long answer"]),
        (3, "Every turn starts from nothing", ["Early", "Later", "Later still"]),
        (4, "Then it stops fitting", ["Truncate", "Summarize", "Select"]),
        (5, "A big window is not memory", ["Huge, no memory", "Small, with memory"]),
        (6, "Retrieval borrows; it does not teach", ["With retrieval", "Without retrieval"]),
        (7, "More text can bury the answer", ["The whole manual", "The best passage"]),
        (8, "A cache changes the bill, not the room", ["With the cache", "Without the cache"]),
        (9, "One model, three products", ["At the end", "Halfway"]),
        (10, "Three questions, three habits", ["This window", "A bigger one", "Repeat it"]),
    ],
)
def test_a_released_link_opens_the_same_step_and_choice(number, title, choices):
    slide = step(ours(), number)
    assert (slide.title, [each.label for each in slide.choices][: len(choices)]) == (title, choices)


@pytest.mark.parametrize("story", [ours, lambda: own(told(OUTLINE)), lambda: own(PASTED, "en")])
def test_every_counter_on_a_slide_has_the_numbers_that_replay_prints(story, cli):
    talk, checked = story(), 0
    for number in (2, 10, 12):
        for choice in step(talk, number).choices:
            scenario, view, _ = choice.snapshot
            layers = cli("replay", scenario)["turns"][(view.turn or 0) - 1]["layers"]
            (bar,) = of_kind(choice, Bars)[0].rows
            assert list(map(int, re.findall(r"\d+", bar.alt))) == list(layers.values())
            checked += 1
    rows = of_kind(last := step(talk, 3).choices[-1], Bars)[0].rows
    turns = cli("replay", last.snapshot.scenario)["turns"]
    for row in rows:
        assert int(re.sub(r"\D", "", row.value)) == turns[int(row.label.split()[1]) - 1]["prompt_tokens"]
    assert checked == 9 and len(rows) > 3


@pytest.mark.parametrize(
    ("story", "rule"), [(ours, "Do not use lists"), (lambda: own(PASTED, "en"), "Never use lists")]
)
def test_the_guess_is_answered_by_the_first_request_without_the_rule_and_each_habit_brings_it_back(story, rule):
    asking = step(story(), 12).choices[0]
    (guess,), scenario = of_kind(asking, Guess), asking.snapshot.scenario
    assert guess.answer in guess.turns and not re.search(rf"\b{guess.answer}\b", asking.text)
    assert rule in sent(scenario, guess.answer - 1) and rule not in sent(scenario, guess.answer)
    assert [rule in sent(each.snapshot.scenario) for each in step(story(), 10).choices] == [False, *[True] * 4]


def test_the_slides_that_were_untrue_count_what_they_show():
    memory, products = step(ours(), 5).choices[1], step(ours(), 9).choices[0]
    assert "sends 2 notes" in memory.text and sent(memory.snapshot.scenario).count("Memory (") == 2
    assert "I live in Porto" in words_on(memory) and "I moved to Lisbon" in words_on(memory)
    assert "Two have lost the first message. One keeps a vague version." in products.text
    assert "number 4, survives" in step(ours(), 4).choices[0].text


def test_a_pasted_chat_is_called_a_simulation_and_borrows_only_what_it_lacks():
    talk = own(PASTED, "en")
    assert "would no longer be sent" in talk.slides[0].choices[0].text
    assert "the message of turn 2" in step(talk, 9).choices[0].text and "first message" not in str(talk.slides[1])
    borrowed = {slide.step for slide in talk.slides if "made-up" in slide.choices[0].note}
    assert {5, 6, 7} <= borrowed <= {5, 6, 7, 8} and talk.texts == {"chats"}


def test_the_tour_holds_none_of_the_users_text_unless_asked():
    assert not markers(export_talk(tour(MARKED), "html")) and not markers(export_talk(tour(MARKED), "pptx"))


@pytest.mark.parametrize(
    ("language", "rule"),
    [("es", "El tono debe ser formal"), ("es", "Solo recetas veganas"), ("en", "Haiku only"), ("en", "No emojis")],
)
def test_a_speakers_rule_falls_and_blurs_and_their_fact_goes_stale(language, rule):
    report = Report.of(told(OUTLINE.but(language=language, rules=[rule])))
    (ruled, fact, _), status = report.facts.followed, report.facts.status
    assert [status(ruled, report.record(each)) for each in report.columns] == ["gone", "summarized", "gone"]
    assert status(fact, report.record("remembers")) == "stale"


def test_a_story_shows_only_the_replies_that_were_written_and_an_edit_drops_its_outline():
    story = told(OUTLINE)
    assert written_replies(story) == {"truncates": "¡Hola, gente!", "remembers": "Como son cuatro…"}
    assert words_on(step(own(story), 9).choices[0]).count("Respuesta de ejemplo") == 2
    assert not written_replies(story.tuned(window=4096))
    first, *others = story.chats[0].messages
    edited = story.but(chats=[story.chats[0].but(messages=[first.but(text="Hola."), *others])], facts=())
    assert is_our_story(edited) and "Firma como Ana" not in str(link.decode(link.encode(Snapshot(edited))))


@pytest.mark.parametrize("scenario", [told(OUTLINE), told(OUTLINE).but(question="¿Y ahora?").tuned(window=999)])
def test_a_storys_link_and_file_open_whole(scenario):
    assert link.decode(link.encode(Snapshot(scenario))).scenario == scenario
    assert scenario_file.load(scenario_file.to_fields(scenario)) == scenario


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ({}, "is empty"),
        ({"rules": ["a", "b", "c", "d"]}, "up to 3 rules"),
        ({"now": "I moved"}, "Give both"),
        ({"was": "I row", "now": "i row."}, "are the same"),
        ({"rules": ["word " * 30]}, "over 120 characters"),
        ({"rules": ["!!!"]}, "no word"),
    ],
)
def test_an_outline_that_cannot_be_told_is_refused_by_its_cause(typed, problem):
    with pytest.raises(InputError, match=problem):
        checked_outline({"project": "", "rules": [], "was": "", "now": ""} | typed)


@pytest.mark.parametrize("turn", [1, 4, 12, 20])
@pytest.mark.parametrize("product", ["truncates", "summarizes", "remembers"])
def test_the_scene_lights_only_what_the_request_holds_and_ends_on_an_empty_counter(product, turn):
    report = Report.of(Snapshot.of_example("lighthouse", "en").scenario, View(turn=turn))
    asked, laid, _, cleared = scene.follow_one_question(report, product).choices
    request = " ".join(message["content"] for message in report.replay(product).request(turn)["messages"])
    for item in (item for card in laid.picture.cards for item in card.items):
        if item.look != "plain" and not item.text.startswith(("…", "A summary")):
            assert (re.sub(r"^\w+: ", "): ", item.text).rstrip("…") in request) == (item.look == "on"), item
    for empty in (asked, cleared):
        assert not any(span.fill and span.width for span in empty.picture.bars.rows[0].spans)


@pytest.mark.parametrize(
    ("page", "panel", "title"),
    [
        ("why", "why.tab_dilution", "Three models answered"),
        ("why", "", "first goes missing"),
        ("products", "products.ranking", "ranks first"),
        ("products", "products.question", "Follow one question"),
        ("tokens", "tokens.tab_languages", "Hindi"),
        ("tokens", "", "words"),
        ("cost", "", "chats like this one"),
        ("cost", "cost.tab_turns", "was read from the cache"),
        ("whatif", "", "turn 196"),
    ],
)
def test_a_moment_keeps_its_tab_in_the_file_and_the_deck(page, panel, title):
    example = Snapshot.of_example("lighthouse", "en")
    talk = moments([presenter_list.moment(page, example._replace(view=example.view.but(panel=panel)))], "en")
    assert title in in_file(export_talk(talk, "html"))["slides"][0]["title"]
    assert title in Presentation(io.BytesIO(export_talk(talk, "pptx"))).slides[0].shapes.title.text


def test_moments_of_one_chat_share_their_frames_and_offer_other_strategies_and_windows():
    data = in_file(
        export_talk(moments([f"counter?example=bakery&turn={n}&strategy=truncate" for n in (5, 17)], "en"), "html")
    )
    labels = [choice["label"] for choice in data["slides"][1]["choices"]]
    assert (
        labels == ["As set", "Summarize", "Select", "Window of 1,024", "Window of 4,096"] and len(data["frames"]) == 5
    )


def test_a_lists_file_names_the_texts_that_it_shows():
    talk = moments([presenter_list.moment("counter", MARKED), "why?tab=1"], "en")
    html = export_talk(talk, "html")
    assert "chat" in markers(html) and not markers(html) & {"studied", "listed", "starter", "answer"}
    assert "stayed in the tab" in talk.slides[1].title
    assert "the conversation" in in_file(html)["slides"][-1]["choices"][0]["note"]


def test_no_slide_invites_the_room_to_a_loopback_address_without_saying_so():
    example = Snapshot.of_example("lighthouse", "en")
    assert links.in_the_app(ours(), example, "http://127.0.0.1:8501") == ours()
    assert links.in_the_app(ours(), example, "http://192.168.1.20").slides[6].link.endswith("/tour?step=12&lang=en")
    deck = Presentation(io.BytesIO(export_talk(links.published_at(ours(), "http://localhost:8000/"), "pptx")))
    assert all("Only this computer" in slide.notes_slide.notes_text_frame.text for slide in deck.slides)


def test_the_command_writes_a_deck_of_real_text_with_notes_and_codes_that_scan(tmp_path):
    options = ["--project", "Brújula", "--rule", "Háblame de usted", "--url", "example.org/charla/"]
    assert main(["talk", "-o", str(tmp_path / "a.pptx"), *options]) == 0
    slides = list(Presentation(tmp_path / "a.pptx").slides)
    assert len(slides) == 15 and all(
        re.search("(?i)señala|sigue|repasa|pide", s.notes_slide.notes_text_frame.text) for s in slides
    )
    assert "Háblame de usted." in " ".join(shape.text_frame.text for shape in slides[0].shapes if shape.has_text_frame)
    images = [shape.image.blob for slide in slides for shape in slide.shapes if hasattr(shape, "image")]
    scanned = [zxingcpp.read_barcode(Image.open(io.BytesIO(image))).text for image in images]
    assert scanned == ["https://example.org/charla/#7", "https://example.org/charla/"]


def test_the_command_tells_a_files_list_or_its_chat_and_stays_small_for_a_long_one(tmp_path, capsys):
    def written(scenario, view=None):
        (file := tmp_path / "a.json").write_text(scenario_file.dumps(scenario, view), encoding="utf-8")
        assert main(["talk", str(file), "-o", str(tmp_path / "a.html")]) == 0
        return (tmp_path / "a.html").read_bytes()

    assert len(in_file(written(PASTED, View(deck=["tokens?example=bakery", "tour?step=4"])))["slides"]) == 2
    assert len(written(PASTED)) and "Replay it with that --window" in capsys.readouterr().err
    assert len(written(Scenario(chats=[chat("Never use lists.", "Ok", *small_talk(3000))]))) < 300_000


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        (["-o", "a.pdf"], ".html, .pptx"),
        (["--url", "javascript:alert(1)"], "web address"),
        (["x", "--rule", "y"], "not both"),
    ],
)
def test_the_command_refuses_in_one_line(options, problem, tmp_path, capsys):
    assert main(["talk", "-o", str(tmp_path / "a.html"), *options]) == 2
    assert problem in capsys.readouterr().err and not (tmp_path / "a.html").exists()
