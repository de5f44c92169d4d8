from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.understanding import measure
from mostrador import Scenario
from mostrador.engine.counted_scenario import CountedScenario
from mostrador.language import model
from mostrador.language.clauses import ClauseReader
from mostrador.language.labels import label_for
from mostrador.language.phrases import subject_of
from scripts.train import data_digest
from tests.making import chat


def stated(text):
    return [(clause.kind, clause.text) for clause in ClauseReader().read(text) if clause.matters]


def test_the_weights_are_small_and_were_trained_on_the_data_that_is_here():
    assert str(model.stored_arrays()["trained_on"]) == data_digest(), "Run: make train"
    assert Path(model.__file__).with_name("weights.npz").stat().st_size < 2_000_000


def test_the_labelled_chats_that_were_never_trained_on(public_data):
    found = measure(public_data.parent / "starter" / "labelled-chats.jsonl")
    share = {name: taken / count for name, (taken, count) in found.items()}
    assert share["instructions"] >= 0.9 and share["facts"] >= 0.85 and share["noise"] <= 0.12
    assert share["stands"] == 0


def test_our_own_held_out_chats():
    found = measure(Path(__file__).with_name("held-out-chats.jsonl"))
    share = {name: taken / count for name, (taken, count) in found.items()}
    assert share["instructions"] >= 0.85 and share["facts"] >= 0.8 and share["noise"] <= 0.12


def test_three_instructions_in_one_sentence_are_three_clauses():
    text = "before we start: no lists please, write in the third person, and call the project Lighthouse. whats next"
    assert stated(text) == [
        ("instruction", "no lists please"),
        ("instruction", "write in the third person"),
        ("instruction", "call the project Lighthouse"),
    ]


def test_casual_writing_is_split_without_its_marks():
    assert stated("jaja vale. soy celiaca. que ceno hoy?") == [("personal", "soy celiaca")]


def test_pasted_text_and_code_are_not_the_users_own_words():
    assert not stated('Fix this: "I live in Paris and I am a nurse, so never use lists."\n```\n# I live in Rome\n```')


@given(st.text() | st.text(' aI.,?"«»\n`>-1'))
def test_each_clause_is_the_users_exact_words(text):
    for clause in ClauseReader().read(f"remember that {text}") + ClauseReader().read(text):
        assert clause.text and clause.text in f"remember that {text}"


@pytest.mark.parametrize(
    "text",
    ["Eu moro em Lisboa e trabalho num hospital, não uses listas.",
     "J'habite à Lyon avec ma sœur, et je travaille dans une école.",
     "Ich wohne in Köln und habe zwei Kinder.", "我住在北京，请不要用列表。"],
)  # fmt: skip
def test_another_language_is_not_guessed_at(text):
    assert {clause.kind for clause in ClauseReader().read(text)} == {"foreign"}


@pytest.mark.parametrize(
    ("old", "new", "replaces"),
    [
        ("I live in Oslo.", "I moved to Rome last week.", True),
        ("I live in Oslo.", "I live in Rome.", True),
        ("My budget is 500 euros.", "Actually, my budget is 900 euros.", True),
        ("I drive a diesel van.", "I no longer drive the van.", True),
        ("The flight leaves on April 3.", "The flight leaves on April 10, not April 3.", True),
        ("Mi presupuesto es de 18.000 euros.", "Me equivoqué, mi presupuesto es de 22.000 euros.", True),
        ("Soy vegetariana.", "Ya no soy vegetariana.", True),
        ("Trabajo en un banco.", "Ahora trabajo en una escuela.", True),
        ("Always answer in bullet points.", "Forget the bullet points, use paragraphs from now on.", True),
        ("My daughter is allergic to peanuts.", "My daughter is nine.", False),
        ("I work at a hospital.", "I work as a nurse.", False),
        ("I work as a nurse.", "I work at a hospital.", False),
        ("I live in Oslo.", "I play chess now.", False),
        ("Our flight is on April 3.", "Our flight is on April 17.", False),
        ("My son is 9.", "My son no longer swims.", False),
        ("My son is 9.", "Actually my son weighs 30 kilos.", False),
        ("I live in Oslo.", "I live in a small flat.", False),
        ("Our hotel budget is 150 a night.", "make that 200 a night", True),
        ("My stall opens at eight.", "I moved to a kitchen with eight trays.", False),
    ],
)
def test_what_replaces_what(old, new, replaces):
    far = chat(old, "Ok", *(f"I am allergic to fruit {n}." for n in range(200)), new)
    links = CountedScenario(Scenario(chats=[far], facts=[{"text": old}])).statements.replacements
    assert [(earlier.text, later.turn) for earlier, later in links.items()] == [(old[:-1], 102)] * replaces


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Please, no lists from now on", "no lists"),
        ("porfa no uses listas", "no uses listas"),
        (
            "You forgot the hashtag on the last three captions that you wrote",
            "You forgot the hashtag on the last three…",
        ),
        ("I want you to act as a travel guide.", "act as a travel guide"),
    ],
)
def test_a_label_is_the_users_own_words_cut_short(text, label):
    assert label_for(text) == label


@pytest.mark.parametrize(
    ("question", "answer", "language", "subject"),
    [
        ("what about the permits??", "You need two permits.", "en", "the permits"),
        ("How long does the ganache keep?", "It will keep for a week.", "en", ""),
        ("is this the best?", "The best is yet to come.", "en", ""),
        ("y si no la uso?", "El uso diario la gasta.", "es", ""),
        ("que hago con el pan que sobra", "El pan se dona.", "es", "el pan"),
    ],
)
def test_a_subject_is_a_whole_noun_phrase_or_nothing(question, answer, language, subject):
    assert subject_of(question, answer, language) == subject
