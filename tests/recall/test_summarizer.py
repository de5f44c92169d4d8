import pytest
from hypothesis import given
from hypothesis import strategies as st

from mostrador import Scenario, Settings, replay
from mostrador.engine.counted_scenario import CountedScenario
from mostrador.recall.summarizer import Summarizer, wear
from tests.making import chat, small_talk

RULES = {
    "en": ('Always answer in exactly 4 numbered steps, and sign off with "Ciao".', "numbered steps"),
    "es": ("Responde siempre en exactamente 4 pasos numerados, y termina con «Ciao».", "pasos numerados"),
}


def fold(texts, budget, language="en", previous=None):
    counted = CountedScenario(Scenario(chats=[chat(*texts)]))
    return Summarizer(counted.framing).fold(previous, counted.chats[0].pieces, budget=budget, language=language)


@given(st.lists(st.text(), min_size=1, max_size=8), st.integers(0, 120), st.sampled_from(["en", "es"]))
def test_any_text_stays_in_its_budget_and_gives_the_same_summary_twice(texts, budget, language):
    summary = fold(texts, budget, language)
    assert summary.tokens <= budget
    assert summary.text == fold(texts, budget, language).text


@pytest.mark.parametrize("language", RULES)
def test_fine_print_goes_as_the_room_shrinks_and_the_gist_stays(language):
    rule, gist = RULES[language]
    roomy, tight = (fold([rule, "Ok.", *small_talk(5, language)], budget, language).text for budget in (900, 50))
    assert all(detail in roomy for detail in ("4", "Ciao", "exact", gist))
    assert gist in tight and tight.endswith(".")
    assert not any(detail in tight for detail in ("4 ", "Ciao", "exact"))


@pytest.mark.parametrize("language", RULES)
def test_fine_print_goes_as_folds_add_up_even_with_room(language):
    rule, gist = RULES[language]
    first = fold([rule], 900, language)
    second = fold(["Why?"], 900, language, first)
    third = fold(["How?"], 900, language, second)
    assert [("Ciao" in s.text, "4" in s.text, gist in s.text) for s in (first, second, third)] == [
        (True, True, True),
        (False, True, True),
        (False, False, True),
    ]


@pytest.mark.parametrize(
    ("language", "said", "left"),
    [
        ("en", "We leave on March 14 at 7 pm", "We leave on a certain day at a set time"),
        ("en", "keep every answer under 100 words", "keep every answer under a certain number of words"),
        ("en", "It opened in 1889 and cost $4,000", "It opened in a certain year and cost a certain amount"),
        ("es", "Quiero tres opciones para el 14 de marzo", "Quiero varias opciones para cierto día"),
        ("es", "La torre mide 330 metros", "La torre mide cierto número de metros"),
    ],
)
def test_a_sentence_without_its_figures_is_still_a_sentence(language, said, left):
    assert wear.without_figures(said, language) == left


def test_two_hundred_turns_in_a_500_token_window_keep_a_summary_inside_its_budget():
    scenario = Scenario(
        chats=[chat(RULES["en"][0], "Ok.", *small_talk(199))],
        settings=Settings(strategy="summarize", window=500, reply=100),
    )
    result = replay(scenario)
    assert all(record.fits and record.summary_tokens <= 60 for record in result.records)
    assert result.at().packed.summary.folds > 20
    assert "numbered steps" in result.at().packed.summary.text
