import datetime

import pytest

from mostrador import Scenario, Settings, replay
from mostrador.engine.counted_scenario import CountedScenario
from tests.making import chat


def stored(text):
    return [entry.text for entry in CountedScenario(Scenario(question=text)).store.entries]


def sent(scenario):
    return [message["content"] for message in replay(scenario).request()["messages"][:-1]]


@pytest.mark.parametrize(
    "said",
    ["I live in Oslo", "My dog Toby is three", "I'm allergic to shellfish", "I commute by train", "Vivo en Quito",
     "Me llamo Inés", "No como carne", "Mi perro tiene tres años"],
)  # fmt: skip
def test_the_clause_that_matters_is_stored_without_its_chatter(said):
    lead, tail = (
        ("By the way, ", "Any ideas?")
        if said.isascii() and said[:2] in ("I ", "I'", "My")
        else ("Por cierto, ", "¿Qué opinas?")
    )
    assert stored(f"{lead}{said}. {tail}") == [said]


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("Please remember that the sky is plaid.", "the sky is plaid"),
        ("ok and remember to never use lists", "to never use lists"),
        ("Could you remember that 7 is blue?", "7 is blue"),
        ("The gate code is 4471. Remember that.", "The gate code is 4471"),
        ("Remember this:\nquux goes with zorp", "quux goes with zorp"),
        ("oye recuerda que la reunión es el lunes", "la reunión es el lunes"),
    ],
)
def test_an_explicit_request_is_always_stored(said, kept):
    assert stored(said) == [kept]


@pytest.mark.parametrize(
    "said",
    ["Where do I live?", "Do you remember my name?", "I love it!", "I need a poem.", "Never use lists.",
     "Water boils at 100 degrees.", "¿Recuerdas dónde vivo?", "Tengo una pregunta.", "Escribe un poema."],
)  # fmt: skip
def test_questions_requests_and_general_facts_are_not(said):
    assert stored(said) == []


def test_memory_is_dated_add_only_and_lasts_across_chats():
    chats = [chat("I live in Oslo.", "Ok", date=datetime.date(2026, 1, 5)), chat("I moved to Rome.", "Ok"), chat("Hi")]
    assert sent(Scenario(chats=chats, settings=Settings(memory=True))) == [
        "Memory (2026-01-05): I live in Oslo",
        "Memory: I moved to Rome",
    ]


def test_memory_fills_by_relevance_and_then_by_recency():
    said = chat("I own bees.", "Ok", "I am a nurse.", "Ok", "I drive a van.", "Ok", "I am vegan.", "Ok")
    scenario = Scenario(chats=[said, chat("How are the bees?")], settings=Settings(memory=True, window=230, reply=0))
    assert sent(scenario) == ["Memory: I own bees", "Memory: I am vegan"]


def test_a_suggestion_is_stored_only_once_it_is_followed():
    scenario = Scenario(question="Salimos el 14 de marzo. ¿Qué llevo?")
    assert not CountedScenario(scenario).store.entries
    followed = CountedScenario(scenario.but(facts=[{"text": "Salimos el 14 de marzo."}]))
    assert [entry.text for entry in followed.store.entries] == ["Salimos el 14 de marzo"]


def test_a_memory_is_named_in_the_chats_language_however_short_it_is():
    chats = [chat("Hola, ¿qué tal? Soy Ana.", "Muy bien, ¿y tú?"), chat("¿Y ahora qué?")]
    scenario = Scenario(chats=chats, memories=[{"text": "Alergia: kiwi"}], settings=Settings(memory=True))
    assert sent(scenario) == ["Memoria: Alergia: kiwi", "Memoria: Soy Ana"]
