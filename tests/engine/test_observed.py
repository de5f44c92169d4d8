import csv

import pytest

from mostrador import Chat, InputError, Message, Scenario, Settings, replay
from mostrador.analysis import logs
from mostrador.scenario import Clearing, Compaction, LoggedRequest, Observed, ToolCall
from mostrador.scenario.examples import example
from mostrador.views.report import Report
from tests.making import chat

CHAT = Chat(
    messages=[
        Message(role="system", text="Be careful."),
        Message(role="user", text="Never touch the ledger."),
        Message(role="assistant", text="Hmm", kind="reasoning"),
        Message(role="assistant", calls=[ToolCall(id="a", name="read")]),
        Message(role="tool", call_id="a", name="read", text="A long file"),
        Message(role="assistant", text="Done."),
        Message(role="user", text="Go on."),
        Message(role="assistant", text="Going."),
    ]
)


def logged(sizes=(500, 600, 700), **more):
    requests = [LoggedRequest(end=end, prompt_tokens=size) for end, size in zip((2, 5, 7), sizes, strict=True)]
    observed = Observed(agent="Agent", window=1000, requests=requests, **more)
    return Scenario(chats=[CHAT], observed=observed, settings=Settings(strategy="observed"))


def sent(scenario, request):
    return [piece.message.text for piece in replay(scenario).steps[request - 1].request.pieces()]


def test_each_request_holds_what_came_before_it_and_adds_up_to_the_logged_size():
    result = replay(logged(sizes=(500, 12, 700)))
    assert [(r.turn.number, sum(r.layers), r.logged.scaled) for r in result.steps] == [
        (1, 500, False),
        (1, 12, True),
        (2, 700, False),
    ]
    assert result.steps[0].layers.unlogged == 500 - (3 + 4) - (5 + 4) - 3  # Two framed messages, and the priming.
    assert sent(logged(), 2) == ["Be careful.", "Never touch the ledger.", "Hmm", "", "A long file"]
    assert [record.prompt_tokens for record in result.records] == [12, 700]


def test_a_summary_replaces_what_came_before_it_even_inside_a_turn():
    assert sent(logged(compactions=[Compaction(at=6, summary="So far", kept=[0])]), 3)[:2] == ["Be careful.", "So far"]
    assert sent(logged(compactions=[Compaction(at=5, summary="So far")]), 2) == ["So far"]


def test_a_clearing_blanks_only_its_results_and_only_from_then_on():
    scenario = logged(clearings=[Clearing(at=6, results=[4])])
    assert sent(scenario, 2)[-1] == "A long file"
    assert sent(scenario, 3) == ["Be careful.", "Never touch the ledger.", "", "[cleared]", "Done.", "Go on."]


def test_an_encrypted_summary_leaves_unknown_all_that_was_not_kept():
    report = Report.of(logged(compactions=[Compaction(at=6, encrypted=True, kept=[1])]))
    states = [report.facts.tracked(text).state(report.record()) for text in ("Never touch the ledger", "A long file")]
    assert states == ["verbatim", "unknown"]


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_example_keeps_one_instruction_rewords_one_and_drops_one(language):
    report = Report.of(example("compaction", language).scenario)
    (compaction,) = logs.compactions(report.replay())
    fates = logs.fates(report.facts, compaction.after)
    assert [fate.status for fate in fates] == ["verbatim", "inexact", "inexact"]
    assert ("test" in fates[1].closest.lower() or "pruebas" in fates[1].closest) and not fates[2].closest


def test_a_log_lists_only_sure_instructions_and_claims_no_loss_from_shared_words():
    said = ["Fix the login page.", "Done.", "Never edit the vendor folder.", "Ok.", "Go on.", "Ok."]
    log = Observed(
        requests=[LoggedRequest(end=end) for end in (1, 3, 5)],
        compactions=[Compaction(at=4, summary="The login was fixed. Third-party code is off limits.")],
    )
    scenario = Scenario(chats=[chat(*said)], observed=log, settings=Settings(strategy="observed"))
    report = Report.of(scenario)
    assert [(fate.text, fate.status) for fate in logs.fates(report.facts, report.record())] == [
        ("Never edit the vendor folder", "inexact")
    ]
    assert report.story("own").headline(3).endswith("did not keep “Never edit the vendor folder” word for word.")
    pointed = Report.of(scenario.but(facts=[{"text": "Fix the login page."}]))
    assert [fate.closest for fate in logs.fates(pointed.facts, pointed.record())] == ["The login was fixed.", ""]


def test_a_change_to_the_chat_ends_its_log_and_a_smaller_window_does_not_change_it():
    edited = logged().but(chats=[CHAT.but(messages=CHAT.messages[:2])])
    assert (edited.observed, edited.settings.strategy) == (None, "truncate")
    assert replay(logged().tuned(window=16)).at(2).fits
    with pytest.raises(InputError, match="needs a coding agent's log"):
        replay(edited.tuned(strategy="observed"))


def test_indexes_past_the_chat_cannot_break_the_replay():
    far = Observed(
        requests=[LoggedRequest(end=99), LoggedRequest(end=0)],
        compactions=[Compaction(at=50, kept=[70])],
        clearings=[Clearing(at=0, results=[1, 99])],
    )
    assert len(replay(logged().but(observed=far)).records) == 2


def test_the_command_line_says_what_the_compaction_did(cli):
    scenario = example("compaction", "en").scenario.tuned(strategy="truncate")
    why = cli("why", scenario, "--strategy", "observed", "--fact", "Do not add any new dependency")
    assert (why["state"], why["lost_at"]) == ("unknown", 3) and "not have it word for word" in why["explanation"]
    assert cli("prompt", scenario, "--strategy", "observed")["messages"][0]["content"].startswith("The user wants")
    assert "Never edit" in cli("prompt", scenario, "--window", 99999)["messages"][0]["content"][:12]


def test_replay_gives_each_public_logs_own_figures(cli, public_data):
    folder = public_data / "agent-logs"
    for row in csv.DictReader((folder / "SOURCES.tsv").read_text().splitlines(), delimiter="\t"):
        result = cli("replay", (folder / row["file"]).read_text("utf-8"))
        requests, compactions = result["observed"]["requests"], result["observed"]["compactions"]
        sizes = [request["prompt_tokens"] for request in requests]
        expected = [
            int(row[name]) for name in ("user_visible", "requests", "peak_prompt", "last_prompt", "compactions")
        ]
        assert [len(result["turns"]), len(sizes), max(sizes), sizes[-1], len(compactions)] == expected, row["file"]
        assert [sum(request["layers"].values()) for request in requests] == sizes
