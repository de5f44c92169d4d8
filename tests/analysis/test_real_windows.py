import pytest

from mostrador import Scenario, Settings, replay
from mostrador.analysis.facts.real_windows import real_windows
from mostrador.views.report import Report
from tests.making import chat

RULE = "Never use lists."


def talk(turns):
    return Scenario(chats=[chat(RULE, "Fine.", *["word " * 50, "word " * 150] * (turns - 1))])


def first_turn_without_it(scenario, window):
    result = replay(scenario.but(settings=Settings(window=window)))
    return next(r.turn.number for r in result.records if RULE not in str(result.request(r.turn.number)))


def test_each_window_loses_the_fact_when_a_replay_does_and_a_projection_comes_true():
    found = real_windows(Report.of(talk(30)).facts.tracked(RULE), Settings(), Report.of(talk(30)).replay().at(30))
    assert [rung.projected for rung in found.rungs] == [False, False, True, True, True, True, True]
    for rung in found.rungs[:4]:
        expected = first_turn_without_it(talk(200), rung.window)
        assert rung.lost_at == pytest.approx(expected, rel=0.06 if rung.projected else 0)
    assert found.judged.window == 128_000


def test_no_window_matters_for_a_fact_of_another_chat():
    scenario = Scenario(chats=[chat(RULE, "Fine."), chat("Hello")])
    assert real_windows(Report.of(scenario).facts.tracked(RULE), Settings(), Report.of(scenario).replay().at(2)) is None
