import json

import pytest

from mostrador import Fact, Scenario, replay
from mostrador.analysis.facts.obedience import obedience
from mostrador.analysis.facts.starter import starter
from mostrador.cli import main
from mostrador.scenario import editing, scenario_file
from mostrador.views.findings import rules
from mostrador.views.report import Report
from tests.making import chat

RULE, PROSE, LIST = "Never use lists", "It depends on the flour. " * 60, "Try:\n- Rye\n- Spelt"


def talk(*turns, rule=RULE):
    return Scenario(chats=[chat(f"{rule}.", "Understood.", *(text for turn in turns for text in turn))])


def fine(count):
    return [("And the flour?", PROSE)] * count


def found(scenario):
    report = Report.of(scenario)
    return report, obedience(report.facts, report.fact)


def test_a_request_for_an_exception_is_no_breach_and_neither_is_its_sequel():
    asked = [("Give me a list this time", LIST), ("Add two more", LIST), ("Which is best?", LIST)]
    _, rule = found(talk(*asked, ("You can use lists from now on", LIST), ("Which?", LIST)))
    assert [each.obeyed for each in rule.verdicts.values()] == [True, None, None, False, None, None]


@pytest.mark.parametrize("reminder", ["Why the bullet points again??", "no lists please", "Te dije que sin listas"])
def test_a_reminder_is_noticed_and_lifts_nothing(reminder):
    _, rule = found(talk(("Which?", LIST), (reminder, LIST)))
    assert (rule.reminders, rule.broken) == ([3], [2, 3])


def test_a_rule_of_an_earlier_chat_or_a_later_turn_is_not_broken():
    scenario = Scenario(chats=[chat("Which?", LIST, f"{RULE}.", "Ok."), chat("Which?", LIST)])
    assert list(found(scenario)[1].verdicts) == [2]


@pytest.mark.parametrize(
    ("turns", "conclusion"),
    [
        ([*fine(2), ("Which?", LIST)], "almost surely not to blame"),
        ([*fine(20), ("Which?", LIST)], "Either a window under about 7,700 tokens had dropped the rule, or"),
        ([*fine(20), ("Which?", LIST), ("No lists, I said!", PROSE), ("And?", LIST)], "turn 22, but not turn 24"),
        ([*fine(400), ("Which?", LIST)], "The window is probably to blame"),
    ],
    ids=["near", "either", "after a reminder", "far"],
)
def test_the_explanation_follows_the_distance(turns, conclusion):
    assert conclusion in rules.why(*found(talk(*turns)))[1]


def test_the_window_that_is_offered_drops_the_rule_at_the_very_turn_that_broke_it():
    scenario = talk(*fine(20), ("Which?", LIST))
    shown = replay(scenario.tuned(window=rules.blamed(*found(scenario)).dropping_window))
    assert [RULE in str(shown.request(turn)) for turn in (21, 22)] == [True, False]


def test_the_counter_leads_with_a_break_only_once_it_has_happened():
    story = Report.of(talk(*fine(3), ("Which?", LIST))).story("own")
    assert story.headline(4).startswith("So far, the whole chat fits")
    assert story.headline(5) == "It kept “Never use lists” for 4 answers, and broke it at turn 5."


def test_the_users_mark_stands_for_a_check_and_can_dismiss_one():
    scenario, fact = talk(*fine(3), rule="Never mention flour"), Fact(text="Never mention flour")
    assert not found(scenario)[1].checks
    report, rule = found(scenario.but(facts=[editing.marked(fact, 3, broken=True)]))
    assert "at turn 3" in rules.what_happened(report, rule) and "not to blame" in rules.why(report, rule)[1]
    dismissed = talk(("Which?", LIST)).but(facts=[editing.marked(Fact(text=RULE), 2, broken=False)])
    assert not found(dismissed)[1].broken


def test_the_starter_has_the_rules_and_each_fact_as_it_stands_and_none_that_is_in_doubt():
    said = ["Our hotel budget is 150 a night.", "There are 4 of us.", "make that 200 a night", "wait no, 5 of us"]
    scenario = talk(*((each, "Ok.") for each in said))
    followed = (*Report.of(scenario).facts.followed, Fact(text=said[1]))
    assert starter(Report.of(scenario.but(facts=followed)).facts) == f"{RULE}.\nOur hotel budget is 200 a night."


@pytest.mark.parametrize(
    ("old", "later", "line"),
    [
        ("Our hotel budget is 150 a night", "make that 200", "Our hotel budget is 200 a night."),
        ("There are 4 of us", "wait no, 5 of us", "There are 5 of us."),
        ("I live at 4 Elm Street", "We moved to Leeds 2 weeks ago", "We moved to Leeds 2 weeks ago."),
        ("I live at 4 Elm Street", "We moved to Leeds in 2024", "We moved to Leeds in 2024."),
    ],
)
def test_the_starter_takes_a_number_only_from_a_sentence_about_the_same_thing(old, later, line):
    scenario = talk((old, "Ok."), (later, "Ok.")).but(facts=[Fact(text=old, replaced_by=later)])
    assert starter(Report.of(scenario).facts) == line


def test_the_check_command(tmp_path, capsys):
    (file := tmp_path / "a.json").write_text(scenario_file.dumps(talk(("Which?", LIST), ("Lists again?", "Rye."))))
    assert main(["check", str(file)]) == 1
    assert json.loads(capsys.readouterr().out) == {
        "rules": [
            {
                "text": RULE,
                "check": "no list of two or more items",
                "answers": [{"turn": turn, "obeyed": turn != 2} for turn in (1, 2, 3)],
                "first_broken": 2,
                "reminders": [3],
            }
        ],
        "starter": f"{RULE}.",
    }
    assert main(["check", str(file), "--fact", "Which?"]) == 0
    assert json.loads(capsys.readouterr().out)["rules"][0]["check"] is None
    assert main(["check", str(file), "--fact", "never said"]) == 2


def test_a_short_complaint_reminds_of_a_fact_that_no_check_fits_and_the_starter_says_nothing_twice():
    fact = Fact(text="My son is allergic to sesame")
    said = chat(f"{fact.text}.", "Noted.", "A snack?", "Hummus.", "I told you, allergic!")
    assert obedience(Report.of(Scenario(chats=[said], facts=[fact])).facts, fact).reminders == [3]
    twice = Scenario(chats=[chat(f"{RULE}.", "Ok.", f"{RULE} here.")], facts=[{"text": RULE}, {"text": f"{RULE} here"}])
    assert starter(Report.of(twice).facts) == f"{RULE} here."
