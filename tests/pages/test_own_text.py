import json

import pytest

from mostrador import Scenario
from tests.making import chat, small_talk, transcript
from tests.pages.test_pages import field, opened, paste, run, session, shown

BROKEN = '{"messages": [{"role": "user",'
EXPORT = [
    {"name": name, "chat_messages": [{"sender": "human", "text": text}]}
    for name, text in (("Home", "I live in Oslo."), ("Mi cumpleaños", "Hello"), ("Third", "Bye"))
]


def click(app, key, **held):
    app.button(key=key).click()
    return run(app, **held)


def write(app, tab, box, text):
    run(app, **{"editor": tab})
    field(app, f"{box}").set_value(text)
    return run(app, **{"editor": tab})


def said(app):
    return [message.text for each in session(app).scenario.chats for message in each.messages]


def test_a_refused_paste_stays_through_a_change_of_setting_and_undo_gives_the_last_good_text():
    app = paste(paste(opened(), "User: Good"), BROKEN)
    run(field(app, "memory").set_value(False).root)
    assert "line 1" in shown(app) and "Read as" not in shown(app)
    assert (said(app), field(app, "conversation").value) == (["Good"], BROKEN)
    click(click(app, "undo"), "undo")
    assert (said(app), field(app, "conversation").value) == (["Good"], "") and "line 1" not in shown(app)
    assert field(click(app, "redo"), "conversation").value == BROKEN


def test_undo_outlives_a_second_clear_and_a_change_of_setting():
    app, edit = paste(opened(), "User: Mine"), {"editor": "Edit"}
    click(click(run(app, **edit), "clear", **edit), "clear", **edit)
    run(field(app, "memory").set_value(False).root)
    assert said(click(click(app, "undo"), "undo")) == ["Mine"]


def test_a_fix_can_be_undone_after_a_new_fact():
    app = paste(opened(), transcript(["Never use lists. I live in Oslo.", "Fine.", *small_talk(39)]))
    before = said(app)
    click(run(app.switch_page("../../pages/why.py")), "apply-best")
    run(field(app, "fact").set_value(1).root)
    run(field(app, "fact-label").set_value("city").root)
    assert said(app) != before
    while said(app) != before:
        click(app, "undo")
    assert session(app).scenario.facts == ()


def test_a_first_paste_hears_of_no_previous_chat_and_a_second_of_what_left_with_it():
    app = write(opened(), "System", "system", "Be a pelican.")
    paste(run(app, **{"editor": "Chat"}), "User: Hi there")
    assert "previous chat" not in shown(app) + shown(paste(opened(), BROKEN))
    assert "previous chat: the system prompt." in shown(paste(paste(opened(), "System: Hm.\nUser: Hi"), "User: Bye"))
    assert "you wrote in them: the system prompt." in shown(app) and session(app).scenario.system == "Be a pelican."


def test_a_paste_is_a_new_chat_however_much_it_shares_and_an_edit_is_not_however_little():
    app = opened(example="bakery")
    write(app, "Edit", "transcript", "User: Hi there")
    assert session(app).scenario.documents and "Read as" not in shown(run(app, **{"editor": "Chat"}))
    paste(app, "User: Hi there")
    assert session(app).scenario.but(settings=Scenario().settings) == Scenario(chats=[chat("Hi there")])


def test_the_box_empties_once_its_paste_is_counted():
    app = paste(opened(), "System: Old.\nUser: Hi")
    assert field(app, "conversation").value == ""
    assert field(run(app, editor="Edit"), "transcript").value == "User: Hi"


def test_read_as_holds_for_one_paste_and_goes_when_it_stops_being_true():
    app = paste(opened(), "Rivers carve.\n\nLakes fill.")
    run(field(app, "plain").set_value("document").root)
    assert len(said(paste(app, "Rivers carve.\n\nLakes fill.\n\nSeas."))) == 1 and not session(app).scenario.documents
    write(app, "Edit", "transcript", "User: Rivers.\n\nLakes.\n\nUser: More")
    assert len(said(app)) == 2 and "Read as" not in shown(run(app, **{"editor": "Chat"}))


def test_a_bad_date_keeps_all_that_was_typed_and_names_its_line():
    typed = "I like tea.\n2026-13-45 I live in Lima."
    app = write(opened(), "Memory", "memories", typed)
    assert field(app, "memories").value == typed and "Line 2 starts with 2026-13-45" in shown(app)
    write(app, "Memory", "memories", typed.replace("13-45", "03-02"))
    assert len(session(app).scenario.memories) == 2 and "Line 2" not in shown(app)


def test_an_export_picks_nothing_for_the_user_and_keeps_their_corrections():
    app = opened()
    run(field(app, "upload").set_value(("a.json", json.dumps(EXPORT).encode(), "application/json")).root)
    run(field(app, "search").set_value("CUMPLEANOS").root)
    assert said(app) == [] and [box.label for box in app.checkbox] == ["Mi cumpleaños · 1 turn"]
    run(field(app, "pick-2").check().root)
    assert said(app) == ["Hello"] and "Claude export, 1 turn" in shown(app)
    run(write(app, "Edit", "transcript", "User: Howdy"), **{"editor": "Chat"})
    assert "lower bound" in shown(app)
    run(field(app, "pick-1").check().root)
    assert said(app) == ["Howdy", "I live in Oslo."]


def with_instructions(*instructions):
    """A file with a conversation for each of these system prompts."""
    system = ([{"role": "system", "content": text}] for text in instructions)
    lines = ({"messages": [*each, {"role": "user", "content": f"Chat {n}"}]} for n, each in enumerate(system, 1))
    return paste(opened(), "\n".join(map(json.dumps, lines)))


def tick(app, *numbers):
    for number in numbers:
        box = field(run(app, editor="Chat"), f"pick-{number}")
        run(box.set_value(not box.value).root)
    return [message["content"] for message in session(app).report.replay().request()["messages"]] if said(app) else []


def test_a_correction_is_still_there_when_its_chat_is_ticked_again():
    app = with_instructions("Be brief.", "Be kind.")
    tick(app, 1)
    write(app, "Edit", "transcript", "User: Corrected")
    assert tick(app, 1) == [] and tick(app, 1) == ["Be brief.", "Corrected"]
    assert tick(app, 2, 1) == ["Be kind.", "Chat 2"] and tick(app, 1) == ["Be brief.", "Corrected"]


@pytest.mark.parametrize("other", ["Be brief.", "Be kind."])
@pytest.mark.parametrize(
    ("tab", "box", "typed", "sent"),
    [
        ("Edit", "transcript", "User: Corrected", ["Be brief.", "Corrected"]),
        ("System", "system", "Be very brief.", ["Be very brief.", "Chat 1"]),
        ("System", "system", "", ["Chat 1"]),
    ],
)
def test_ticking_and_unticking_another_chat_leaves_the_first_as_it_was(other, tab, box, typed, sent):
    app = with_instructions("Be brief.", other)
    tick(app, 1)
    write(app, tab, box, typed)
    assert tick(app, 2, 2) == sent


@pytest.mark.parametrize("page", ["counter", "products", "why", "cost"])
def test_until_a_conversation_is_picked_no_page_shows_the_last_chat(page):
    app = run(with_instructions("Be brief.", "Be kind.").switch_page(f"../../pages/{page}.py"))
    assert not [name for name in app.session_state["fields"].on_page if name in ("picture", "slider", "products")]
    assert ("Nothing is lost in 2" if page == "products" else "Your file is open") in shown(app)
    assert session(click(app, "undo")).is_example


def test_a_system_prompt_alone_is_counted_and_the_page_asks_for_a_question():
    app = click(run(opened(), editor="Edit"), "clear", editor="Edit")
    app = write(app, "System", "system", "Be a pelican.")
    assert "Your system prompt is 5 tokens" in shown(app)
    field(app, "question").set_value("Who are you?")
    assert session(run(app, editor="System")).report.results.turn_count == 1


def test_three_products_open_on_the_replies_written_for_our_story_and_invent_none_for_a_paste():
    assert shown(opened("products")).count("Its reply, written for this story") == 3
    app = run(paste(opened(), "User: Hi").switch_page("../../pages/products.py"))
    assert "What it adds" in shown(app) and "Its reply" not in shown(app)
