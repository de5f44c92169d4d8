import pytest

from mostrador import Memory, Scenario
from mostrador.readers import intake, read, write_transcript
from mostrador.scenario.examples import example
from tests.making import chat

BAKERY = example("bakery", "en").scenario


def test_new_text_keeps_the_settings_and_what_the_user_typed_and_nothing_of_the_example():
    pasted = Scenario(chats=[chat("Hi", "Hello")])
    assert intake.replaced(BAKERY, pasted, opened=BAKERY) == pasted.but(settings=BAKERY.settings)
    typed = {"system": "Mine.", "memories": [Memory(text="Mine too.")]}
    assert intake.replaced(BAKERY.but(**typed), pasted, opened=BAKERY) == pasted.but(settings=BAKERY.settings, **typed)


def test_an_edit_keeps_the_rest_and_drops_a_fact_that_is_no_longer_said():
    pasted = read(write_transcript(BAKERY.chats, "en").replace("in grams", "in ounces")).scenario
    edited = intake.edited(BAKERY, pasted)
    assert (edited.system, edited.documents, edited.chats[0]) == (BAKERY.system, BAKERY.documents, BAKERY.chats[0])
    assert [fact.label for fact in edited.facts] == ["format rule", "allergy", "oven size"]


def test_a_system_line_never_overwrites_the_users_own_prompt_and_is_not_dropped():
    own, typed = Scenario(system="Mine."), read("System: Theirs.\nUser: Hi").scenario
    for result in (intake.edited(own, typed), intake.replaced(own, typed, opened=Scenario())):
        assert (result.system, result.chats[0].opening[0].text) == ("Mine.", "Theirs.")


@pytest.mark.parametrize(
    ("edited", "groups"),
    [("aXc", ["a", "X", "c"]), ("aXYc", ["a", "XY", "c"]), ("XYbc", ["XY", "b", "c"]), ("aX", ["a", "X", ""])],
)
def test_edited_chats_are_traced_to_their_conversations_even_if_split_or_joined(edited, groups):
    current, before = Scenario(chats=list(map(chat, edited))), [(chat(letter),) for letter in "abc"]
    assert intake.regrouped(current, Scenario(), before) == [tuple(map(chat, group)) for group in groups]
