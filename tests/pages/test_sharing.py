import io
import json
import random

import pytest
from pptx import Presentation

from components.kit import browser, widgets
from mostrador import InputError, Scenario
from mostrador.scenario import View
from mostrador.scenario.examples import NAMES
from mostrador.sharing import address, link, room, short_links
from mostrador.sharing.pages import PAGES
from mostrador.sharing.shown import shown_on
from mostrador.sharing.snapshot import Snapshot
from mostrador.views.report import Report
from tests.making import small_talk, transcript
from tests.pages.test_pages import field, opened, paste, run, session, shown
from tests.sharing.marked import COUNTED, MARKED, USED, markers
from tests.sharing.test_shown import FROZEN, exported


@pytest.fixture
def handed(monkeypatch):
    """The last link that went to a copy button, and the last that went into a QR code."""
    links = {}
    monkeypatch.setattr(browser, "copy_button", lambda key, url, *_: links.update(copy=url))
    monkeypatch.setattr(room, "qr_code", lambda url: links.update(qr=url) or b"")
    return links


def share(app, tab="Link"):
    return run(app, **{"share": True, "share-tabs": tab})


def press(app, key, tab="Link"):
    app.button(key=key).click()
    return share(app, tab)


def enter(app, key, text, tab="Link"):
    field(app, f"{key}").set_value(text)
    return share(app, tab)


def keys(app, start):
    return [button.key for button in app.button if (button.key or "").startswith(start)]


@pytest.mark.parametrize("page", PAGES)
def test_every_kind_of_link_holds_only_what_the_page_shows_and_says_so(page, handed):
    app, used = share(opened(page, s=link.encode(MARKED))), USED[page]
    assert markers(handed["copy"]) == used
    assert ("This link holds your text" if used else "This link holds none of your text") in shown(app)
    share(app, "QR code")
    assert markers(handed["qr"]) == used
    assert ("This code gives your text" if used else "This code holds none of your text") in shown(app)
    press(share(app), "make-short")
    assert markers(short_links.load(address.split(handed["copy"])[1]["id"])) == used
    assert ("A short link keeps your text" if used else "This one holds none of your text") in shown(app)
    share(app, "Present")
    assert markers(handed["copy"]) == {"listed"} and "holds your text: the next question." in shown(app)
    press(app, keys(app, "remove-moment")[0], "Present")
    assert markers(handed["copy"]) == used
    press(app, "add-moment", "Present")
    assert markers(handed["copy"]) == used


@pytest.mark.parametrize("page", PAGES)
def test_every_export_holds_only_what_the_page_shows_and_the_file_says_that_it_holds_all(page, monkeypatch):
    app, files = opened(page, s=link.encode(MARKED)), {}

    def keep(label, key, write, name, **_):
        if name.startswith(("mostrador.", "talk.")):
            files[name.partition(".")[2]] = markers(write())

    monkeypatch.setattr(widgets, "download", keep)
    run(app, export=True)
    in_file = files.pop("json")
    assert files.keys() == (
        set() if page == "tokens" else {"pptx", "html"} if page == "tour" else {"pptx", "html", "csv"}
    )
    assert all(held <= USED[page] for held in files.values())
    if page == "tour":
        assert not in_file and "The file holds none of your text" in shown(app)
    else:
        assert {"chat", "studied", "listed"} <= in_file and "the text on Tokens and the presenter list" in shown(app)


@pytest.mark.parametrize("page", [name for name, page in PAGES.items() if page.charts])
def test_every_charts_image_and_table_hold_only_what_the_page_shows(page, monkeypatch):
    """Most charts hold only counts, so this also checks that the unused texts change nothing in them."""

    def exported_charts(snapshot):
        app, files = opened(page, s=link.encode(snapshot)), {}

        def keep_figure(figure, name, *_):
            files[name] = str(figure)

        def keep_table(label, key, write, name, **_):
            if name.startswith("mostrador-"):
                files[name] = write()

        monkeypatch.setattr(browser, "image_buttons", keep_figure)
        monkeypatch.setattr(widgets, "download", keep_table)
        picker = next(box for box in run(app, export=True).selectbox if box.key.startswith("chart-"))
        for index in range(len(picker.options)):
            app.selectbox(key=picker.key).select_index(index)
            run(app, export=True)
        assert len(files) == 2 * len(picker.options)
        return files

    files = exported_charts(MARKED)
    assert all(markers(content) <= USED[page] for content in files.values())
    assert files == exported_charts(shown_on(page, MARKED))


@pytest.mark.parametrize("column", range(3))
def test_a_products_downloaded_request_holds_only_what_is_counted(column):
    report = Report.of(MARKED.scenario, MARKED.view)
    body = report.replay(report.columns[column]).request(report.turn)
    assert {"system", "chat"} <= markers(json.dumps(body)) <= COUNTED


def test_a_link_opens_at_the_tab_that_was_open(handed):
    share(opened(panel="editor.documents"))
    app = opened(**address.split(handed["copy"])[1])
    assert field(app, "document-0").value == session(app).scenario.documents[0].text


def test_the_slides_notes_and_the_playable_file_say_what_they_hold():
    snapshot = Snapshot(Scenario(system="Mine", question="Hi"))
    for slide in Presentation(io.BytesIO(exported(snapshot, "pptx"))).slides:
        assert "holds your text: the system prompt and the next question." in slide.notes_slide.notes_text_frame.text
    assert b"text: the next question.</footer>" in exported(snapshot, "html")


@pytest.mark.parametrize("tab", ["Link", "QR code", "Present"])
def test_a_link_that_is_too_long_gives_way_to_a_short_link_and_then_the_file(tab, handed):
    scenario = Scenario(question=random.Random(1).randbytes(7000).hex())
    app = share(opened(s=link.encode(Snapshot(scenario))), tab)
    offered = [each.proto.label for each in app.main if each.type in ("button", "download_button")]
    assert not handed and offered.index("Make a short link") + 1 == offered.index("Scenario file")
    press(app, "make-short", tab)
    assert address.source(address.split(*handed.values())[1], "en")[1].scenario == scenario


def test_each_short_link_keeps_its_delete_button_and_a_wrong_code_is_forgotten(handed):
    app = press(share(opened()), "make-short")
    first = address.split(handed["copy"])[1]["id"]
    session(app).change(turn=3)
    press(share(app), "make-short")
    assert len(keys(app, "delete-")) == 2
    enter(app, "deletion-code", "wrong")
    assert "No short link has" in shown(app) and field(app, "deletion-code").value == "wrong"
    press(app, f"delete-{first}")
    assert "No short link has" not in shown(app) and len(keys(app, "delete-")) == 1
    with pytest.raises(InputError):
        short_links.load(first)
    enter(enter(app, "deletion-code", "wrong"), "deletion-code", app.code[0].value)
    assert "No short link has" not in shown(app) and not keys(app, "delete-")


def test_the_list_survives_a_change_of_example_and_opens_at_its_first_slide(handed):
    app = press(share(opened(example=NAMES[0]), "Present"), "add-moment", "Present")
    session(app).open(Snapshot.of_example(NAMES[1], "en"))
    press(share(app, "Present"), "add-moment", "Present")
    assert [address.split(url)[1]["example"] for url in session(app).view.deck] == [*NAMES[:2]]
    session(app).change(slide=1)
    share(app, "Present")
    assert "1 of 2" in shown(opened(**address.split(handed["copy"])[1]))
    assert "1 of 2" in shown(press(app, "present-list", "Present"))


def test_an_address_with_tab_in_it_is_refused_in_the_field_and_on_a_released_lists_slide():
    app = enter(share(opened(), "Present"), "moment-link", "http://localhost/?tab=1", "Present")
    assert "stayed in the tab" in shown(app) and not session(app).view.deck
    app = opened(s=(FROZEN / "v1-list.link").read_text())
    assert "1 of 2" in shown(app)
    session(app).change(slide=1)
    assert "stayed in the tab" in shown(run(app))


def test_the_tours_presenter_button_shows_the_tour_although_there_is_a_list():
    app = opened("tour", s=link.encode(MARKED._replace(view=View(step=4, deck=MARKED.view.deck))))
    app.button(key="present-tour").click()
    assert "8 of 15 Then it stops fitting" in shown(run(app)) and session(app).view.present


@pytest.mark.parametrize("tab", ["Link", "QR code", "Present"])
def test_a_cost_link_says_outright_that_it_carries_the_chat(tab):
    mine = link.encode(Snapshot(Scenario(question="Hi")))
    assert "the whole chat goes too" in shown(share(opened("cost", s=mine), tab))
    assert "the whole chat goes too" not in shown(share(opened("cost"), tab))


@pytest.mark.parametrize("tab", ["Link", "QR code", "Present"])
def test_a_link_leads_to_the_chosen_audience_or_says_that_only_this_computer_opens_it(tab, handed, monkeypatch):
    def link_in(app):
        handed.clear()
        share(app, tab)
        return handed["qr" if tab == "QR code" else "copy"]

    monkeypatch.setattr(room, "network_host", lambda: None)
    app = opened()
    assert "//localhost" in link_in(app) and "Only this computer can open" in shown(app)
    monkeypatch.setattr(room, "network_host", lambda: "192.168.1.20")
    assert link_in(app).startswith("http://192.168.1.20:8501/?") and "Only this computer" not in shown(app)
    session(app).screen.audience = "hosted"
    enter(share(app, tab), "hosted-address", "no such address", tab)
    assert "is not a web address" in shown(app)
    enter(app, "hosted-address", "example.org/app/why?turn=3", tab)
    assert link_in(app).startswith("https://example.org/app/?") and not keys(app, "make-short")


def typed_story(app, **typed):
    for name, words in typed.items():
        field(run(app, **{"outline-form": True}), f"outline-{name}").set_value(words)
    run(app, **{"outline-form": True}).button(key="build-story").click()
    return run(app, **{"outline-form": True})


def test_the_form_keeps_what_it_refuses_and_its_story_opens_on_every_page_until_it_is_undone(handed):
    app = typed_story(opened("tour"), rule1="Sign as Lupe", was="I keep two hens")
    assert "Give both the fact" in shown(app) and field(app, "outline-rule1").value == "Sign as Lupe"
    typed_story(app, now="I keep twelve hens")
    assert "You asked for it" in shown(app) and session(app).report.fact.text == "Sign as Lupe."
    share(app)
    assert len(handed["copy"]) <= room.SCANS_FROM_AFAR_CHARS and "holds your text: the words of the story." in shown(
        app
    )
    session(app).undo()
    assert session(app).is_example and "You asked for no lists" in shown(run(app))


def test_the_tour_tells_a_pasted_chat_only_when_asked_and_not_the_next_one(handed):
    said = transcript(["Never use zzchat lists.", "Fine.", *small_talk(9)])
    app = run(paste(opened(), said).switch_page("../../pages/tour.py"))
    assert "You asked for no lists" in shown(share(app)) and not markers(handed["copy"])
    press(app, "own-story")
    assert "could lose what you said" in shown(app) and markers(handed["copy"]) == {"chat"}
    paste(run(app.switch_page("../../pages/counter.py")), "User: Another zzchat")
    assert "You asked for no lists" in shown(share(run(app.switch_page("../../pages/tour.py"))))
    assert "at least 5 turns" in shown(press(app, "own-story")) and not markers(handed["copy"])
