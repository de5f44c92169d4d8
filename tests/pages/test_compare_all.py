import pytest

from components.state import chat_input
from mostrador import Scenario
from mostrador.analysis.many import Tally
from mostrador.readers import open_source
from mostrador.sharing import link
from mostrador.sharing.snapshot import Snapshot
from tests.analysis.test_many import TALKS, lines
from tests.pages.test_pages import field, opened, paste, run, session, shown

LOG = lines(TALKS)
FINDING = "2 of 5 conversations lose something"


def compared(text=LOG, **query):
    app = paste(opened(**{"window": "400", "reply": "50", **query}), text)
    run(app.button(key="compare-all").click().root)
    assert session(app).page.name == "products"
    return run(app.switch_page("../../pages/products.py"))  # A test does not follow the app to another page.


@pytest.fixture
def replayed(monkeypatch):
    """The number of each conversation that is replayed."""
    numbers, add = [], Tally.add
    monkeypatch.setattr(Tally, "add", lambda self, source, one: (numbers.append(one.number), add(self, source, one)))
    return numbers


def test_the_tab_is_there_only_with_several_conversations():
    assert "Compare on all" not in [tab.label for tab in opened("products").tabs]
    assert "Compare on all" in [tab.label for tab in run(compared().button(key="open-worst").click().root).tabs]


def test_it_compares_before_any_is_picked_and_shows_nothing_of_the_example():
    page = shown(compared())
    assert FINDING in page and "Same model" not in page and "is given" not in page and "for teaching" not in page


def test_it_works_with_no_conversation_open():
    app = compared(s=link.encode(Snapshot(Scenario())))
    assert FINDING in shown(app) and not app.warning
    assert FINDING in shown(run(app.button(key="open-worst").click().root))


@pytest.mark.parametrize("fields", [{}, {"model": "gpt-4"}])
def test_the_worst_opens_as_it_was_compared_and_one_undo_goes_back(fields, replayed):
    app = compared(lines(TALKS, **fields))
    before = session(app).scenario
    for _ in range(2):
        run(app.button(key="open-worst").click().root)
    assert (session(app).scenario.turn_count, session(app).scenario.settings.window) == (13, 400)
    assert FINDING in shown(app) and replayed == [1, 2, 3, 4, 5]
    run(app.button(key="undo").click().root)
    assert session(app).scenario == before


def test_the_teaching_window_is_named_and_earlier_settings_are_not_replayed_again(replayed):
    app = compared(window="2048")
    assert "for teaching" in shown(app)
    run(app.button(key="use-real-window").click().root)
    assert "for teaching" not in shown(app) and "128,000" in shown(app)
    run(app.button(key="undo").click().root)
    assert "for teaching" in shown(app) and len(replayed) == 10


def test_a_setup_is_edited_beside_the_table_and_its_name_stays_text(replayed):
    app = compared()
    run(field(app, "column-2").set_value("new-setup").root)
    run(field(app, "setup-2-window-ladder").set_value(128_000).root)
    run(field(app, "setup-2-name").set_value("<i>Big</i>").root)
    assert "0 lose something with “<i>Big</i>”, against 2" in shown(app) and len(replayed) == 10
    assert "SetupWindow" in shown(app) and "</i>128,000" in shown(app)


def test_a_broken_line_is_named():
    assert "conversation 6: " in shown(compared(LOG + '\n{"messages": ['))


def test_a_file_that_the_server_no_longer_holds_is_asked_for_again():
    app = opened("products")
    chat_input.open_file(session(app), open_source(LOG))
    session(app).file = None
    assert "Open it again" in shown(run(app))
