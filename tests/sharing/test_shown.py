import json
import random
from pathlib import Path

import pytest

from mostrador import InputError, Scenario
from mostrador.base.translation import LANGUAGES, Translator
from mostrador.cli import main
from mostrador.readers import read
from mostrador.scenario import Memory, MemoryEdit, View, scenario_file
from mostrador.sharing import address, link, presenter_list
from mostrador.sharing.pages import PAGES
from mostrador.sharing.shown import own_texts, shown_on, what_it_holds
from mostrador.sharing.snapshot import Snapshot
from mostrador.views.exports import export
from mostrador.views.report import Report
from mostrador.views.token_study import studied_text
from tests.making import chat
from tests.sharing.marked import COUNTED, LISTED, MARKED, USED, markers

FROZEN = Path(__file__).parent / "frozen"
BASE = "https://example.org"
BAKERY = Snapshot.of_example("bakery", "es")


def reopened(url):
    return link.decode(address.split(url)[1]["s"])


def exported(snapshot, ending):
    return export(Report.of(snapshot.scenario, snapshot.view), ending, base=BASE, snapshot=snapshot)


@pytest.mark.parametrize("origin", [None, BAKERY.origin])
@pytest.mark.parametrize("page", PAGES)
def test_a_link_and_a_moment_hold_the_texts_of_their_page_and_no_other(page, origin):
    snapshot = MARKED._replace(origin=origin)
    assert markers(link.share_link(snapshot, BASE, page)) == USED[page]
    assert markers(presenter_list.moment(page, snapshot)) == USED[page]


@pytest.mark.parametrize(
    ("ending", "held"),
    [
        ("pptx", COUNTED),
        ("html", {"chat", "question", "fact"}),
        ("csv", set()),
        ("json", COUNTED | {"answer", "starter", "studied", "listed", "cleared"}),
    ],
)
def test_an_export_holds_its_own_texts_and_no_other(ending, held):
    assert markers(exported(MARKED, ending)) == held


def test_a_chat_that_was_cleared_after_tokens_used_it_is_in_no_other_link_or_slide():
    cleared = Snapshot(Scenario(question="Hello"), View(text="zzchat"))
    assert markers(link.share_link(cleared, BASE)) == markers(exported(cleared, "pptx")) == set()


@pytest.mark.parametrize(
    "snapshot",
    [
        MARKED._replace(view=View()),
        Snapshot(Scenario(question="word " * 30_000)),
        BAKERY,
        BAKERY._replace(scenario=BAKERY.scenario.but(system="zzsystem")),
    ],
)
def test_a_tokens_link_studies_the_same_text_and_holds_no_other(snapshot):
    url, before = link.share_link(snapshot, BASE, "tokens"), studied_text(Report.of(*snapshot[:2]))
    assert studied_text(Report.of(*reopened(url)[:2])) == before
    assert markers(url) == markers(before)


def test_a_link_keeps_the_open_tab_and_an_edit_to_a_memory_that_is_still_said():
    edit = MemoryEdit(old="I live in Lima", new="I live in Cusco")
    scenario = Scenario(chats=[chat("Hi. I live in\nLima.", "Ok")], memory_edits=[edit])
    snapshot = Snapshot(scenario, View(panel="why.tab_memory"))
    assert reopened(link.share_link(snapshot, BASE, "why")) == snapshot


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("holder", ["link", "qr", "short", "slides", "html", "html_file", "file"])
def test_each_holder_names_the_users_texts_and_not_an_examples(holder, language):
    tr, edited = Translator(language), BAKERY._replace(scenario=BAKERY.scenario.but(system="Mine", facts=[]))
    assert own_texts(BAKERY) == set() and own_texts(edited) == {"system"}
    assert what_it_holds(holder, (), tr) == tr(f"holds_none.{holder}")
    said = what_it_holds(holder, own_texts(MARKED), tr)
    assert len(own_texts(MARKED)) == 13 and all(tr(f"own_text.{name}") in said for name in own_texts(MARKED))


@pytest.mark.parametrize("snapshot", [MARKED, BAKERY, BAKERY._replace(view=View(lang="en"))])
@pytest.mark.parametrize("page", PAGES)
def test_a_moment_opens_what_its_link_would(page, snapshot):
    scenario = snapshot.scenario.tuned(window=999, memory=True, options={"limit": 5})
    snapshot = snapshot._replace(scenario=scenario, view=snapshot.view.but(turn=1, step=3, panel="why.tab_fixes"))
    assert presenter_list.opened(presenter_list.moment(page, snapshot), "es") == (page, shown_on(page, snapshot))


def test_twenty_moments_of_one_chat_take_little_more_room_than_one():
    snapshot = Snapshot(Scenario(question=random.Random(1).randbytes(2000).hex()), View(lang="en"))
    lengths = []
    for turn in range(1, 21):
        snapshot = Snapshot(snapshot.scenario.tuned(window=1000 + turn), snapshot.view.but(turn=turn, slide=turn))
        deck = (*snapshot.view.deck, presenter_list.moment("why", snapshot))
        snapshot = snapshot._replace(view=snapshot.view.but(deck=deck))
        lengths.append(len(url := link.whole_link(presenter_list.presented(deck, "en"), BASE, "counter")))
    assert lengths[-1] < 1.5 * lengths[0]
    assert reopened(url).view == View(lang="en", present=True, deck=deck)


def test_a_link_from_an_earlier_release_joins_a_list_without_its_hidden_text():
    old = link.whole_link(MARKED, BASE, "tour")
    assert "chat" in markers(old) and markers(" ".join(presenter_list.moments_in(old, "en"))) == set()
    assert markers(link.encode(presenter_list.presented([old, "damaged"], "en"))) == set()


def test_a_lists_presenter_link_adds_all_its_moments():
    listed = presenter_list.presented([LISTED, "tour?step=2"], "en")
    assert presenter_list.moments_in(link.whole_link(listed, BASE, "counter"), "en") == listed.view.deck


def test_an_address_with_tab_in_it_is_refused_with_the_reason():
    with pytest.raises(InputError, match="stayed in the tab"):
        presenter_list.moments_in(f"{BASE}/why?tab=1&turn=3", "en")


def test_a_scenario_file_holds_all_the_input_and_is_version_1_without_a_view():
    reading = read(exported(MARKED, "json"))
    assert (reading.scenario, reading.view) == (MARKED.scenario, MARKED.view.but(lang=None))
    plain = exported(BAKERY, "json")
    assert json.loads(plain)["version"] == 1 and read(plain).view is None


def test_a_version_2_file_still_opens_whole():
    fields = json.loads((FROZEN / "v2.json").read_text("utf-8"))
    reading = read(json.dumps(fields))
    assert reading.scenario == read((FROZEN / "v1.json").read_bytes()).scenario
    assert reading.view == View(turn=2, text="¿Cuántos tokens?", deck=["why?example=bakery&turn=3&lang=es"])
    assert json.loads(scenario_file.dumps(reading.scenario, reading.view)) == fields
    with pytest.raises(InputError, match="newer Mostrador"):
        read(json.dumps(fields | {"version": 3}))
    with pytest.raises(InputError, match="turn"):
        read(json.dumps(fields | {"view": {"turn": 0}}))


def test_a_released_link_still_opens_with_all_that_it_holds():
    opened = link.decode((FROZEN / "v1-list.link").read_text())
    assert opened.scenario.question == "Hola" and opened.view.text == "¿Cuántos tokens?"
    assert (opened.view.present, opened.view.page_only, len(opened.view.deck)) == (True, False, 2)


def test_a_setups_name_is_the_users_text_and_only_pages_that_show_it_hold_it():
    scenario = Scenario(question="Hi").tuned(setups={"mine": {"name": "Zebra"}}, columns=("mine", "select", "reject"))
    assert "setups" in own_texts(shown_on("products", Snapshot(scenario)))
    for page in ("whatif", "tokens", "tour"):
        assert "Zebra" not in shown_on(page, Snapshot(scenario)).scenario.model_dump_json()


@pytest.mark.parametrize(
    ("edits", "named", "held"),
    [
        ([], "the memories", "memory"),
        ([MemoryEdit(old="I live in zzmemory.", new="I live in zzedit.")], "the changes to memory", "edit"),
    ],
)
def test_the_playable_file_names_a_memory_that_it_quotes_and_no_text_that_it_does_not(edits, named, held):
    memories = [Memory(text="I live in zzmemory.")]
    scenario = Scenario(system="zzsystem", memories=memories, memory_edits=edits, question="Where do I live?")
    file = exported(Snapshot(scenario), "html")
    footer = file.decode().partition("<footer>")[2].partition("</footer>")[0]
    assert held in markers(file) and named in footer
    assert "system" not in markers(file) and "system prompt" not in footer


def test_a_copy_of_a_scenario_file_and_its_links_keep_its_view(tmp_path, capsys):
    saved, copy = tmp_path / "saved.json", tmp_path / "copy.json"
    saved.write_bytes((FROZEN / "v2.json").read_bytes())
    assert main(["export", str(saved), "-o", str(copy)]) == 0
    assert json.loads(copy.read_bytes()) == json.loads(saved.read_bytes())
    assert main(["link", str(saved), "--page", "tokens"]) == 0
    assert reopened(capsys.readouterr().out.split()[-1]).view.text == "¿Cuántos tokens?"
