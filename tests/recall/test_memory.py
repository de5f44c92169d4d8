import datetime

import pytest

from mostrador import Scenario, Settings, replay
from mostrador.analysis.facts.picking import followed_facts
from mostrador.analysis.facts.stale import suggested_replacements
from mostrador.engine.counted_scenario import CountedScenario
from mostrador.recall.memory import worth_keeping
from tests.making import chat


@pytest.mark.parametrize(
    "said",
    ["I live in Oslo.", "My dog Toby is three.", "By the way, I'm allergic to shellfish.", "I commute by train.",
     "Please remember that the gate code is 4471.", "Vivo en Quito.", "Me llamo Inés.", "No como carne.",
     "Mi perro tiene tres años.", "Recuerda que la reunión es el lunes.", "Salimos el 14 de marzo."],
)  # fmt: skip
def test_what_users_say_of_themselves_or_ask_to_keep_is_written(said):
    assert worth_keeping(f"{said} Thanks!") == [said]


@pytest.mark.parametrize(
    "said",
    ["Where do I live?", "Do you remember my name?", "I love it!", "I need a poem.", "Never use lists.",
     "Paris is in France.", "¿Recuerdas dónde vivo?", "Tengo una pregunta.", "Escribe un poema."],
)  # fmt: skip
def test_questions_requests_and_general_facts_are_not(said):
    assert worth_keeping(said) == []


def test_a_bare_request_to_remember_stores_what_it_points_at():
    assert worth_keeping("The gate code is 4471. Remember that.") == ["The gate code is 4471."]


def test_memory_is_dated_add_only_and_lasts_across_chats():
    chats = [
        chat("I live in Oslo.", "Ok", date=datetime.date(2026, 1, 5)),
        chat("I moved to Rome.", "Ok"),
        chat("Hello"),
    ]
    assert [
        m["content"] for m in replay(Scenario(chats=chats, settings=Settings(memory=True))).request()["messages"]
    ] == [
        "Memory (2026-01-05): I live in Oslo.",
        "Memory: I moved to Rome.",
        "Hello",
    ]


def test_memory_fills_by_relevance_and_then_by_recency():
    said = chat("I keep bees.", "Ok", "I play chess.", "Ok", "I drive a van.", "Ok", "I prefer tea.", "Ok")
    scenario = Scenario(chats=[said, chat("How are the bees?")], settings=Settings(memory=True, window=230, reply=0))
    assert [m["content"] for m in replay(scenario).request()["messages"][:-1]] == [
        "Memory: I keep bees.",
        "Memory: I prefer tea.",
    ]


@pytest.mark.parametrize(
    ("old", "new", "replaces"),
    [
        ("I live in Oslo.", "I moved to Rome last week.", True),
        ("My budget is 500 euros.", "Actually, my budget is 900 euros.", True),
        ("I drive a diesel van.", "I no longer drive the van.", True),
        ("Soy vegetariana.", "Ya no soy vegetariana.", True),
        ("Trabajo en un banco.", "Ahora trabajo en una escuela.", True),
        ("I live in Oslo.", "I play chess now.", False),
        ("My stall opens at eight.", "I moved to a kitchen with eight trays.", False),
    ],
)
def test_the_rule_suggests_what_replaces_what(old, new, replaces):
    assert suggested_replacements(CountedScenario(Scenario(chats=[chat(old, "Ok", new)]))) == (
        {0: new} if replaces else {}
    )


@pytest.mark.parametrize(
    ("texts", "fact"),
    [
        (["Hi there", "Hello", "I cook a lot. Please answer in French. Why?"], "Please answer in French."),
        (["Háblame de Roma.", "Claro", "Por favor, no uses listas."], "Por favor, no uses listas."),
        (["Hi there. What is rain?", "Water", "And snow?"], "Hi there. What is rain?"),
    ],
)
def test_the_first_instruction_is_tracked_or_else_the_first_message(texts, fact):
    assert [each.text for each in followed_facts(Scenario(chats=[chat(*texts)]))] == [fact]


def test_a_statement_that_is_said_again_holds_again():
    there_and_back = chat("I live in Oslo.", "Ok", "I live in Rome.", "Ok", "I live in Oslo.")
    assert suggested_replacements(CountedScenario(Scenario(chats=[there_and_back]))) == {1: "I live in Oslo."}
