import datetime
import io
import json
import zipfile

import pytest

from mostrador.base import limits
from mostrador.readers import open_source, read


def node(role, content, *, name=None, **fields):
    content = {"content_type": "text", "parts": [content]} if isinstance(content, str) else content
    return {"author": {"role": role, "name": name}, "content": content, **fields}


def chatgpt(*messages, title="Bread", day=0):
    mapping = {"0": {"message": None, "parent": None}}
    mapping |= {str(id): {"message": message, "parent": str(id - 1)} for id, message in enumerate(messages, 1)}
    time = 1772452800 + 86400 * day
    return {"title": title, "create_time": time, "mapping": mapping, "current_node": str(len(messages))}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content if isinstance(content, str) else json.dumps(content))
    return buffer.getvalue()


def test_each_chatgpt_message_goes_to_its_layer(said):
    export = chatgpt(
        node("system", ""),
        node(
            "user",
            {"content_type": "user_editable_context", "user_profile": "Baker", "user_instructions": "Grams"},
        ),
        node("assistant", {"content_type": "model_editable_context", "model_set_context": "Has no oven"}),
        node(
            "user",
            {
                "content_type": "multimodal_text",
                "parts": [{"content_type": "image_asset_pointer"}, "Why flat?"],
            },
        ),
        node("assistant", {"content_type": "thoughts", "thoughts": [{"content": "Old yeast?"}]}),
        node("assistant", {"content_type": "reasoning_recap", "content": "Thought for 2s"}),
        node("assistant", {"content_type": "code", "text": "search('yeast')"}, recipient="web.run"),
        node("tool", {"content_type": "tether_quote", "text": "Yeast dies."}),
        node("tool", {"content_type": "tether_browsing_display", "result": "Heat kills it."}),
        node("assistant", "Bakes bread", recipient="bio"),
        node(
            "assistant",
            '\ue203Ask\ue204 \ue200entity\ue202["people","Pasteur"]\ue201.\ue200cite\ue202turn0\ue201【1†source】',
        ),
    )
    assert said(json.dumps(export)) == [
        ("system", "Baker\nGrams"),
        ("memory", "Has no oven"),
        ("user", "Why flat?"),
        ("reasoning", "Old yeast?"),
        ("assistant", ""),
        ("retrieval", "Yeast dies.\n\nHeat kills it."),
        ("assistant", ""),
        ("tool", ""),
        ("assistant", "Ask Pasteur."),
    ]
    reading = read(json.dumps(export))
    assert [m.name for m in reading.scenario.chats[0].messages if m.role == "tool"] == ["web_run", "bio"]
    assert reading.uncounted == ("system_prompt", "images", "full_reasoning", "tool_results")


@pytest.mark.parametrize(("current", "answer"), [("2", "First"), ("again", "Second"), (None, "Second")])
def test_only_the_branch_on_screen_is_read(said, current, answer):
    export = chatgpt(node("user", "Hi"), node("assistant", "First", create_time=1))
    export["mapping"]["again"] = {"parent": "1", "message": node("assistant", "Second", create_time=2)}
    export["mapping"]["0"]["parent"] = "1"  # A loop.
    assert said(json.dumps({**export, "current_node": current})) == [("user", "Hi"), ("assistant", answer)]


def test_claude_blocks_branches_and_attachments(said):
    blocks = [
        {"type": "thinking", "thinking": "Count them."},
        {"type": "tool_use", "name": "repl", "input": {}},
        {"type": "tool_result", "name": "repl", "content": [{"type": "text", "text": "2"}]},
        {"type": "text", "text": "Two."},
    ]
    pasted = {"file_name": "paste.txt", "extracted_content": "eggs, flour"}
    messages = [
        {
            "uuid": "a",
            "sender": "human",
            "text": "",
            "content": [],
            "attachments": [pasted],
            "files": [{"file_name": "a.PNG"}],
        },
        {
            "uuid": "b",
            "parent_message_uuid": "a",
            "sender": "assistant",
            "text": "Repeated",
            "content": blocks,
        },
        {"uuid": "c", "parent_message_uuid": "a", "sender": "assistant", "text": "Another try"},
    ]
    export = json.dumps([{"name": "List", "chat_messages": messages, "current_leaf_message_uuid": "b"}])
    assert said(export) == [
        ("user", "eggs, flour"),
        ("reasoning", "Count them."),
        ("assistant", ""),
        ("tool", "2"),
        ("assistant", "Two."),
    ]
    assert read(export).uncounted == ("system_prompt", "images")


def test_a_conversation_with_no_text_is_listed_and_passed_over(said):
    export = json.dumps([{"chat_messages": [{"sender": "human", "text": text}]} for text in ("", "Hi")])
    assert [(listed.title, listed.turns) for listed in open_source(export).listing] == [("", 0), ("Hi", 1)]
    assert said(export) == [("user", "Hi")]
    assert said(export, conversation=1) == []


THREE = [
    chatgpt(node("user", "One")),
    {"title": "Lost", "create_time": None},
    chatgpt(node("user", "Three"), day=3),
]


@pytest.mark.parametrize(
    "data",
    [
        json.dumps(THREE),
        json.dumps({"version": 1, "conversations": THREE, "user": {}}, indent=1),
        zipped({"export/conversations.json": THREE, "user.json": {}, "__MACOSX/._conversations.json": "\0"}),
        zipped({"conversations-10.json": THREE[2:], "conversations-9.json": THREE[:2]}),
    ],
    ids=["list", "object", "zip", "zip in parts"],
)
def test_one_broken_conversation_does_not_cost_the_others(refusal, data):
    steps = []
    source = open_source(data, progress=steps.append)
    assert source.format == "chatgpt"
    assert [(item.number, item.title, item.turns, bool(item.problem)) for item in source.listing] == [
        (1, "Bread", 1, False),
        (2, "Lost", 0, True),
        (3, "Bread", 1, False),
    ]
    assert [(chat.date, chat.messages[0].text) for chat in source.read([3, 1]).scenario.chats] == [
        (datetime.date(2026, 3, 5), "Three"),
        (datetime.date(2026, 3, 2), "One"),
    ]
    assert refusal(source.read, [2]).key == "read.no_conversation"
    assert refusal(source.read, [0]).key == refusal(source.read, [4]).key == "read.number"
    assert steps == sorted(set(steps)) and steps[-1] == 1


def test_picked_chats_share_a_system_prompt_only_if_all_have_it():
    source = open_source(json.dumps([chatgpt(node("system", rule), node("user", "Hi")) for rule in "AAB"]))
    assert source.read([1, 2]).scenario.system == "A"
    mixed = source.read([1, 3]).scenario
    assert (mixed.system, [chat.messages[0].text for chat in mixed.chats]) == ("", ["A", "B"])


def test_a_zip_of_loose_files_skips_those_that_are_not_conversations():
    source = open_source(zipped({"a.json": THREE[0], "account.json": {"id": 1}, "b.json": '{"mapping": '}))
    assert [(item.title, bool(item.problem)) for item in source.listing] == [
        ("Bread", False),
        ("b.json", True),
    ]


def test_zips_that_cannot_be_used(refusal, monkeypatch):
    whole = zipped({"conversations.json": THREE})
    assert refusal(read, whole[:-30]).key == "read.zip"
    assert refusal(read, zipped({"word/document.xml": "<w/>"})).key == "read.word_broken"
    monkeypatch.setattr(limits, "INFLATED_ZIP_BYTES", 100)
    assert refusal(read, whole).key == "read.inflated"
