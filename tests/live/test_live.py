import socket

import pytest

from mostrador import InputError
from mostrador.analysis.comparison import Comparison
from mostrador.analysis.facts.diagnosis import diagnose
from mostrador.analysis.facts.following import Facts
from mostrador.base.allowance import Allowance
from mostrador.live import asking
from mostrador.live.endpoint import Endpoint
from mostrador.scenario import Written
from mostrador.scenario.examples import example
from tests.model_server import KEY

BAKERY = Comparison(example("bakery", "en").scenario)


def test_the_exact_request_is_sent_and_the_answer_streams(model_server):
    shown, result = [], BAKERY.replay("remembers")
    answer = asking.ask(Endpoint(model_server.url, "tiny", KEY), result, 20, shown.append)
    ((path, authorization, body),) = model_server.requests
    assert (path, authorization, body["model"], body["max_tokens"]) == (
        "/v1/chat/completions",
        f"Bearer {KEY}",
        "tiny",
        256,
    )
    assert body["messages"] == result.request(20)["messages"]
    assert shown[0] == "I read " and answer.text.startswith(f"I read {len(body['messages'])} messages")
    assert (answer.model, answer.prompt_tokens) == ("tiny", 4321)


@pytest.mark.parametrize(
    ("mode", "key"),
    [("silent", "timeout"), ("key", "key"), ("rate", "rate"), ("context", "context"), ("missing", "not_found"),
     ("crash", "refused"), ("cut", "broken"), ("garbage", "broken")],
)  # fmt: skip
def test_each_failure_has_its_message_and_none_shows_the_key(model_server, mode, key):
    model_server.mode = mode
    endpoint = Endpoint(model_server.url, "tiny", KEY, seconds=0.3 if mode == "silent" else 20)
    with pytest.raises(InputError) as raised:
        asking.ask(endpoint, BAKERY.replay(), 20)
    assert raised.value.key == f"live.{key}"
    assert KEY not in f"{raised.value} {endpoint!r}"


def test_a_server_that_is_down_is_named_without_its_credentials():
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{unlistening.getsockname()[1]}"
        with pytest.raises(InputError, match=f"^{host} cannot be reached"):
            asking.ask(Endpoint(f"http://me:secret@{host}/v1", "tiny"), BAKERY.replay(), 20)


def test_with_nothing_set_there_is_no_endpoint():
    assert Endpoint.configured() is None


def test_an_answer_is_kept_until_its_request_changes(model_server):
    answer = asking.ask(Endpoint(model_server.url, "tiny"), BAKERY.replay("truncates"), 20)
    saved = asking.with_written(BAKERY.scenario, "answers", answer)
    assert (
        asking.saved_answer(saved, Comparison(saved.tuned(strategy="select")).replay("truncates"), 20).text
        == answer.text
    )
    assert asking.without_outdated(Comparison(saved)).answers == saved.answers
    changed = Comparison(saved.but(question="Something else?"))
    assert asking.saved_answer(changed.scenario, changed.replay("truncates"), 20) is None
    assert asking.without_outdated(changed).answers == ()


def test_the_model_writes_the_summary_and_states_are_then_inferred(model_server):
    fold = next(asking.folds(BAKERY.replay("summarizes"), 20))
    written = asking.write_summary(Endpoint(model_server.url, "tiny"), fold)
    assert Facts(BAKERY).followed[0].text in model_server.requests[0][2]["messages"][0]["content"]
    comparison = Comparison(asking.with_written(BAKERY.scenario, "summaries", written))
    assert written.text in comparison.replay("summarizes").request(18)["messages"][1]["content"]
    found = diagnose(Facts(comparison), "summarizes", Facts(BAKERY).followed[0], 18)
    assert (found.state, found.inferred) == ("summarized", True)


def test_a_pasted_summary_is_held_to_the_budget_and_can_lose_a_fact():
    fold = next(asking.folds(BAKERY.replay("summarizes"), 20))
    pasted = Written(digest=fold.digest, text="They discussed flour. " * 200)
    comparison = Comparison(asking.with_written(BAKERY.scenario, "summaries", pasted))
    assert fold.budget - 10 < comparison.record("summarizes", 18).summary_tokens <= fold.budget
    assert diagnose(Facts(comparison), "summarizes", Facts(BAKERY).followed[0], 18).cause == "folded"


def test_caps_hold_for_a_visitor_and_for_the_server_until_the_hour_passes():
    now = [0]
    allowance = Allowance(lambda: now[0])
    assert [allowance.take(who, 3, each=4, in_all=7) for who in "aabc"] == [None, "visitor", None, "server"]
    now[0] = 3600
    assert allowance.take("a", 3, each=4, in_all=7) is None
