"""Published vectors and rules. Here each message costs ten tokens, and a request three more."""

import pytest

from mostrador import Fact, Message, Scenario, Settings, replay
from mostrador.analysis.facts.following import Facts
from mostrador.analysis.results import Results
from mostrador.scenario import Written
from mostrador.scenario.examples import example
from mostrador.strategies.frameworks.ollama import clipped_length
from tests.asking_why import diagnose
from tests.making import chat, small_talk

NAMES = [f"{role}{turn}" for turn in range(1, 7) for role in "ua"][:-1]


def kept(strategy, *, content=6, turn=None, window=2048, **options):
    def padded(name):
        return name + " x" * (content - len(name))

    scenario = Scenario(
        system=padded("S"),
        chats=[chat(*map(padded, NAMES))],
        settings=Settings(strategy=strategy, window=window, reply=10, options=options),
    )
    result = replay(scenario)
    record = result.at(turn)
    names = [p.message.text.split()[0] if p.source != "summary" else "Σ" for p in list(record.request.pieces())]
    return " ".join(names), record.faults


@pytest.mark.parametrize(
    ("options", "expected", "faults"),
    [
        ({"limit": 53}, "u4 a4 u5 a5 u6", ["lost_system"]),
        ({"limit": 56, "include_system": 1}, "S a4 u5 a5 u6", []),
        ({"limit": 56, "include_system": 1, "start_on_human": 1}, "S u5 a5 u6", []),
        ({"limit": 5, "include_system": 1}, "S", ["lost_question"]),
    ],
)
def test_langchain_trim(options, expected, faults):
    assert kept("langchain-trim", **options) == (expected, faults)


@pytest.mark.parametrize(
    ("keep", "expected"), [({"keep_messages": 4}, "a4 u5 a5 u6"), ({"keep_tokens": 38}, "u5 a5 u6")]
)
def test_langchain_summary(keep, expected):
    assert kept("langchain-summary", limit=103, **keep) == (f"S Σ {expected}", [])


def test_langchain_summary_never_sees_62_of_81_messages_and_the_verdict_says_so():
    texts = ["Never use lists." + " x" * 192, *(["y" + " x" * 195] * 100)]
    settings = Settings(
        strategy="langchain-summary", window=30_000, options={"limit": 20_003, "summarizer_input": 4003}
    )
    results = Results(Scenario(chats=[chat(*texts)], settings=settings))
    packed = results.replay().at(None).packed
    assert (packed.spans, packed.quirks.unseen) == (((81, 101),), ((0, 62),))
    assert diagnose(Facts(results), "own", Fact(text="Never use lists")).cause == "unseen"


@pytest.mark.parametrize(
    ("flush", "firsts"),
    [({"flush": 10}, ["u1", "u2", "u3"]), ({"flush": 30}, ["u2", "u2", "u4"]), ({}, ["u4", "u4", "u4"])],
)
def test_llamaindex(flush, firsts):
    assert [kept("llamaindex", content=10, turn=turn, limit=100, **flush)[0][:2] for turn in (4, 5, 6)] == firsts


def test_ollama_keeps_the_system_prompt_and_reserves_nothing_for_the_reply():
    assert kept("ollama", window=55) == ("S a4 u5 a5 u6", ["no_reply_room"])


def test_ollama_keeps_a_system_message_from_the_middle():
    messages = chat(*small_talk(9)).messages
    talk = chat().but(messages=[*messages[:2], Message(role="system", text="Aside"), *messages[2:]])
    assert (
        replay(Scenario(chats=[talk], settings=Settings(strategy="ollama", window=100))).request()["messages"][0][
            "content"
        ]
        == "Aside"
    )


def test_ollama_halves_a_prompt_that_is_still_too_long():
    assert (clipped_length(4096), clipped_length(32_768, 5)) == (2050, 16_387)
    result = replay(
        Scenario(system="Be kind.", question="word " * 5000 + "end", settings=Settings(strategy="ollama", window=4096))
    )
    assert result.at().prompt_tokens == 2050
    assert result.request()["messages"][0]["content"].endswith("word end")
    assert result.at().faults == ["lost_system", "lost_question", "clipped"]


def test_letta_fires_above_80_percent_and_cuts_to_an_assistant_message_until_under_70():
    assert kept("letta", window=153)[0] == "S " + " ".join(NAMES)  # 123 tokens leave the 30 that it reserves.
    assert kept("letta", window=152)[0] == "S Σ a2 u3 a3 u4 a4 u5 a5 u6"  # 40% of 11 messages is u3; back to a2.
    assert kept("letta", window=130)[0] == "S Σ a2 u3 a3 u4 a4 u5 a5 u6"  # The system prompt is no part of the 70%.


def test_letta_summarizes_everything_where_no_cut_will_do():
    scenario = Scenario(chats=[chat("word " * 500, "Fine.", "word " * 400)])
    record = replay(scenario.tuned(strategy="letta", window=1000)).at()
    assert [piece.source for piece in record.request.pieces()] == ["summary"] and "lost_question" in record.faults


def test_letta_reserves_at_most_16384_tokens_of_a_large_window():
    scenario = Scenario(chats=[chat("word " * 45_000, "Fine.", "word " * 45_000, "Fine.", "And?")])
    size = replay(scenario.tuned(window=200_000)).at().prompt_tokens
    folded = [
        bool(replay(scenario.tuned(strategy="letta", window=size + free)).at().summary) for free in (16_384, 16_383)
    ]
    assert folded == [False, True]


def test_an_option_is_its_frameworks_own_unless_it_names_none():
    limited = kept("ollama", window=2048, limit=90)
    assert kept("ollama", window=2048, **{"ollama.limit": 90}) == limited
    assert kept("ollama", window=2048, **{"letta.limit": 90}) == kept("ollama", window=2048) != limited


def test_letta_summarizes_in_300_words():
    scenario = Scenario(chats=[chat(*small_talk(300))], settings=Settings(strategy="letta", window=8000))
    last_fold = replay(scenario).at().summary
    result = replay(scenario.but(summaries=[Written(digest=last_fold.digest, text="It is so very much. " * 64)]))
    assert 250 < len(result.at().packed.summary.text.split()) <= 300


def test_middle_out_keeps_both_ends():
    assert kept("middle-out", window=83) == ("S u1 a1 a4 u5 a5 u6", [])


def test_an_orphaned_result_is_named():
    scenario = example("agent", "en").scenario.tuned(strategy="langchain-trim", reply=0)
    faults = {
        fault
        for window in range(600, 660, 3)
        for r in [replay(scenario.tuned(window=window))]
        for fault in r.at().faults
    }
    assert "orphan" in faults
