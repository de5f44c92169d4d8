import logging
import socket
import subprocess
import sys
import threading

import pytest

from mostrador.analysis.facts.following import Facts
from mostrador.analysis.results import Results
from mostrador.base.allowance import Allowance
from mostrador.live import asking
from mostrador.live.endpoint import Endpoint
from mostrador.scenario import Written
from mostrador.scenario.examples import example
from tests.asking_why import diagnose
from tests.model_server import KEY, ModelServer, eventually

BAKERY = Results(example("bakery", "en").scenario)
REMEMBERS = BAKERY.replay("remembers")
SYSTEM = [message["content"] for message in REMEMBERS.request(20)["messages"] if message["role"] == "system"]


def asked(url, key=KEY, replay=REMEMBERS, **options):
    job = asking.ask(Endpoint(url, "tiny", key, **options), replay, 20)
    job.wait()
    return job


def test_the_request_is_sent_with_one_leading_system_message_and_is_the_one_shown(model_server):
    job = asked(model_server.url)
    ((path, authorization, body),) = model_server.requests
    assert (path, authorization) == ("/v1/chat/completions", f"Bearer {KEY}")
    assert [body[name] for name in ("model", "max_tokens", "temperature", "seed")] == ["tiny", 256, 0, 1]
    assert len(SYSTEM) > 1 and body["messages"][0] == {"role": "system", "content": "\n\n".join(SYSTEM)}
    assert body["messages"][1:] == [each for each in REMEMBERS.request(20)["messages"] if each["role"] != "system"]
    assert job.completion.sent == body
    assert (job.written[0].model, job.written[0].prompt_tokens) == ("tiny", 4321)


def test_our_count_is_of_what_is_sent():
    truncates = BAKERY.replay("truncates")
    assert asking.sent_tokens(truncates, 20) == truncates.at(20).prompt_tokens
    assert 0 < REMEMBERS.at(20).prompt_tokens - asking.sent_tokens(REMEMBERS, 20) < 5 * len(SYSTEM)


@pytest.mark.parametrize("mode", ["qwen", "mistral", "whole", "reasoning"])
def test_servers_with_ways_of_their_own_give_the_same_answer(model_server, mode):
    (expected,) = asked(model_server.url, key="").written
    model_server.mode = mode
    assert asked(model_server.url).written == [expected]


def test_a_server_that_keeps_only_the_last_system_message_loses_nothing(model_server):
    model_server.mode = "gemini"
    (answer,) = asked(model_server.url).written
    assert all(text.strip() in answer.text for text in SYSTEM)


def test_azure_gets_its_version_and_key_and_a_refused_parameter_is_not_sent_again(model_server):
    model_server.mode = "azure"
    url = f"{model_server.url}/chat/completions?api-version=2025-04-01"
    assert asked(url).written and (job := asked(url)).written
    assert ["temperature" in body for _, _, body in model_server.requests] == [True, False, False]
    assert job.completion.sent == model_server.requests[-1][2] and job.completion.sent["seed"] == 1
    assert model_server.headers[-1]["api-key"] == KEY


def test_unicode_line_separators_do_not_end_an_event(model_server):
    model_server.mode = "separators"
    assert asked(model_server.url).written[0].text == "I read one\u2028two\u0085three"


@pytest.mark.parametrize(
    ("mode", "key"),
    [("silent", "timeout"), ("key", "key"), ("rate", "rate"), ("context", "context"), ("missing", "not_found"),
     ("crash", "refused"), ("cut", "broken"), ("garbage", "broken"), ("quota", "quota"), ("refusal", "declined"),
     ("filter", "filtered"), ("filtered_prompt", "filtered"), ("rate_midway", "rate"),
     ("crash_midway", "failed_midway")],
)  # fmt: skip
def test_each_failure_has_its_message_and_none_shows_the_key(model_server, mode, key, caplog):
    caplog.set_level(logging.DEBUG)
    model_server.mode = mode
    job = asked(model_server.url, seconds=0.5 if mode == "silent" else 20)
    assert job.error.key == f"live.{key}" and not job.written and len(model_server.requests) <= 1
    assert KEY not in f"{job.error} {Endpoint(model_server.url, 'tiny', KEY)!r} {caplog.text}"


@pytest.mark.parametrize("key", ["", KEY])
def test_the_sdks_own_variables_are_never_used(model_server, monkeypatch, key):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "ambient")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: ambient\nauthorization: ambient")
    monkeypatch.setenv("OPENAI_BASE_URL", f"{model_server.url}/ambient")
    assert asked(model_server.url, key).written and asked("", key).error.key == "live.address"
    ((path, authorization, _),) = model_server.requests
    assert "ambient" not in f"{path} {model_server.headers[0]}" and authorization == (f"Bearer {key}" if key else None)


def test_opening_a_page_does_not_import_the_sdk():
    code = "import sys, components.panels.answers; sys.exit('openai' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("mode", ["silent", "slow"])
@pytest.mark.parametrize("leaves", [False, True])
def test_cancelling_or_leaving_closes_the_connection(model_server, mode, leaves):
    model_server.mode, left = mode, threading.Event()
    job = asking.ask(Endpoint(model_server.url, "tiny"), REMEMBERS, 20, left)
    eventually(lambda: job.completion.text if mode == "slow" else model_server.requests)
    left.set() if leaves else job.cancel()
    eventually(lambda: model_server.hung_up)
    assert job.error.key == "live.cancelled" and not job.written


def test_a_server_that_is_down_is_named_without_its_credentials():
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{unlistening.getsockname()[1]}"
        assert str(asked(f"http://me:secret@{host}/v1").error).startswith(f"{host} cannot be reached")


def test_with_nothing_set_there_is_no_endpoint():
    assert Endpoint.configured() is None


def test_an_answer_is_kept_until_its_request_changes(model_server):
    (answer,) = asked(model_server.url, replay=BAKERY.replay("truncates")).written
    saved = asking.with_written(BAKERY.scenario, "answers", answer)
    assert (
        asking.saved_answer(saved, Results(saved.tuned(strategy="select")).replay("truncates"), 20).text == answer.text
    )
    assert asking.without_outdated(Results(saved)).answers == saved.answers
    changed = Results(saved.but(question="Something else?"))
    assert asking.saved_answer(changed.scenario, changed.replay("truncates"), 20) is None
    assert asking.without_outdated(changed).answers == ()


def test_the_model_writes_the_summary_and_its_closest_sentence_is_shown(model_server):
    spent = []
    job = asking.summarize(Endpoint(model_server.url, "tiny"), BAKERY.scenario, "summarizes", 20, spent.append)
    job.wait()
    written = job.written[0]
    assert sum(spent) == len(job.written) == len(model_server.requests)
    assert Facts(BAKERY).followed[0].text in model_server.requests[0][2]["messages"][0]["content"]
    results = Results(asking.with_written(BAKERY.scenario, "summaries", written))
    assert written.text in results.replay("summarizes").request(18)["messages"][1]["content"]
    found = diagnose(Facts(results), "summarizes", Facts(BAKERY).followed[0], 18)
    assert found.status == "inexact" and found.closest and found.closest in written.text


def test_a_pasted_summary_is_held_to_the_budget_and_can_lose_a_fact():
    fold = next(asking.folds(BAKERY.replay("summarizes"), 20))
    pasted = Written(digest=fold.digest, text="They discussed flour. " * 200)
    results = Results(asking.with_written(BAKERY.scenario, "summaries", pasted))
    assert fold.budget - 10 < results.replay("summarizes").at(18).summary_tokens <= fold.budget
    assert diagnose(Facts(results), "summarizes", Facts(BAKERY).followed[0], 18).cause == "inexact"


def test_caps_hold_for_a_visitor_and_for_the_server_until_the_hour_passes():
    now = [0]
    allowance = Allowance(lambda: now[0])
    assert [allowance.take(who, 3, each=4, in_all=7) for who in "aabc"] == [None, "visitor", None, "server"]
    now[0] = 3600
    assert allowance.take("a", 3, each=4, in_all=7) is None


def test_a_model_on_this_machine_is_never_reached_through_a_proxy(model_server, monkeypatch):
    with ModelServer() as proxy:
        for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, proxy.url.removesuffix("/v1"))
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        assert asked(model_server.url).written
    assert (len(model_server.requests), proxy.requests) == (1, [])
