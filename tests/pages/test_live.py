import pytest
import streamlit as st

from mostrador import Scenario
from mostrador.sharing import link
from mostrador.sharing.snapshot import Snapshot
from tests.making import chat
from tests.model_server import KEY, eventually
from tests.pages.test_pages import opened, run, session, shown

ANSWERS = {"products": "Real answers"}


@pytest.fixture(autouse=True)
def endpoint(model_server, monkeypatch, request):
    for name, value in {
        "ENDPOINT": model_server.url,
        "MODEL": "tiny",
        "API_KEY": KEY,
        "CALLS_PER_VISITOR": "6",
    }.items():
        monkeypatch.setenv(f"MOSTRADOR_{name}", value)
    monkeypatch.setattr(type(st.context), "ip_address", request.node.name)


def click_and_wait(app, key, tab):
    run(app.button(key=key).click().root, **tab)
    jobs = app.session_state["model_jobs"]
    for job in (*jobs.answers.values(), *jobs.summaries.values()):
        job.wait(20)
    return run(app, **tab)


def test_the_model_is_called_only_on_a_click_within_its_caps_and_a_failure_loses_nothing(model_server):
    app = run(opened("products"), **ANSWERS)
    assert not model_server.requests and "127.0.0.1" in shown(app)
    answers = session(click_and_wait(app, "ask", ANSWERS)).scenario.answers
    assert len(answers) == len(model_server.requests) == 3 and "cut the prompt" not in shown(app)
    model_server.mode = "key"
    click_and_wait(app, "ask", ANSWERS)
    assert "Remembers: The model's server refused the key" in shown(app) and "4,321 tokens by the server" in shown(app)
    assert session(app).scenario.answers == answers and KEY not in shown(app) + str(session(app).stored)
    assert "allowance" in shown(click_and_wait(app, "ask", ANSWERS)) and len(model_server.requests) == 6


def test_identical_requests_are_asked_once(model_server):
    app = run(opened("products", s=link.encode(Snapshot(Scenario(chats=[chat("Hello")])))), **ANSWERS)
    click_and_wait(app, "ask", ANSWERS)
    assert len(model_server.requests) == 1 and shown(app).count("I read") == 3


def test_summaries_are_written_in_the_background_and_a_cut_prompt_is_pointed_out(model_server):
    model_server.mode, model_server.prompt_tokens = "slow", 50
    app = opened("products")
    kept = {"products": session(app).tr("products.kept")}
    run(run(app, **kept).button(key="summarize-1").click().root, **kept)
    eventually(lambda: model_server.requests)
    run(app.button(key="cancel-summary-1").click().root, **kept)
    assert "Summarizes: Cancelled" in shown(app)
    eventually(lambda: model_server.hung_up)
    model_server.mode = "answer"
    click_and_wait(app, "summarize-1", kept)
    assert "Written by tiny" in shown(app) and "Summarizes: The server counted 50 tokens" in shown(app)
    assert "Truncates: The server counted 50 tokens" in shown(click_and_wait(run(app, **ANSWERS), "ask", ANSWERS))
