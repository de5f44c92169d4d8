import html
import json
import re
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from mostrador import Fact, Scenario, Settings
from mostrador.base.translation import LANGUAGES, Translator
from mostrador.scenario import scenario_file
from mostrador.scenario.examples import NAMES, OPENING
from mostrador.sharing import link
from mostrador.sharing.pages import PAGES
from mostrador.sharing.snapshot import Snapshot
from mostrador.strategies import STRATEGIES
from mostrador.views.picture.frames import frames
from tests.making import chat, small_talk, transcript, unpacked

TABS = {
    "counter": {"editor": ["editor.system", "editor.memory", "editor.documents"]},
    "products": {
        "products": [
            "products.question",
            "products.sent",
            "products.by_turn",
            "products.kept",
            "products.answers",
            "products.ranking",
        ]
    },
    "why": {"why": [f"why.tab_{name}" for name in ("details", "fixes", "memory", "dilution")]},
    "whatif": {},
    "tokens": {"tokens-tabs": ["tokens.tab_languages", "tokens.tab_pages"]},
    "cost": {"cost-tabs": ["cost.tab_turns", "cost.tab_numbers", "cost.tab_prices"]},
    "tour": {},
}


def run(app, **held):
    """`held` opens panels with True, and tabs by their label, which a test cannot do by clicking."""
    panels = {name: value for name, value in held.items() if value is True}
    for name in panels:
        app.session_state[name] = True
    app = app.run()
    assert not app.exception and not app.error
    for name in held.keys() - panels:
        if (tabs := app.session_state["fields"].on_page.get(name)) and tabs.value != held[name]:
            app.session_state[tabs.key] = held[name]
            run(app, **panels)
    return app


def field(app, name):
    key = app.session_state["fields"].on_page[name].key
    return next(each for block in (app.main, app.sidebar) for each in block if getattr(each, "key", None) == key)


def opened(page="counter", **query):
    app = AppTest.from_file(str(Path(__file__).with_name("entry.py")), default_timeout=30)
    app.query_params.update(query)
    run(app)
    return run(app.switch_page(f"../../pages/{page}.py")) if page != "counter" else app


def shown(app):
    written = " ".join(element.proto.body for element in app.get("html") if "<style" not in element.proto.body)
    alerts = [re.sub(r"[\\\u2060]", "", alert.value) for alert in (*app.warning, *app.info)]
    return " ".join([html.unescape(re.sub(r"<[^>]+>", "", written)), *alerts, slide_in(app)])


def slide_in(app):
    """The number, title and text of the slide at which the page's talk is placed, from what the browser is sent."""
    for sent in (json.loads(each.proto.json or "{}") for each in app.get("bidi_component")):
        if "talk" in sent:
            slides, at = unpacked(sent["talk"])["slides"], sent["placed"]["place"].get("slide", 0)
            return f"{at + 1} of {len(slides)} {slides[at]['title']} {slides[at]['choices'][0]['text']}"
    return ""


def paste(app, text):
    field(app, "conversation").set_value(text)
    return run(app)


def session(app):
    return app.session_state["session"]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("page", PAGES)
def test_every_page_and_tab_draws_in_both_languages(page, language):
    app, tr = opened(page, lang=language), Translator(language)
    assert len(app.title) == (page not in ("counter", "tour"))  # Those two draw theirs in the browser.
    seen = {shown(app)}
    for name, tabs in TABS[page].items():
        for tab in tabs:
            run(app, **{name: tr(tab), "export": True, "share": True, "more": True})
            seen.add(shown(app) + str([area.label for area in app.text_area]))
        assert len(seen) == len(tabs) + 1


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize(
    "scenario",
    [
        Scenario(),
        Scenario(question="word " * 3000),
        Scenario(chats=[chat().but(messages=chat("", "Only me").messages[1:])]),
    ],
    ids=["empty", "overflowing", "no user"],
)
def test_every_page_and_tab_copes_with_odd_scenarios(page, scenario):
    app = opened(page, s=link.encode(Snapshot(scenario)))
    for name, tabs in TABS[page].items():
        for tab in tabs:
            run(app, **{name: Translator()(tab), "export": True})
    assert shown(opened(page, s=link.encode(Snapshot(scenario)), present="1")).strip()


@pytest.mark.parametrize("name", NAMES)
def test_every_example_opens_from_the_sidebar_and_changes_language(name):
    app = opened(example=NAMES[0] if name != NAMES[0] else NAMES[1])
    run(field(app, "example").set_value(name).root)
    run(field(app, "language").set_value("es").root)
    assert session(app).snapshot == Snapshot.of_example(name, "es")
    assert len(session(app).history.steps) == 2  # The language is no step.


@pytest.mark.parametrize("strategy", [name for name, each in STRATEGIES.items() if each.framework])
def test_a_framework_says_how_faithful_it_is(strategy):
    app = run(opened(strategy=strategy), **{"more": True})
    assert STRATEGIES[strategy].framework.title in shown(app)
    assert ("system prompt was lost" in shown(app)) == (strategy in ("langchain-trim", "llamaindex"))


def test_pasting_leaves_nothing_of_the_example_and_offers_a_window_that_differs():
    app = paste(opened(), transcript(["Never use lists.", "Fine.", *small_talk(5)]))
    assert session(app).scenario.but(chats=(), settings=Settings()) == Scenario()
    assert "lists" not in str(app.query_params)
    run(app.button(key="shrink").click().root)
    assert "Nothing of it is sent" in shown(run(app.switch_page("../../pages/why.py")))


def test_text_without_speakers_can_be_read_three_ways():
    app = paste(opened(), "Rivers carve valleys over the years.\n\nLakes fill them slowly.\n\nSeas take the rest.")
    assert "plain text, 1 turn" in shown(app)
    run(field(app, "plain").set_value("paragraphs").root)
    assert session(app).scenario.turn_count == 3
    run(field(app, "plain").set_value("document").root)
    assert "Type the next question" in shown(app)
    run(field(app, "question").set_value("What fills valleys?").root)
    assert session(app).report.record().layers.retrieval > 10 and field(app, "question").value
    assert "Your text is" not in str(frames(session(app).report, ["own"])["products"]["own"]["said"])


def test_the_user_says_who_is_who_in_one_click():
    app = paste(opened(), "Ana: Hi.\nSol: Hello!\nAna: And?\nSol: That is all.")
    assert session(app).scenario.turn_count == 1 and "Hello!" in shown(app)
    for name, roles in (("Ana", "uaua"), ("Sol", "auau")):
        run(field(app, "who").set_value(name).root)
        assert "".join(each.role[0] for each in session(app).scenario.chats[0].messages) == roles


def test_bad_input_keeps_both_what_was_open_and_what_was_pasted():
    app, broken = opened(), '{"messages": [{"role": "user",'
    before = session(app).scenario
    assert "line 1" in shown(paste(app, broken))
    assert (session(app).scenario, field(app, "conversation").value) == (before, broken)
    assert "line 1" not in shown(paste(app, " ")) and session(app).scenario == before


def test_own_text_that_an_example_replaces_can_be_had_back():
    app = paste(opened(), "User: Mine")
    run(field(app, "example").set_value("agent").root)
    run(app.button(key="undo").click().root)
    assert session(app).scenario.chats[0].messages[0].text == "Mine"


def test_a_damaged_link_gives_a_message_and_the_opening_example():
    app = opened(s="1.abc")
    assert "damaged" in shown(app) and session(app).snapshot.origin == (OPENING, "en")


def test_a_scenario_file_opens_whole():
    scenario = Scenario(question="Hi", settings=Settings(window=777))
    app = opened()
    run(field(app, "upload").set_value(("a.json", scenario_file.dumps(scenario).encode(), "application/json")).root)
    assert session(app).scenario == scenario


def test_a_model_sets_the_window_and_a_price_can_be_edited():
    app = run(opened("cost"), **{"more": True})
    run(field(app, "model").set_value("claude-haiku-4-5").root, **{"cost-tabs": "Prices and cache rules"})
    assert session(app).scenario.settings.window == 200_000 and "estimates" in shown(app)
    run(field(app, "price-input").set_value(9.0).root)
    assert "with your own for: input" in shown(app) and "input:9.0" in str(app.query_params)


def test_a_column_can_be_swapped_and_reset():
    app = opened("products", example="bakery")
    run(field(app, "column-1").set_value("ollama").root)
    assert "Too little room is left for the reply" in shown(app)
    run(app.button(key="reset").click().root)
    assert session(app).scenario.settings.columns == Settings().columns


def test_a_tour_step_opens_in_the_playground():
    app = opened("tour", step="7")
    run(app.button(key="open-step").click().root)
    assert (session(app).snapshot.origin, session(app).page.name) == (("lighthouse", "en"), "why")
    assert session(app).view.panel == "why.tab_dilution" and session(app).scenario.documents[-1].whole


def test_a_picked_fact_is_followed_and_can_be_labeled():
    scenario = Scenario(chats=[chat("I live in Oslo. Never use lists.", "Ok"), chat("I moved to Rome last week.")])
    app = opened("why", s=link.encode(Snapshot(scenario)), product="remembers")
    run(field(app, "fact").set_value(1).root)
    assert "A later statement replaces it" in shown(app)
    run(field(app, "fact-label").set_value("city").root)
    assert session(app).report.fact == Fact(text="I live in Oslo", label="city")


def test_the_tokens_page_opens_on_what_was_pasted():
    app = run(paste(opened(), "Tokens are not words.").switch_page("../../pages/tokens.py"))
    assert field(app, "studied").value == "Tokens are not words." and "5 tokens" in shown(app)


def test_three_products_shows_the_system_prompt_once():
    app = opened("products", s=link.encode(Snapshot(Scenario(system="Be a pelican.", question="Hi"))))
    assert shown(app).count("Be a pelican.") == 1


def test_why_shows_the_users_settings_only_where_they_repeat_no_product():
    assert "Your settings" not in shown(opened("why", strategy="truncate", memory="1", retrieval="1"))
    assert "Your settings" in shown(opened("why", strategy="select"))


@pytest.mark.parametrize("page", PAGES)
def test_every_page_and_tab_draws_a_log(page):
    app = opened(page, example="compaction")
    for name, tabs in TABS[page].items():
        for tab in tabs:
            assert not run(app, **{name: Translator()(tab), "export": True}).warning
    assert page != "why" or "compaction" in shown(app)
    assert not opened(page, example="compaction", present="1").warning


def test_a_chat_pasted_over_a_log_does_not_inherit_its_window_or_strategy():
    settings = session(paste(opened(example="compaction"), "User: Hi")).scenario.settings
    assert (settings.strategy, settings.window) == ("truncate", 2048)


def test_a_requests_own_model_is_used_until_the_next_chat_unless_the_user_picked_one():
    body = '{"model": "claude-haiku-4-5", "messages": [{"role": "user", "content": "Hi"}]}'
    app = paste(opened(), body)
    assert (session(app).scenario.settings.model, session(app).scenario.settings.window) == (
        "claude-haiku-4-5",
        2048,
    )
    assert session(paste(app, "User: Hello")).scenario.settings.model == ""
    assert session(paste(opened(model="gpt-4o"), body)).scenario.settings.model == "gpt-4o"
