"""Coding agents' logs: what is a turn, what is a request, and what is left out."""

import contextlib
import copy
import csv
import io
import json
from pathlib import Path

import pytest

from mostrador.base.errors import InputError
from mostrador.readers.logs import read_log
from mostrador.readers.source import read
from mostrador.scenario import Clearing, Compaction

SAMPLES = Path(__file__).parent / "samples" / "logs"


def lines(*records):
    return "\n".join(each if isinstance(each, str) else json.dumps(each, ensure_ascii=False) for each in records)


def said(reading):
    return [f"{message.role}: {message.text}" for message in reading.scenario.chats[0].messages]


def roles(reading):
    return "".join(message.role[0] for message in reading.scenario.chats[0].messages)


def requests(reading):
    return [(request.end, request.prompt_tokens) for request in reading.scenario.observed.requests]


@pytest.mark.parametrize(
    ("name", "format", "expected_roles", "expected_requests"),
    [
        ("cc_split_response.jsonl", "claude_code", "uata", [(1, 15304), (3, 15304)]),
        ("cc_parallel_calls.jsonl", "claude_code", "uatta", [(1, 15304), (4, 15304)]),
        ("cc_rewind.jsonl", "claude_code", "uaua", [(1, 15304), (3, 15304)]),
        ("cc_compaction.jsonl", "claude_code", "uaua", [(1, 15304), (3, 15304)]),
        ("codex_rollout.jsonl", "codex", "ssuaua", [(3, 9000), (5, 9100)]),
        ("gemini_cli_session.json", "gemini_cli", "uata", [(1, 8000), (3, None)]),
        ("gemini_cli_session.jsonl", "gemini_cli", "uata", [(1, 8000), (3, None)]),
        ("opencode_export.json", "opencode", "uata", [(1, None), (3, None)]),
        ("anthropic_compaction.json", "anthropic", "uau", [(1, None), (3, None)]),
    ],
)
def test_samples(name, format, expected_roles, expected_requests):
    reading = read((SAMPLES / name).read_bytes())
    assert (reading.format, roles(reading), requests(reading)) == (format, expected_roles, expected_requests)


def test_published_logs_give_their_published_figures(public_data):
    folder = public_data / "agent-logs"
    for row in csv.DictReader((folder / "SOURCES.tsv").read_text().splitlines(), delimiter="\t"):
        reading = read((folder / row["file"]).read_bytes())
        sizes = [size or 0 for _, size in requests(reading)]
        found = [
            roles(reading).count("u"),
            len(sizes),
            max(sizes),
            sizes[-1],
            len(reading.scenario.observed.compactions),
        ]
        columns = ("user_visible", "requests", "peak_prompt", "last_prompt", "compactions")
        assert found == [int(row[column]) for column in columns], row["file"]
        assert {roles(reading)[end] for end, _ in requests(reading)} == {"a"}
        assert reading.format != "codex" or all(sizes)


def user(uuid, parent, content, **more):
    return {"type": "user", "uuid": uuid, "parentUuid": parent, "message": {"role": "user", "content": content}, **more}


def model(uuid, parent, content, size=100, message=None, **more):
    body = {"id": uuid, "model": "claude", "content": content, "usage": {"input_tokens": size}, **(message or {})}
    return {"type": "assistant", "uuid": uuid, "parentUuid": parent, "message": body, **more}


def use(id):
    return [{"type": "tool_use", "id": id, "name": "Read", "input": {}}]


def result(id):
    return [{"type": "tool_result", "tool_use_id": id, "content": f"result {id}"}]


def boundary(uuid, parent, subtype, **more):
    return {"type": "system", "subtype": subtype, "uuid": uuid, "parentUuid": parent, **more}


HELLO = (user("a", None, "Hi"), model("b", "a", "Hello"))


@pytest.mark.parametrize(
    ("text", "more"),
    [
        ("A skill's text", {"isMeta": True}),
        ("<local-command-stdout>Done</local-command-stdout>", {}),
        ("<task-notification>Done</task-notification>", {}),
        ("[Request interrupted by user for tool use]", {}),
        ("<system-reminder>Be brief.</system-reminder>", {}),
    ],
)
def test_inserted_text_is_no_turn(text, more):
    assert roles(read(lines(*HELLO, user("c", "b", text, **more), model("d", "c", "OK")))) == "uasa"


def test_a_slash_command_is_a_turn_only_if_the_model_answers():
    local = user("c", "b", "<command-name>/theme</command-name>")
    sent = user("d", "c", "<command-name>/review</command-name><command-args>12</command-args>")
    reading = read(lines(*HELLO, local, sent, user("e", "d", "Review it.", isMeta=True), model("f", "e", "Fine")))
    assert (roles(reading), said(reading)[3]) == ("uasusa", "user: /review 12")


def test_a_prompt_typed_while_the_agent_works_is_a_turn():
    queued = {"type": "attachment", "uuid": "c", "parentUuid": "b"}
    queued["attachment"] = {"type": "queued_command", "prompt": "Also this"}
    assert said(read(lines(*HELLO, queued)))[-1] == "user: Also this"


def test_a_response_never_joins_the_one_before_even_when_it_is_empty():
    empty = model("c", "b", [{"type": "thinking", "thinking": ""}], 110)
    reading = read(lines(*HELLO, empty, model("d", "c", use("t"), 120), user("e", "d", result("t"))))
    assert (roles(reading), requests(reading)) == ("uaaat", [(1, 100), (2, 110), (3, 120)])


def test_the_largest_iteration_is_the_size_and_a_synthetic_message_is_no_request():
    usage = {"input_tokens": 70, "iterations": [{"input_tokens": 30}, {"input_tokens": 40}]}
    notice = model("c", "b", "API Error", message={"model": "<synthetic>"})
    assert requests(read(lines(HELLO[0], model("b", "a", "Hello", message={"usage": usage}), notice))) == [(1, 40)]


@pytest.mark.parametrize(
    ("extra", "note"),
    [
        (model("s", None, "Subagent", isSidechain=True), "subagents"),
        ({"type": "progress", "data": {"type": "agent_progress", "message": model("s", None, "Sub")}}, "subagents"),
        (user("x", "a", "Rewound"), "abandoned_branches"),
        ('{"type": "user", "mess', "broken_lines"),
        ({"type": "attachment", "attachment": {"type": "skill_listing"}}, "agent_context"),
    ],
)
def test_what_is_left_out_is_named(extra, note):
    reading = read(lines(HELLO[0], extra, HELLO[1]))
    assert (said(reading), reading.uncounted) == (["user: Hi", "assistant: Hello"], (note,))


@pytest.mark.parametrize(
    "records",
    [
        [*[{"type": "new-bookkeeping"}] * 100, *HELLO, {"type": "last-prompt"}],
        ['{"type": "us', *HELLO],
        [HELLO[1], HELLO[0]],
        [*HELLO, *HELLO],
        [user("a", "not in this file", "Hi"), model("b", "lost", "Hello")],
        [user("a", "b", "Hi"), HELLO[1]],
        [user("a", None, "Hi", isSidechain=True), model("b", "a", "Hello", isSidechain=True)],
        [json.dumps(record, indent=2) for record in HELLO],
    ],
    ids=["bookkeeping", "broken start", "child first", "repeated", "lost parents", "cycle", "subagent", "indented"],
)
def test_an_untidy_log_gives_the_same_chat(records):
    assert said(read(lines(*records))) == ["user: Hi", "assistant: Hello"]


def test_a_line_separator_does_not_end_a_line():
    assert said(read(lines(user("a", None, "One\u2028two"), HELLO[1]).encode()))[0] == "user: One\u2028two"


def test_clearing_and_compaction_inside_a_turn():
    metadata = {"preTokens": 900, "preservedSegment": {"headUuid": "b", "tailUuid": "c"}}
    reading = read(
        lines(
            HELLO[0],
            model("b", "a", use("t"), 800),
            user("c", "b", result("t"), toolUseResult={"usage": {"input_tokens": 5}, "content": "copy"}),
            boundary("d", "c", "microcompact_boundary", microcompactMetadata={"compactedToolIds": ["t", "older"]}),
            boundary("e", None, "compact_boundary", logicalParentUuid="d", compactMetadata=metadata),
            user("f", "e", "Recap", isCompactSummary=True),
            model("g", "f", "Done", 200),
        )
    )
    assert said(reading) == ["user: Hi", "assistant: ", "tool: result t", "assistant: Done"]
    assert requests(reading) == [(1, 800), (3, 200)]
    assert reading.scenario.observed.clearings == (Clearing(at=3, results=(2,)),)
    assert reading.scenario.observed.compactions == (Compaction(at=3, summary="Recap", kept=(1, 2), before=900),)


@pytest.mark.parametrize("size", [-1, "many", 1e99, True, [1]])
def test_an_impossible_size_is_named(size):
    reading = read(lines(HELLO[0], model("b", "a", "Hello", size)))
    assert (requests(reading), reading.uncounted) == ([(1, None)], ("logged_sizes",))


@pytest.mark.parametrize(
    "records", [[user("a", None, ""), model("b", "a", [])], [{"type": "summary", "leafUuid": "a"}]]
)
def test_a_log_without_text_is_refused(records):
    with pytest.raises(InputError) as refusal:
        read(lines(*records))
    assert refusal.value.key == "read.empty_log"


def test_other_json_is_not_read_to_its_end():
    stream = io.StringIO(json.dumps([{"role": "user", "content": 'A log has "parentUuid": null.'}] * 100_000))
    assert read_log(stream, lambda: None) is None
    assert stream.read()


def item(type, **fields):
    return {"type": "response_item", "payload": {"type": type, **fields}}


def event(type, **fields):
    return {"type": "event_msg", "payload": {"type": type, **fields}}


def text(role, words):
    return item("message", role=role, content=[{"type": "input_text", "text": words}])


def typed(words):
    return text("user", words), event("user_message", message=words)


def size(last, total):
    return event("token_count", info={"last_token_usage": {"input_tokens": last}, "total_token_usage": total})


CALL, OUTPUT = item("function_call", name="sh", call_id="c"), item("function_call_output", call_id="c", output="ok")
ANSWER = text("assistant", "Done")


@pytest.mark.parametrize(
    "steps",
    [
        [CALL, OUTPUT, size(10, 10), ANSWER, size(20, 30)],
        [CALL, size(10, 10), OUTPUT, size(10, 10), ANSWER, event("token_count", info=None), size(20, 30)],
        [size(10, 10), CALL, OUTPUT, size(20, 30), ANSWER],
        [CALL, OUTPUT, size(10, None), size(10, None), ANSWER, size(20, None)],
    ],
)
def test_codex_sizes_go_to_their_own_responses(steps):
    reading = read(lines(*typed("Go"), *steps, event("agent_message", message="Done")))
    assert (roles(reading), requests(reading)) == ("uata", [(1, 10), (3, 20)])


@pytest.mark.parametrize("prompt", [typed("Go"), typed("Go")[::-1], typed("Go")[:1], typed("Go")[1:]])
def test_codex_instructions_are_not_the_first_question(prompt):
    assert roles(read(lines(text("user", "# AGENTS.md instructions\nGo slowly."), *prompt, ANSWER))) == "sua"


def test_codex_rollback_removes_turns():
    reading = read(lines(*typed("A"), ANSWER, *typed("B"), ANSWER, event("thread_rolled_back", num_turns=1)))
    assert (roles(reading), reading.uncounted) == ("ua", ("abandoned_branches",))


@pytest.mark.parametrize("summary", ["", "Recap"])
def test_codex_compaction_keeps_its_replacement_history(summary):
    meta = {"type": "session_meta", "payload": {"base_instructions": {"text": "Help."}}}
    last = text("user", summary) if summary else item("compaction", encrypted_content="x")
    history = [text("user", "B")["payload"], text("developer", "Fresh")["payload"], last["payload"]]
    compacted = {"type": "compacted", "payload": {"message": summary, "replacement_history": history}}
    before = [meta, *typed("A"), ANSWER, size(10, 10), meta, *typed("B"), ANSWER, size(90, 100)]
    reading = read(lines(*before, compacted, size(0, 101), event("context_compacted"), ANSWER, size(5, 106)))
    assert (roles(reading), requests(reading)) == ("suauasa", [(2, 10), (4, 90), (6, 5)])
    expected = Compaction(at=5, summary=summary, encrypted=not summary, kept=(0, 3), before=90)
    assert reading.scenario.observed.compactions == (expected,)


def gemini(id, type="user"):
    return {"id": id, "type": type, "content": id}


GEMINI = ({"sessionId": "s", "projectHash": "p"}, gemini("A"), gemini("B", "gemini"), gemini("C"), gemini("i", "info"))


@pytest.mark.parametrize(
    "change", [{"$rewindTo": "C"}, {"$set": {"messages": GEMINI[1:3]}}, {"$patch": {"removeIds": ["C"]}}]
)
def test_gemini_removes_messages(change):
    reading = read(lines(*GEMINI, change, gemini("D")))
    assert (said(reading), reading.uncounted) == (["user: A", "assistant: B", "user: D"], ("abandoned_branches",))


def test_gemini_list_with_a_snapshot_is_a_compaction():
    summary = "<state_snapshot>Recap</state_snapshot>"
    reading = read(lines(*GEMINI, {"$set": {"messages": [gemini(summary), gemini("C")]}}, gemini("D", "gemini")))
    assert roles(reading) == "uaua"
    assert reading.scenario.observed.compactions == (Compaction(at=3, summary=summary, kept=(2,)),)


def opencode(role, *parts, **info):
    return {"info": {"role": role, **info}, "parts": parts}


def test_opencode_pruning_compaction_and_undo():
    state = {"input": {}, "output": "ok", "time": {"compacted": 5}}
    messages = [
        opencode("user", {"type": "text", "text": "Go"}),
        opencode("assistant", {"type": "tool", "state": state}, tokens={"input": 1, "cache": {"read": 2, "write": 4}}),
        opencode("assistant", {"type": "text", "text": "Done"}, time={"created": 6}),
        opencode("user", {"type": "compaction"}),
        opencode("assistant", {"type": "text", "text": "Recap"}, summary=True, tokens={"input": 9}),
        opencode("user", {"type": "text", "text": "Continue", "synthetic": True}),
        opencode("user", {"type": "text", "text": "Undone"}, id="u"),
    ]
    reading = read(json.dumps({"info": {"revert": {"messageID": "u"}}, "messages": messages}))
    assert (roles(reading), requests(reading)) == ("uatas", [(1, 7), (3, None), (4, 9)])
    assert reading.scenario.observed.clearings == (Clearing(at=3, results=(2,)),)
    assert reading.scenario.observed.compactions == (Compaction(at=4, summary="Recap"),)


def test_anthropic_compaction_keeps_the_system_prompt():
    body = {**json.loads((SAMPLES / "anthropic_compaction.json").read_text()), "system": "Be brief."}
    observed = read(json.dumps(body)).scenario.observed
    assert observed.agent == ""
    assert observed.compactions == (Compaction(at=2, summary="SUMMARY: the user lives in Lima.", kept=(0,)),)


def paths(value, path=()):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield (*path, key)
        yield from paths(value[key], (*path, key))


@pytest.mark.parametrize("sample", sorted(SAMPLES.iterdir()), ids=lambda sample: sample.name)
def test_a_wrong_value_anywhere_is_read_or_refused(sample):
    source = sample.read_text()
    records = [json.loads(each) for each in (source.splitlines() if sample.suffix == ".jsonl" else [source])]
    for *parents, key in paths(records):
        for wrong in (None, -1, "\ud83d", [[]], {"type": {}}):
            changed = holder = copy.deepcopy(records)
            for parent in parents:
                holder = holder[parent]
            holder[key] = wrong
            with contextlib.suppress(InputError):
                read("\n".join(map(json.dumps, changed)))


def test_a_comment_above_an_indented_log_is_ignored():
    assert read("// Saved in May\n" + (SAMPLES / "gemini_cli_session.json").read_text()).format == "gemini_cli"
