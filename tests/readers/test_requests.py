import json

import pytest

from mostrador.readers import read
from mostrador.scenario import Message, Scenario, ToolCall, request_body, scenario_file

SCHEMA = {"type": "object", "properties": {"port": {"type": "string"}}}
TOOL = {"name": "tide", "description": "Tide times"}
ARGUMENTS = {"port": "Cádiz"}
ARGUMENT_TEXT = '{"port":"Cádiz"}'
PICTURE = {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": "QUJD" * 50}}

REQUESTS = {
    "chat_completions": {
        "model": "a-model",
        "tools": [{"type": "function", "function": {**TOOL, "parameters": SCHEMA}}],
        "tool_choice": "required",
        "messages": [
            {"role": "system", "content": "Be brief."},
            {"role": "user", "content": [{"type": "text", "text": "High tide?"}]},
            {
                "role": "assistant",
                "content": None,
                "reasoning_content": "Look it up.",
                "tool_calls": [{"id": "a", "function": {"name": "tide", "arguments": ARGUMENT_TEXT}}],
            },
            {"role": "tool", "tool_call_id": "a", "content": '{"at":6}'},
            {"role": "assistant", "content": "At six."},
        ],
    },
    "responses": {
        "model": "a-model",
        "instructions": "Be brief.",
        "tools": [{"type": "function", **TOOL, "parameters": SCHEMA}],
        "tool_choice": "required",
        "input": [
            {"role": "user", "content": [{"type": "input_text", "text": "High tide?"}]},
            {"type": "reasoning", "summary": [{"text": "Look it up."}], "encrypted_content": "QUJD"},
            {"type": "function_call", "call_id": "a", "name": "tide", "arguments": ARGUMENT_TEXT},
            {"type": "function_call_output", "call_id": "a", "output": '{"at":6}'},
            {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "At six."}]},
        ],
    },
    "anthropic": {
        "model": "a-model",
        "system": [{"type": "text", "text": "Be brief."}],
        "tools": [{**TOOL, "input_schema": SCHEMA}],
        "tool_choice": {"type": "any"},
        "messages": [
            {"role": "user", "content": "High tide?"},
            {
                "role": "assistant",
                "content": [
                    {"type": "thinking", "thinking": "Look it up.", "signature": "QUJD"},
                    {"type": "tool_use", "id": "a", "name": "tide", "input": ARGUMENTS},
                ],
            },
            {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "a", "content": '{"at":6}'}]},
            {
                "role": "assistant",
                "content": [{"type": "text", "text": "At "}, {"type": "text", "text": "six."}],
            },
        ],
    },
    "gemini": {
        "model": "a-model",
        "system_instruction": {"parts": [{"text": "Be brief."}]},
        "tools": [{"functionDeclarations": [{**TOOL, "parameters": SCHEMA}]}],
        "toolConfig": {"function_calling_config": {"mode": "ANY"}},
        "contents": [
            {"parts": [{"text": "High tide?"}]},
            {
                "role": "model",
                "parts": [
                    {"text": "Look it up.", "thought": True},
                    {"functionCall": {"name": "tide", "args": ARGUMENTS}, "thoughtSignature": "QUJD"},
                ],
            },
            {"role": "user", "parts": [{"function_response": {"name": "tide", "response": {"at": 6}}}]},
            {"role": "model", "parts": [{"text": "At six."}]},
        ],
    },
}


def messages_of(body):
    return read(json.dumps(body)).scenario.chats[0].messages


@pytest.mark.parametrize("format", REQUESTS)
def test_one_request_in_each_vendors_spelling(format):
    reading = read(json.dumps(REQUESTS[format]))
    scenario, id = reading.scenario, "call_1" if format == "gemini" else "a"
    assert (reading.format, reading.model, scenario.system) == (format, "a-model", "Be brief.")
    assert scenario.chats[0].messages == (
        Message(role="user", text="High tide?"),
        Message(role="assistant", kind="reasoning", text="Look it up."),
        Message(role="assistant", calls=(ToolCall(id=id, name="tide", arguments=ARGUMENT_TEXT),)),
        Message(role="tool", name="tide", call_id=id, text='{"at":6}'),
        Message(role="assistant", text="At six."),
    )
    (tool,) = scenario.toolbox.tools
    assert (tool.name, tool.description, tool.schema_object) == ("tide", "Tide times", SCHEMA)
    assert (scenario.toolbox.choice, scenario.toolbox.legacy) == ("required", False)
    assert reading.uncounted == (("encrypted_reasoning",) if format in ("responses", "gemini") else ())


@pytest.mark.parametrize("format", REQUESTS)
def test_a_bare_list_and_a_batch_line_read_like_the_request(format):
    body = REQUESTS[format]
    listed = body.get("messages") or body.get("input") or body["contents"]
    assert messages_of(listed) == messages_of({"custom_id": "1", "body": body}) == messages_of(body)
    assert read(json.dumps(listed)).format == format


def test_what_the_project_writes_reads_back():
    scenario = read(json.dumps(REQUESTS["anthropic"])).scenario.but(system="")
    assert (
        read(json.dumps(request_body.conversation_body(scenario.chats[0].messages, scenario.toolbox))).scenario
        == scenario
    )
    saved = Scenario(question="Why?").tuned(window=99)
    reading = read(scenario_file.dumps(saved))
    assert (reading.format, reading.scenario) == ("scenario", saved)


def test_text_is_kept_byte_for_byte(said):
    messages = [("system", ""), ("user", "  hi \r\n"), ("assistant", ""), ("developer", "x")]
    assert said(json.dumps([{"role": role, "content": text} for role, text in messages])) == messages


def test_only_a_plain_leading_system_message_is_the_system_prompt():
    named = {"role": "system", "name": "example_user", "content": "Hi"}
    scenario = read(json.dumps([{"role": "system", "content": "Rules"}, named])).scenario
    assert (scenario.system, scenario.chats[0].messages[0].name) == ("Rules", "example_user")
    assert read(json.dumps([named])).scenario.system == ""


def test_the_older_function_calling():
    call = {"role": "assistant", "content": None, "function_call": {"name": "tide", "arguments": "{ }"}}
    messages = [call, {"role": "function", "content": "6", "name": "tide"}]
    body = {
        "messages": messages,
        "functions": [{**TOOL, "parameters": SCHEMA}],
        "function_call": {"name": "tide"},
    }
    scenario = read(json.dumps(body)).scenario
    assert request_body.request_body(scenario.chats[0].messages, scenario.toolbox) == body


def test_half_an_emoji_is_read(said):
    text = r'[{"role": "user", "content": "hola \ud83d"}, {"role": "user", "content": "\ude00"}]'
    assert said(text) == [("user", "hola \ufffd"), ("user", "\ufffd")]


def test_a_list_of_text_parts_is_the_plain_string():
    parts = [{"type": "text", "text": "hola"}]
    assert messages_of([{"role": "user", "content": parts}]) == messages_of([{"role": "user", "content": "hola"}])


def test_an_image_in_a_tool_result_is_reported_and_not_counted(said):
    result = {
        "type": "tool_result",
        "tool_use_id": "a",
        "content": [{"type": "text", "text": "Done"}, PICTURE],
    }
    call = {"type": "tool_use", "id": "a", "name": "shoot", "input": {}}
    text = json.dumps([{"role": "assistant", "content": [call]}, {"role": "user", "content": [result]}])
    assert said(text) == [("assistant", ""), ("tool", "Done")]
    assert read(text).uncounted == ("images",)


def test_a_message_with_a_document_and_a_picture_is_one_turn(said):
    document = {"type": "document", "source": {"type": "text", "data": "The lease"}}
    content = [{"type": "text", "text": "Read"}, document, PICTURE, {"type": "text", "text": "this"}]
    assert said(json.dumps([{"role": "user", "content": content}])) == [
        ("user", "Read\nthis"),
        ("retrieval", "The lease"),
    ]


def test_nothing_stands_between_a_call_and_its_result():
    items = [
        {"type": "function_call", "call_id": "a", "name": "one"},
        {"type": "reasoning", "content": [{"text": "And another."}]},
        {"type": "function_call", "call_id": "b", "name": "two"},
        {"type": "function_call", "call_id": "c", "name": "three"},
        *({"type": "function_call_output", "call_id": id, "output": id} for id in "cbaz"),
    ]
    assert [[call.id for call in m.calls] or (m.name, m.text) for m in messages_of({"input": items})] == [
        ["a"], ("one", "a"), ("", "And another."),
        ["b", "c"], ("three", "c"), ("two", "b"), ["z"], ("tool", "z"),
    ]  # fmt: skip


def test_ai_studio(said):
    chunks = [
        {"role": "user", "driveImage": {"id": "1"}},
        {"role": "user", "text": "What bird?"},
        {"role": "model", "text": "Red chest.", "isThought": True},
        {"role": "model", "text": "A robin.", "parts": [{"text": "A "}, {"text": "robin."}]},
    ]
    body = {
        "runSettings": {"model": "models/m"},
        "systemInstruction": {},
        "chunkedPrompt": {"chunks": chunks},
    }
    assert said(json.dumps(body)) == [
        ("user", "What bird?"),
        ("reasoning", "Red chest."),
        ("assistant", "A robin."),
    ]
    reading = read(json.dumps(body))
    assert (reading.format, reading.model, reading.uncounted) == ("ai_studio", "m", ("images",))


def test_sharegpt():
    turns = {
        "human": "Tide?",
        "function_call": json.dumps({"name": "tide", "arguments": ARGUMENTS}),
        "observation": "6",
    }
    body = {
        "conversations": [{"from": who, "value": text} for who, text in turns.items()],
        "tools": json.dumps([TOOL]),
    }
    reading = read(json.dumps(body))
    assert (reading.format, reading.scenario.toolbox.tools[0].name) == ("sharegpt", "tide")
    assert reading.scenario.chats[0].messages[1:] == (
        Message(role="assistant", calls=(ToolCall(id="call_1", name="tide", arguments=ARGUMENT_TEXT),)),
        Message(role="tool", name="tide", call_id="call_1", text="6"),
    )


@pytest.mark.parametrize(
    ("second", "key"),
    [
        ({"role": "wizard", "content": "x"}, "read.role"),
        ({"role": "user", "words": "x"}, "read.message"),
        ("x", "read.message"),
    ],
)
def test_a_damaged_message_is_named(refusal, second, key):
    error = refusal(read, json.dumps([{"role": "user", "content": "Hi"}, second]))
    assert (error.key, error.values["number"]) == (key, 2)
