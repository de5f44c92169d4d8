from itertools import count
from threading import Thread

import pytest

from mostrador import Scenario, Settings, replay
from mostrador.analysis.results import Results
from mostrador.base.interruption import checking, checkpoint
from mostrador.scenario import OBSERVED, LoggedRequest, Observed
from mostrador.views.picture.frames import packed_frames
from mostrador.views.report import Report
from tests.making import STATEMENTS, chat, small_talk

LONG = Scenario(
    chats=[chat(STATEMENTS[1], "Ok", *small_talk(60))], settings=Settings(strategy="summarize", memory=True, window=600)
)


class VisitorLeft(BaseException):
    pass


def leave():
    raise VisitorLeft


@pytest.fixture
def clock(monkeypatch):
    """It moves by 10 ms each time it is read."""
    ticks = count()
    monkeypatch.setattr("mostrador.base.interruption.monotonic", lambda: next(ticks) / 100)
    return ticks


def test_a_replay_checks_at_most_five_times_a_second(clock):
    checks = []
    with checking(lambda: checks.append(1)):
        replay(LONG)
    assert 2 <= len(checks) <= next(clock) / 20


def test_an_interrupted_replay_can_be_asked_for_again(clock):
    results = Results(LONG)
    with pytest.raises(VisitorLeft), checking(leave):
        results.replay()
    assert results.replay().to_json() == replay(LONG).to_json()
    assert results.replay().request() == replay(LONG).request()


def test_one_visitors_check_does_not_stop_anothers_work(clock):
    finished = []
    with checking(leave):
        checkpoint()
        other = Thread(target=lambda: finished.append(replay(LONG)))
        other.start()
        other.join()
    assert finished


@pytest.mark.parametrize("work", ["counting", "a log", "the bill", "the frames"])
def test_each_long_stage_stops_although_the_one_before_it_is_done(clock, work):
    requests = [LoggedRequest(end=end) for end in range(1, 120, 2)]
    report = Report.of(LONG.but(observed=Observed(requests=requests)))
    packed_frames(report, ["truncates"])
    stage = {
        "counting": lambda: Results(LONG),
        "a log": lambda: report.replay(OBSERVED),
        "the bill": lambda: report.results.charges("truncates"),
        "the frames": lambda: packed_frames(report, ["truncates"]),
    }[work]
    with pytest.raises(VisitorLeft), checking(leave):
        stage()
