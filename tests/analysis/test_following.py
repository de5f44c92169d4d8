import json
from pathlib import Path

import pytest

from mostrador import Fact, Scenario, Settings
from mostrador.analysis.facts.picking import is_unreadable, suggestions
from mostrador.live.asking import from_earlier_versions, saved_answer, without_outdated
from mostrador.readers import read
from mostrador.scenario import editing, scenario_file
from mostrador.scenario.examples import example
from mostrador.views.findings.why import explanation, selected_answer
from mostrador.views.report import Report
from tests.asking_why import find_fixes
from tests.making import chat, small_talk, transcript

TESTS = Path(__file__).parents[1]
CHATS = sorted((TESTS / "language" / "chats").glob("*.txt"))
OSLO_THEN_ROME = Scenario(chats=[chat("I live in Oslo.", "Ok"), chat("I moved to Rome last week.", "Ok", "Hi")])


def statuses(report, fact):
    return [report.facts.status(fact, report.record(product)) for product in report.columns]


def explained(report, product, fact):
    return explanation(report.diagnosis(product, fact), report.settings.window, report.tr)


@pytest.mark.parametrize("file", CHATS, ids=lambda file: file.stem)
def test_a_casual_chats_first_rule_is_cut_by_one_product_and_blurred_by_another(file):
    scenario = read(file.read_bytes()).scenario
    rule = next(each for each in Report.of(scenario).results.counted.statements.all if each.kind == "instruction")
    report = Report.of(scenario.but(facts=[Fact(text=rule.text)]))
    assert statuses(report, report.fact)[:2] == ["gone", "summarized"]


REWORDED = {
    "en": [
        ("Stick to three short bullet points in every reply.", "Use grams for all weights, please.",
         "Don't forget that Marta, who buys the most, can't have peanuts.", "I only have a two-tray oven.",
         "I now use a rented kitchen with an oven for eight trays."),
        ("from now on i want every answer as three bullets", "always give me grams, never cups",
         "my top customer Marta has a peanut allergy", "my oven takes just two trays",
         "i got a new oven, it takes eight trays now"),
        ("Could you always format your answers as three bullet points?", "Weights in grams from here on.",
         "Keep in mind that Marta is allergic to peanuts.", "The oven I have at home holds two trays.",
         "I no longer bake at home: my oven now holds eight trays."),
    ],
    "es": [
        ("Contéstame siempre con tres viñetas cortas.", "Dame siempre los pesos en gramos.",
         "No olvides que Marta no puede comer nueces.", "Solo tengo un horno de dos bandejas.",
         "Ahora uso una cocina alquilada con un horno de ocho bandejas."),
        ("de ahora en adelante todo en tres viñetas porfa", "usa gramos siempre, nada de tazas",
         "mi clienta Marta tiene alergia a las nueces", "en mi horno solo caben dos bandejas",
         "cambié de horno, ahora caben ocho bandejas"),
        ("¿Puedes responder siempre en forma de tres viñetas?", "Las cantidades, siempre en gramos.",
         "Ten en cuenta que Marta es alérgica a las nueces.", "El horno de mi casa es de dos bandejas.",
         "Ya no horneo en casa: mi horno nuevo es de ocho bandejas."),
    ],
}  # fmt: skip


@pytest.mark.parametrize(("language", "way"), [(language, way) for language in REWORDED for way in range(3)])
def test_rewording_an_examples_key_sentences_leaves_its_verdicts(language, way):
    original = example("bakery", language).scenario
    old = [*(fact.text for fact in original.facts), original.facts[-1].replaced_by]
    text = scenario_file.dumps(original)
    for before, after in zip(old, REWORDED[language][way], strict=True):
        ended = after if after[-1] in ".?" else f"{after}."
        text = text.replace(json.dumps(before, ensure_ascii=False)[1:-1], ended)
    reworded = Report.of(read(text).scenario)
    assert [statuses(reworded, fact) for fact in reworded.facts.followed] == [
        statuses(Report.of(original), fact) for fact in original.facts
    ]


def test_with_nothing_sure_nothing_is_followed_and_the_page_says_what_would_be_left_off():
    report = Report.of(Scenario(chats=[chat("What is rain?", "Water.", *small_talk(30))]).tuned(window=1000))
    sent = [piece.turn for piece in report.record().request.pieces()]
    assert report.facts.followed == ()
    story = report.story("own")
    assert story.headline(31) == f"In a 1,000-token window, turns 1 to {min(sent) - 1} would be left off."
    assert story.aside(31) == "This chat would fit whole in a real 128,000-token window."
    lines = [str(report.story(product).line(31)) for product in report.columns]
    assert len(set(lines)) == 3 and lines[0] == f"would send {len(set(sent))} of 31 turns, and nothing of the rest."


def test_nothing_is_picked_in_another_language():
    german = Report.of(Scenario(question="Ich wohne in Köln und habe zwei Kinder. Bitte keine Listen."))
    assert (german.facts.followed, is_unreadable(german.results.counted)) == ((), True)


def test_only_an_example_is_told_as_what_happened():
    ours = Report.of(example("lighthouse", "en").scenario)
    assert "fell off the counter" in ours.story("truncates").headline(ours.step) and not ours.story("own").aside(
        ours.step
    )
    theirs = Report.of(Scenario(chats=[chat("Never use lists.", "Ok.", *small_talk(60))]))
    assert theirs.story("own").headline(61).startswith("In a 2,048-token window, “Never use lists” would fall off at")


def test_instructions_are_followed_before_facts_and_the_last_can_be_dropped():
    scenario = Scenario(question="I am a nurse. Salimos el 14 de marzo. pls dont use bullet points")
    report = Report.of(scenario)
    assert [fact.text for fact in report.facts.followed] == ["pls dont use bullet points", "I am a nurse"]
    assert suggestions(report.results.counted, report.facts.followed, 3) == ["Salimos el 14 de marzo"]
    for fact in report.facts.followed:
        scenario = editing.unfollow(scenario, Report.of(scenario).facts.followed, fact.text)
    assert Report.of(read(scenario_file.dumps(scenario)).scenario).facts.followed == ()


def test_a_later_sentence_that_may_have_changed_a_fact_is_offered_until_the_user_answers():
    said = ["theres 4 of us going", "we land on april 3", "wait no, 5 of us, my mum is coming", "my son is 9"]
    facts = Report.of(Scenario(chats=[chat(*(text for each in said for text in (each, "Ok")))])).facts
    assert [facts.possible_changes(Fact(text=said[0]), turn) for turn in (2, 4)] == [[], [said[2]]]
    assert facts.possible_changes(Fact(text=said[0], replaced_by=""), 4) == []


def test_a_fact_that_the_summary_left_out_is_gone_though_it_shares_a_word_with_it():
    talk = chat(
        "My daughter is allergic to peanuts.", "Ok", "What do I buy my daughter?", "Your daughter may like a kite."
    )
    talk = talk.but(messages=[*talk.messages, *chat(*small_talk(20)).messages])
    for share in range(3, 16):
        report = Report.of(Scenario(chats=[talk], settings=Settings(window=600, reply=100, summary_share=share)))
        quoted = "allergic to peanuts" in report.record("summarizes").summary.text
        assert statuses(report, Fact(text="My daughter is allergic to peanuts"))[1] == (
            "verbatim" if quoted else "gone"
        )


def test_a_sure_correction_holds_until_the_user_says_otherwise():
    report, fact = Report.of(OSLO_THEN_ROME), Fact(text="I live in Oslo")
    assert "A later statement replaces it" in explained(report, "remembers", fact)
    assert statuses(report, fact.but(replaced_by=""))[2] == "remembered"


def test_no_fix_restores_a_replaced_value():
    report = Report.of(OSLO_THEN_ROME)
    kinds = [
        {fix.kind for fix in find_fixes(report.facts, product, Fact(text="I live in Oslo"))}
        for product in report.columns
    ]
    assert kinds == [set(), set(), {"forget"}]


def test_a_denial_does_not_count_as_the_fact_and_a_fact_said_again_holds_again():
    denied = Report.of(Scenario(chats=[chat("Vivo en Lima.", "Ok"), chat("Ya no vivo en Lima.")]))
    assert statuses(denied, Fact(text="Vivo en Lima")) == ["gone", "gone", "stale"]
    back = Report.of(Scenario(chats=[chat("I live in Oslo.", "Ok", "I live in Rome.", "Ok", "I live in Oslo.")]))
    assert [back.facts.replaced_by(Fact(text="I live in Oslo"), turn) for turn in (1, 2, 3)] == [
        "",
        "I live in Rome",
        "",
    ]


def test_an_outranked_memory_blames_the_ranking_and_not_the_cut():
    later = [text for n in range(12) for text in (f"Remember that locker {n} is green.", "Noted. " * 30)]
    report = Report.of(Scenario(chats=[chat("I am a nurse.", "Ok", *later)], settings=Settings(window=400, reply=50)))
    fact = Fact(text="I am a nurse")
    states = report.statuses(fact, "remembers")
    last_sent = max(turn for turn, state in enumerate(states, 1) if state == "remembered")
    found = report.diagnosis("remembers", fact)
    assert (found.cause, found.selected, found.last_brought) == ("outranked", False, last_sent)
    assert f"last sent it at turn {last_sent}" in explained(report, "remembers", fact)
    assert selected_answer(report.diagnosis("truncates", fact), report.tr) == "As history, until room ran out"


def test_a_verdict_follows_an_edited_memory_and_mentions_a_deleted_one():
    fact = Fact(text="I live in Oslo")
    edited, deleted = (
        Report.of(editing.edit_memory(OSLO_THEN_ROME, fact.text, new)) for new in ("I live in Italy", "")
    )
    assert (statuses(edited, fact)[2], statuses(deleted, fact)[2]) == ("remembered", "gone")
    assert "now reads “I live in Italy”" in explained(edited, "remembers", fact)
    assert "You deleted it" in explained(deleted, "remembers", fact)


def test_the_facts_command(cli):
    talk = transcript(["No lists from now on. I live in Oslo. I play the oboe.", "Ok", "I moved to Rome last week."])
    assert [
        tuple(fact[key] for key in ("text", "label", "kind", "turn", "sure", "followed", "replaced_by"))
        for fact in cli("facts", talk)["facts"]
    ] == [
        ("No lists from now on", "No lists", "instruction", 1, True, True, None),
        ("I live in Oslo", "I live in Oslo", "personal", 1, True, True, "I moved to Rome last week"),
        ("I play the oboe", "I play the oboe", "personal", 1, False, False, None),
        ("I moved to Rome last week", "I moved to Rome last week", "personal", 2, True, True, None),
    ]


def test_what_was_saved_by_whole_sentences_still_applies_and_real_answers_are_kept():
    saved = read((TESTS / "sharing" / "frozen" / "v1-sentences.json").read_bytes()).scenario
    report = Report.of(saved)
    memory = " ".join(entry.text for entry in report.results.counted.store.entries)
    assert "Bergen" in memory and not any(word in memory for word in ("Oslo", "bees", "van"))
    assert [statuses(report, fact) for fact in saved.facts] == [
        ["gone", "summarized", "gone"],
        ["gone", "gone", "remembered"],
    ]
    assert without_outdated(report.results) == saved
    assert saved_answer(saved, report.replay("truncates"), 25) == saved.answers[0]
    assert from_earlier_versions(report.results, [*saved.answers, *saved.summaries]) == [
        saved.answers[1],
        saved.summaries[0],
    ]
