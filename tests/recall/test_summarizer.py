import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mostrador import Scenario, Settings, replay
from mostrador.engine.counted_scenario import CountedScenario
from tests.making import chat, small_talk

TALK = {
    "en": [
        "hi, my name is Noor. im allergic to sesame btw",
        "Noted.",
        "call the project Lighthouse from now on, and no bullet points ever. what about the permits?",
        "Lighthouse needs two permits.",
    ],
    "es": [
        "hola, me llamo Noor. por cierto, soy alérgica al sésamo",
        "Anotado.",
        "llama al proyecto Faro de ahora en adelante, y nunca uses listas. y los permisos?",
        "Faro necesita dos permisos.",
    ],
}
SUMMARY = {
    "en": "Summary so far: The conversation is about Lighthouse. "
    "The user said “my name is Noor” and “im allergic to sesame”. The user has preferences about names and format. "
    "The subjects covered include the permits.",
    "es": "Resumen hasta ahora: La conversación trata sobre Faro. "
    "La persona contó: «me llamo Noor» y «soy alérgica al sésamo». "
    "La persona tiene preferencias sobre los nombres y el formato. "
    "Se habló sobre los permisos.",
}


def fold(texts, budget, language="en", previous=None):
    counted = CountedScenario(Scenario(chats=[chat(*texts)]))
    return counted.new_summarizer().fold(previous, counted.chats[0].pieces, budget=budget, language=language)


@given(st.lists(st.text(), min_size=1, max_size=8), st.integers(0, 120), st.sampled_from(["en", "es"]))
def test_any_text_stays_in_its_budget_and_gives_the_same_summary_twice(texts, budget, language):
    summary = fold(texts, budget, language)
    assert summary.tokens <= budget
    assert summary.text == fold(texts, budget, language).text


@pytest.mark.parametrize("language", TALK)
def test_it_says_what_the_chat_is_about_who_the_user_is_how_they_want_answers_and_the_subjects(language):
    assert fold(TALK[language], 300, language).text == SUMMARY[language]


@pytest.mark.parametrize("language", TALK)
def test_a_tight_budget_leaves_out_whole_sentences_and_never_cuts_a_quotation(language):
    texts = {fold(TALK[language], budget, language).text for budget in range(10, 70)} - {""}
    assert len(texts) > 3
    for text in texts:
        assert text.endswith(".")
        assert all(quote in TALK[language][0] for quote in re.findall("[“«](.*?)[”»]", text))


def test_each_sentence_records_what_it_stands_for():
    sentences = {each.text: [source.text for source in each.stands_for] for each in fold(TALK["en"], 300).sentences}
    assert sentences["The user has preferences about names and format."][-1] == "no bullet points ever"


def test_a_corrected_fact_gives_way_to_its_correction():
    text = fold(["I live in Oslo.", "Ok", "I moved to Rome last week."], 300).text
    assert "Rome" in text and "Oslo" not in text


def test_two_hundred_turns_in_a_500_token_window_keep_a_summary_inside_its_budget():
    scenario = Scenario(
        chats=[chat("Always answer in numbered steps.", "Ok.", *small_talk(199))],
        settings=Settings(strategy="summarize", window=500, reply=100),
    )
    result = replay(scenario)
    assert all(record.fits and record.summary_tokens <= 60 for record in result.records)
    assert result.at().summary.folds > 20
    assert "preferences about format" in result.at().summary.text


def test_with_nothing_sure_it_says_only_what_the_chat_was_about():
    said = ["Why is the sky blue?", "Light scatters.", "Make a poster, and use Times New Roman.", "In Times New Roman."]
    assert fold(said, 300).text == "Summary so far: The conversation began with “Why is the sky blue?”."
    code = fold(["user.name = load(cfg);\nprint(user.name)", "It prints the name."], 300).text
    assert code == "Summary so far: The user and the assistant have been talking."
