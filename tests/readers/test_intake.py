from mostrador import Memory, Scenario
from mostrador.readers import intake, read, write_transcript
from mostrador.scenario.examples import example
from tests.making import chat

BAKERY = example("bakery", "en").scenario


def test_new_text_keeps_the_settings_and_what_the_user_typed_and_nothing_of_the_example():
    pasted = Scenario(chats=[chat("Hi", "Hello")])
    assert not intake.is_edit(BAKERY, pasted)
    assert intake.replaced(BAKERY, pasted, opened=BAKERY) == pasted.but(settings=BAKERY.settings)
    typed = {"system": "Mine.", "memories": [Memory(text="Mine too.")]}
    assert intake.replaced(BAKERY.but(**typed), pasted, opened=BAKERY) == pasted.but(settings=BAKERY.settings, **typed)


def test_an_edit_keeps_the_rest_and_drops_a_fact_that_is_no_longer_said():
    pasted = read(write_transcript(BAKERY.chats, "en").replace("in grams", "in ounces")).scenario
    assert intake.is_edit(BAKERY, pasted)
    edited = intake.edited(BAKERY, pasted)
    assert (edited.system, edited.documents, edited.chats[0]) == (BAKERY.system, BAKERY.documents, BAKERY.chats[0])
    assert [fact.label for fact in edited.facts] == ["format rule", "allergy", "oven size"]
