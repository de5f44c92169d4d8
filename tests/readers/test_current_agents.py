"""What today's agents log: the bill, the compactions, and which words are the user's."""

import json
from pathlib import Path

import pytest

from mostrador.analysis.billing import logged
from mostrador.analysis.billing.models import Model, Tier
from mostrador.analysis.filling import filling, fullest
from mostrador.analysis.logs import compactions
from mostrador.analysis.opening import fullest_request, opened
from mostrador.base import limits
from mostrador.readers.source import read
from mostrador.scenario import Fact, Prices, Settings
from mostrador.views.findings import run
from mostrador.views.report import Report
from tests.readers.test_logs import lines, requests, roles, said

SAMPLES = Path(__file__).parent / "samples" / "logs"
RULE = "Never edit the files under vendor/"


def report_of(data):
    data = (SAMPLES / data).read_bytes() if isinstance(data, str) and data.endswith(".jsonl") else data
    return Report.of(opened(read(data), Settings(strategy="observed"), lambda settings: settings))


@pytest.fixture
def round_prices(monkeypatch):
    """Opus at 5, 25, 0.5, 6.25 and 10 dollars a million, and any other model at a fifth of that."""

    def known_model(name, day=None):
        unit = 5 if "opus" in name else 1
        prices = Prices(input=unit, output=5 * unit, cache_read=unit / 10, cache_write=unit * 1.25)
        return None if "unlisted" in name else Model(name, "", None, (Tier(0, prices, 2 * unit, 0.01),), day)

    monkeypatch.setattr(logged, "known_model", known_model)


@pytest.mark.parametrize(
    ("name", "dollars"),
    [
        ("cc_cost_1h_cache.jsonl", 1.0001),
        ("cc_cost_two_models.jsonl", 0.7502),
        ("cc_advisor.jsonl", (80_500 * 0.5 + 43_000 * 5 + 30 * 25) / 1e6),
        ("cc_iterations.jsonl", 0.203),
        ("codex_compaction_request.jsonl", 0.4551),
    ],
)
def test_each_call_is_billed_as_logged(round_prices, name, dollars):
    bill = report_of(name).results.logged_bill("own")
    assert bill.dollars == pytest.approx(dollars, abs=1e-4)
    assert sum(turn.with_cache for turn in bill.turns) == pytest.approx(bill.dollars)


@pytest.mark.parametrize(
    ("name", "turns", "sizes", "compacted"),
    [
        ("cc_advisor.jsonl", 1, [40_500], []),
        ("cc_iterations.jsonl", 1, [23_000], []),
        ("cc_continues_from_kept_tail.jsonl", 3, [150_000, 150_100, 21_000], [(150_100, 21_000)]),
        ("cc_second_compact.jsonl", 4, [100_000, 150_000, 140_000, 22_000], [(150_000, 140_000), (140_000, 22_000)]),
        ("codex_compaction_request.jsonl", 2, [200_000, 240_000, 15_000], [(240_000, 15_000)]),
        ("codex_resumed_after_upgrade.jsonl", 3, [9000, 9100, 9200], []),
    ],
)
def test_turns_requests_and_compactions(name, turns, sizes, compacted):
    log = report_of(name).replay()
    assert (len(log.records), [each.prompt_tokens for each in log.steps]) == (turns, sizes)
    assert [(each.before, each.after.prompt_tokens) for each in compactions(log)] == compacted


@pytest.mark.parametrize(
    ("name", "said_at", "state"),
    [
        ("cc_continues_from_kept_tail.jsonl", 1, "gone"),
        ("cc_second_compact.jsonl", 3, "gone"),
        ("cc_preserved_messages.jsonl", 2, "verbatim"),
        ("cc_queued_only.jsonl", 1, "verbatim"),
        ("cc_rule_in_rejection.jsonl", 1, "gone"),
        ("codex_resumed_after_upgrade.jsonl", 2, "verbatim"),
    ],
)
def test_the_users_rule_is_found_and_followed(name, said_at, state):
    report = report_of(name)
    assert [each.turn for each in report.results.counted.statements.all if each.text == RULE] == [said_at]
    assert report.diagnosis("own", Fact(text=RULE)).state == state


def test_a_summary_that_reverses_a_rule_does_not_keep_it():
    rule = Fact(text="Never commit changes without asking me first")
    assert report_of("cc_summary_reverses_rule.jsonl").diagnosis("own", rule).state == "unknown"


def test_an_editors_context_is_not_the_users():
    report = report_of("codex_ide_context.jsonl")
    assert report.record().turn.asked.message.text == "Fix the spelling."
    assert not report.results.counted.statements.all


def claude(*messages):
    """Each message is a text, or the fields of a record. A response is the one with `usage`."""
    records, parent = [], None
    for number, each in enumerate(messages):
        fields = {"type": "user", "message": {"content": each}} if isinstance(each, str) else each
        if "usage" in fields:
            message = {"id": f"m{number}", "model": "claude-opus-4-7", "content": "Done.", **fields}
            fields = {"type": "assistant", "message": message, "isSidechain": fields.get("isSidechain", False)}
        if fields["type"] in ("user", "assistant", "attachment", "system") and not fields.get("isSidechain"):
            fields, parent = {"uuid": f"r{number}", "parentUuid": parent, **fields}, f"r{number}"
        records.append(fields)
    return lines(*records)


def used(tokens, **more):
    return {"usage": {"input_tokens": tokens, "output_tokens": 10}, **more}


def attachment(kind, text="", **fields):
    return {"type": "attachment", "attachment": {"type": kind, **fields}, "rendered": [{"content": text}] * bool(text)}


def test_claude_codes_prompt_tools_and_attachments_are_read_and_outlast_a_compaction():
    tools = [{"name": "Read", "description": "Reads.", "schema": {"input_schema": {"type": "object"}}}]
    kept = {"preservedSegment": {"headUuid": "r5", "tailUuid": "r6"}}
    log = claude(
        "Hello",
        attachment("instructions", "Never touch billing."),
        attachment("prompt_snapshot", systemPrompt=["Be an agent."]),
        used(5000),
        attachment("prompt_snapshot", systemPrompt=["Be an agent."], tools=tools),
        "My name is Ana.",
        attachment("date", "It is Monday."),
        {"type": "system", "subtype": "compact_boundary", "compactMetadata": kept},
        *[attachment("date", f"Note {number}.") for number in range(4)],
        {"type": "user", "isCompactSummary": True, "message": {"content": "Recap."}},
        {"type": "api-request-blob", "message": {"role": "user", "content": "Recap."}},
        used(900),
    )
    report = report_of(log)
    sent = [piece.message.text for piece in report.record().request.pieces()]
    assert sent[:4] == ["Be an agent.", "My name is Ana.", "It is Monday.", "Recap."] and len(sent) == 8
    assert report.scenario.toolbox.tools[0].parameters == '{"type":"object"}' and not read(log).uncounted
    assert report.but(turn=1).diagnosis("own", Fact(text="Never touch billing")).state == "verbatim"
    assert fullest_request(report.scenario) == 1


@pytest.mark.parametrize(
    ("between", "expected"),
    [
        ([{"operation": "remove"}], ["interruption"]),
        ([{"operation": "remove"}, attachment("queued_command", prompt="No tabs.")], ["interruption"]),
        ([{"operation": "dequeue"}, "No tabs."], ["text"]),
        ([{"operation": "popAll"}], []),
        ([{"operation": "remove", "reason": "cancelled"}], []),
    ],
)
def test_a_queued_prompt_is_read_once_if_it_was_sent(between, expected):
    queue = [{"operation": "enqueue", "content": "No tabs."}, *between]
    records = [{"type": "queue-operation", **each} if "operation" in each else each for each in queue]
    messages = read(claude("Go", used(50), *records, used(60))).scenario.chats[0].messages
    assert [each.kind for each in messages if each.text == "No tabs."] == expected


@pytest.mark.parametrize(("counted_output", "own_total", "dollars"), [(30, 2, 2), (20, 0.5, 0.5), (10, 0.2, 1.0005)])
def test_the_agents_own_total_holds_unless_it_is_out_of_date(round_prices, counted_output, own_total, dollars):
    state = {"type": "cost-state", "totalCostUSD": own_total, "modelUsage": {"a": {"outputTokens": counted_output}}}
    bill = report_of(claude("Go", used(100_000), "On", used(100_000), state)).results.logged_bill("own")
    assert [bill.dollars, sum(turn.with_cache for turn in bill.turns)] == pytest.approx([dollars] * 2)


def test_a_subagent_is_billed_and_a_model_without_a_price_is_named(round_prices):
    report = report_of(claude("Go", used(100_000), used(100_000, isSidechain=True), used(9, model="unlisted")))
    assert [each.prompt_tokens for each in report.replay().steps] == [100_000, 9]
    assert run.what_it_cost(report) == "This run cost at least $1.00."
    assert report.results.logged_bill("own").unpriced == ["unlisted"]


def test_totals_by_tool_and_by_file_add_up_and_count_repeated_reads():
    def call(number, name, **arguments):
        use = {"type": "tool_use", "id": f"t{number}", "name": name, "input": arguments}
        result = {"type": "tool_result", "tool_use_id": f"t{number}", "content": "word " * 1000}
        return [used(100, content=[use]), {"type": "user", "message": {"content": [result]}}]

    calls = [*call(1, "Read", file_path="/p/a.py"), *call(2, "Bash", command="cat /p/a.py")]
    calls += [*call(3, "Read", file_path="/p/src/b.py"), *call(4, "Grep", path="/p")]
    report = report_of(claude("Go", *calls, used(6000)))
    parts = filling(fullest(report.replay()))
    assert sum(each.tokens for each in [*parts.tools, *parts.others]) == 6000
    assert (parts.tools[0].name, parts.tools[0].calls) == ("Read", 2)
    assert [(row["File"], row["Reads"]) for row in run.by_file(report).rows] == [("a.py", "2"), ("src/b.py", "1")]
    assert "6,000 tokens" in run.what_filled_it(report) and "Read tool alone" in run.what_filled_it(report)


@pytest.mark.parametrize(("limit", "value"), [("MESSAGES", 40), ("TEXT_BYTES", 2000)])
def test_a_log_past_a_limit_opens_at_its_last_part_with_its_whole_bill(round_prices, monkeypatch, limit, value):
    log = claude(*(each for turn in range(50) for each in (f"Prompt {turn} " + "x" * 80, used(1000 + turn))))
    whole = report_of(log).results.logged_bill("own").dollars
    monkeypatch.setattr(limits, limit, value)
    report, left_out = report_of(log), read(log).scenario.observed.left_out
    assert report.record().turn.asked.message.text.startswith("Prompt 49") and 0 < left_out < 50
    assert [each.prompt_tokens for each in report.replay().steps] == list(range(1000 + left_out, 1050))
    assert report.results.logged_bill("own").dollars == pytest.approx(whole)
    assert f"first {left_out} of its 50 requests" in str(read(log).problems[0])


@pytest.mark.parametrize("prompt", ["Hello", "Mañana 🙂"])
def test_a_last_line_that_is_cut_inside_a_character_is_skipped(prompt):
    reading = read(claude(prompt, used(50), "año 🙂").encode().rpartition("🙂".encode()[2:])[0])
    assert (said(reading), reading.uncounted) == ([f"user: {prompt}", "assistant: Done."], ("broken_lines",))


def gemini(*records):
    return lines({"sessionId": "s", "projectHash": "p"}, *records)


def asked(id, text, **more):
    return {"id": id, "type": "user", "content": [{"text": text}], **more}


def answered(id, text, tokens=None, **more):
    return {"id": id, "type": "gemini", "content": text, "tokens": tokens and {"input": tokens}, **more}


def test_geminis_compression_adds_no_turn_and_no_request():
    reading = read(
        gemini(
            *(asked("u1", "One"), answered("a1", "A", 10), asked("u2", "Two"), answered("a2", "B", 900)),
            asked("s", "Here it is.\n<state_snapshot>Recap</state_snapshot>"),
            answered("ok", "Got it. Thanks for the additional context!"),
            *(asked("u2b", "Two"), answered("a2b", [{"text": "B"}])),
            {"$patch": {"removeIds": ["u1", "a1", "u2", "a2"]}},
            *(asked("u3", "What does <state_snapshot> mean?"), answered("a3", "C", 30)),
        )
    )
    assert (roles(reading), requests(reading)) == ("uauaua", [(1, 10), (3, 900), (5, 30)])
    assert [(each.at, each.kept) for each in reading.scenario.observed.compactions] == [(4, (2, 3))]


def test_geminis_masking_does_not_rewrite_the_past():
    def calls(output):
        return [{"id": "c", "name": "read", "result": [{"functionResponse": {"id": "c", "response": output}}]}]

    merged = {"id": "x", "content": [{"text": "<session_context>"}, {"text": "No tabs."}]}
    log = gemini(
        *(asked("x", "<session_context>"), asked("u1", "No tabs.")),
        *(answered("a1", "", 10, toolCalls=calls("word " * 50)), answered("a2", "A", 200)),
        {
            "$patch": {
                "updates": [merged, {"id": "a1", "toolCalls": calls("<tool_output_masked>")}],
                "removeIds": ["u1"],
            }
        },
        asked("u2", "See @a.md\nI hate wasps.", displayContent=[{"text": "See @a.md"}]),
        answered("a3", "B", 150),
    )
    before, after = (
        [piece.message.text for piece in each.request.pieces()] for each in report_of(log).replay().records
    )
    assert "word " * 50 in before and "word " * 50 not in after
    assert [each for each in said(read(log)) if each.startswith("user")] == ["user: No tabs.", "user: See @a.md"]


def test_the_size_before_a_compaction_is_not_that_of_a_digest():
    def message(role, tokens=0, **more):
        info = {"role": role, "tokens": {"input": tokens}, "cost": 0.25 * bool(tokens), **more}
        return {"info": info, "parts": [{"type": "text", "text": "Words"}]}

    messages = [message("user"), message("assistant", 9000), message("assistant", 200, summary=True)]
    report = report_of(json.dumps({"info": {}, "messages": [*messages, message("user"), message("assistant", 700)]}))
    assert [(each.before, each.after.prompt_tokens) for each in compactions(report.replay())] == [(9000, 700)]
    assert [each.prompt_tokens for each in report.replay().records] == [9000, 700]
    assert report.results.logged_bill("own").dollars == 0.75
