import datetime
from dataclasses import replace

import pytest
import tiktoken
from hypothesis import given

from mostrador import Document, Fact, Scenario, Settings, replay
from mostrador.analysis.facts.dilution import passage_or_whole
from mostrador.analysis.facts.fixes import turns_left
from mostrador.analysis.facts.following import Facts
from mostrador.analysis.results import Results
from mostrador.base.translation import Translator
from mostrador.engine.products import THREE
from mostrador.language.matching import matches, nearest
from mostrador.scenario import View
from mostrador.scenario.editing import continued
from mostrador.scenario.examples import NAMES, example
from mostrador.strategies import STRATEGIES
from mostrador.views.findings.counter import reply_note
from mostrador.views.findings.why import explanation, lost_words
from mostrador.views.report import Report
from tests.asking_why import diagnose, find_fixes
from tests.making import STATEMENTS, chat, random_scenario, seeds, small_talk

SAID = {
    "en": {
        "rule": 'Reply in exactly 2 short paragraphs, and finish with "Over".',
        "recent": "Always give distances in kilometers.",
        "earlier": "My daughter is allergic to sesame.",
        "old": "My hiking boots are size 41.",
        "new": "Those hiking boots turned out to be a 43.",
        "passage": "The mountain hut serves dinner at seven.",
        "question": "When does the hut serve dinner?",
    },
    "es": {
        "rule": "Contesta en exactamente 2 párrafos cortos, y termina con «Cambio».",
        "recent": "Dame siempre las distancias en kilómetros.",
        "earlier": "Mi hija es alérgica al sésamo.",
        "old": "Mis botas de montaña son talla 41.",
        "new": "Esas botas de montaña resultaron ser un 43.",
        "passage": "El refugio sirve la cena a las siete.",
        "question": "¿Cuándo sirven la cena en el refugio?",
    },
}
# Stored, selected, fit and state, for the products that truncate, summarize and remember.
CUT, ABSENT = (False, True, False, "gone"), (False, False, False, "gone")
KEPT, REMEMBERED = (False, True, True, "verbatim"), (True, True, True, "remembered")
EXPECTED = {
    "rule": [CUT, (False, True, True, "summarized"), CUT],
    "recent": [KEPT, KEPT, KEPT],
    "earlier": [ABSENT, ABSENT, REMEMBERED],
    "old": [ABSENT, ABSENT, REMEMBERED],
    "passage": [ABSENT, ABSENT, (True, True, True, "retrieved")],
}


def afresh(language):
    said = SAID[language]
    chats = [
        chat(said["earlier"], "Ok.", said["old"], "Ok.", date=datetime.date(2026, 1, 1)),
        chat(said["rule"], "Ok.", said["new"], "Ok.", *small_talk(30, language), said["recent"], "Ok."),
    ]
    scenario = Scenario(
        chats=chats,
        question=said["question"],
        documents=[Document(text=said["passage"])],
        facts=[Fact(text=said["rule"]), Fact(text=said["old"], replaced_by=said["new"])],
        settings=Settings(window=1200),
    )
    return Results(scenario), said


def opening(language):
    scenario = example("bakery", language).scenario
    said = dict(zip(("rule", "recent", "earlier", "old"), (fact.text for fact in scenario.facts), strict=True))
    passage = scenario.documents[0].text.split(". ")[1]
    return Results(scenario), said | {"passage": passage, "new": scenario.facts[3].replaced_by}


def fact_for(results, text):
    return next((fact for fact in Facts(results).followed if fact.text == text), Fact(text=text))


@pytest.mark.parametrize("language", SAID)
@pytest.mark.parametrize("make", [afresh, opening])
def test_the_verdicts_for_five_kinds_of_fact(make, language):
    results, said = make(language)
    for kind, expected in EXPECTED.items():
        found = [diagnose(Facts(results), product, fact_for(results, said[kind])) for product in THREE]
        if kind == "recent":  # A preference is an instruction and a fact alike, so memory may or may not hold it.
            found[2] = replace(found[2], stored=False)
        assert [(d.stored, d.selected, d.fit, d.state) for d in found] == expected, kind
        assert [(d.replaced_by.rstrip("."), d.stale) for d in found] == [
            (said["new"][:-1] * (kind == "old"), kind == "old" and p == "remembers") for p in THREE
        ]
        assert all(explanation(d, 1200, Translator(language)).endswith(".") for d in found)


def test_lost_at_is_the_first_turn_without_the_fact():
    results, said = afresh("en")
    result = results.replay("truncates")
    first = next(
        turn for turn in range(3, 37) if said["rule"] not in [m["content"] for m in result.request(turn)["messages"]]
    )
    lost = [
        diagnose(Facts(results), "truncates", Fact(text=said[kind])).lost_at
        for kind in ("rule", "recent", "passage", "earlier")
    ]
    assert lost == [first, None, None, 3]


def test_deleting_the_stale_memory_is_offered_for_the_old_fact_and_for_its_correction():
    results, said = opening("en")
    for kind in ("old", "new"):
        fact = fact_for(results, said[kind])
        best = find_fixes(Facts(results), "remembers", fact, 20)[0]
        assert (best.kind, best.value) == ("forget", said["old"][:-1])
        assert said["old"][:-1] not in str(Results(best.scenario).replay("remembers").request())


def test_an_outranked_memory_has_its_rank_and_what_beat_it():
    said = chat(*(text for n in range(9) for text in (f"I own boat {n}.", "Ok")))
    results = Results(Scenario(chats=[said, chat("Hello")], settings=Settings(window=260, reply=0)))
    found = diagnose(Facts(results), "remembers", Fact(text="I own boat 3"))
    assert (found.stored, found.selected, found.rank) == (
        True,
        False,
        ("memories", 6, 9, ("I own boat 8", "I own boat 7")),
    )


def test_select_passes_a_fact_over_and_so_does_not_select_it():
    results, said = afresh("en")
    found = diagnose(Facts(Results(results.scenario.tuned(strategy="select"))), "own", Fact(text=said["rule"]))
    assert (found.selected, found.cause, found.rank.among) == (False, "passed_over", "turns")


def holds(result, turn, text, layers=("system", "history", "question")):
    record = result.at(turn)
    return record.sent and any(
        text[:-1] in p.message.text or text[0].lower() + text[1:-1] in p.message.text
        for p in list(record.request.pieces())
        if p.layer in layers
    )


@pytest.mark.parametrize("strategy", STRATEGIES)
@given(seeds)
def test_verbatim_holds_exactly_when_the_request_has_the_fact(strategy, seed):
    results, text = Results(random_scenario(seed, strategy=strategy)), STATEMENTS[seed % 4]
    result = results.replay()
    for record in result.records:
        assert (Facts(results).tracked(text).state(record) == "verbatim") == holds(result, record.turn.number, text)


def test_every_offered_fix_works_and_truncate_needs_every_token_of_its_window():
    offered = set()
    roomy = Scenario(chats=[chat(STATEMENTS[1], "Ok", *small_talk(40))], settings=Settings(memory=True))
    for seed in range(202):
        scenario, fact = random_scenario(seed) if seed < 201 else roomy, Fact(text=STATEMENTS[seed % 4])
        results, turn = Results(scenario), max(scenario.turn_count - seed % 2, 1)
        for fix in find_fixes(Facts(results), "own", fact, turn):
            offered.add(fix.kind)
            layers = ("memory",) if fix.kind == "remember" else ("system", "history", "question")
            assert holds(replay(fix.scenario), turn, fact.text, layers), (seed, fix.kind)
            if fix.kind == "window" and scenario.settings.strategy == "truncate":
                assert not holds(replay(scenario.tuned(window=fix.value - 1)), turn, fact.text)
    assert offered == {"window", "repeat", "pin", "remember", "new_chat"}


def test_a_fact_that_is_on_the_counter_can_be_repeated_unless_the_question_has_it_or_it_was_replaced():
    facts = Facts(Results(Scenario(system="Be kind.", chats=[chat("I own a boat.", "Ok", "Where to?")])))

    def fixes(fact, turn):
        return find_fixes(facts, "own", fact, turn)

    (fix,) = fixes(Fact(text="I own a boat."), 2)
    assert fix.kind == "repeat"
    assert replay(fix.scenario).request(2)["messages"][-1]["content"] == "I own a boat.\n\nWhere to?"
    assert fixes(Fact(text="I own a boat."), 1) == fixes(Fact(text="Be kind."), 2) == []
    assert fixes(Fact(text="I own a boat.", replaced_by="Where to?"), 2) == []


@pytest.mark.parametrize(
    ("fact", "later"), [("Hi", "Is this high?"), ("I pay 500.", "I pay 5000."), ("It is 3", "It is 3.5")]
)
def test_a_fact_is_not_found_inside_a_longer_word_or_number(fact, later):
    results = Results(Scenario(chats=[chat(fact, "Ok"), chat(later)]))
    assert Facts(results).tracked(fact).states(results.replay()) == ["verbatim", "gone"]


def test_turns_left_foretells_a_steady_chat():
    results = Results(Scenario(chats=[chat(*small_talk(60))]))
    fact = "What is known about glacier 3?"
    lost_at = diagnose(Facts(results), "own", Fact(text=fact)).lost_at
    assert turns_left(results.replay(), Facts(results).tracked(fact), results.replay().at(10)) == lost_at - 11
    assert continued(results.scenario, 10, []).turn_count == 10


def test_typing_finds_sentences_whatever_the_case_and_accents_or_else_the_nearest():
    results, said = afresh("es")
    assert matches(results.scenario, "ALERGICA al") == [said["earlier"]]
    assert matches(results.scenario, "alerjica al sesamo") == []
    assert nearest(results.scenario, "alerjica al sesamo")[0] == said["earlier"]


def test_the_words_that_a_summary_lost_are_marked():
    assert [word for word, lost in lost_words("Use exactly 3 bullets", "use several bullet") if lost] == [
        "exactly",
        "3",
    ]


def test_a_fact_is_a_larger_share_of_its_passage_than_of_its_document():
    scenario = example("long-document", "en").scenario
    alone, buried = (
        passage_or_whole(replay(scenario), scenario.facts[0].text, replay(scenario).at(2), whole=whole)
        for whole in (False, True)
    )
    assert alone.tokens == buried.tokens == len(tiktoken.get_encoding("o200k_base").encode(scenario.facts[0].text))
    assert alone.share > 0.15 > 0.01 > buried.share
    assert 0.45 < buried.position < 0.55


@pytest.mark.parametrize("language", SAID)
def test_each_example_shows_what_it_is_for(language):
    reports = {name: Report.of(example(name, language).scenario, View()) for name in NAMES}
    assert sum(map(bool, reports["bakery"].record().layers)) == 6

    def states(scenario):
        results = Results(scenario)
        return {Facts(results).tracked(fact.text).state(results.replay().at(None)) for fact in scenario.facts}

    new_chat = example("new-chat", language)
    assert [states(new_chat.scenario.tuned(**preset)) for preset in new_chat.presets.values()] == [
        {"gone"},
        {"remembered"},
    ]
    assert "cut short" in reply_note(reports["no-room"])
    for name, layer in (("long-document", "retrieval"), ("big-system", "system"), ("agent", "tools")):
        assert getattr(reports[name].record().layers, layer) > reports[name].settings.window / 2
    assert states(reports["big-system"].scenario) == states(reports["agent"].scenario) == {"gone"}


@pytest.mark.parametrize("strategy", ["truncate", "select"])
def test_a_verdict_reads_the_record_and_never_searches_or_replays(monkeypatch, strategy):
    boats = chat(*(text for n in range(30) for text in (f"I own boat {n}.", f"Boat {n} floats.")), "Hello")
    settings = Settings(strategy=strategy, memory=True, window=260, reply=0)
    facts = Facts(Results(Scenario(chats=[boats, boats.but(messages=boats.messages[20:])], settings=settings)))
    facts.results.replay()
    monkeypatch.setattr("mostrador.language.bm25.Index.scores", lambda *_: pytest.fail("it searched"))
    monkeypatch.setattr("mostrador.engine.replay._replay_chat", lambda *_: pytest.fail("it replayed"))
    texts = [text for n in range(30) for text in (f"I own boat {n}", f"Boat {n} floats")]
    among = {diagnose(facts, "own", Fact(text=text)).rank for text in texts} - {None}
    assert {rank.among for rank in among} == ({"memories", "turns"} if strategy == "select" else {"memories"})
