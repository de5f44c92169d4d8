import itertools

import pytest
from hypothesis import given

from mostrador import Chat, Document, InputError, Message, Scenario, Settings, replay
from mostrador.engine.counted_scenario import CountedScenario
from mostrador.engine.replay import replay_with
from mostrador.scenario import Tool, Toolbox, ToolCall
from mostrador.scenario.editing import continued
from mostrador.strategies import STRATEGIES
from tests.making import CORE, chat, random_scenario, recount, seeds, small_talk


@pytest.mark.parametrize("strategy", STRATEGIES)
@given(seeds)
def test_a_request_recounts_to_its_prompt_tokens_and_its_layers(strategy, seed):
    scenario = random_scenario(seed, strategy=strategy, options={"trigger": 100, "keep_messages": 4})
    result, settings = replay(scenario), scenario.settings
    for record in result.records:
        assert recount(result.request(record.turn.number)["messages"], settings.tokenizer) == record.prompt_tokens
        assert record.total == record.prompt_tokens + settings.reply
        assert record.fits == (record.total <= settings.window)
        for layer in ("system", "history", "tools", "memory", "retrieval"):
            assert getattr(record.layers, layer) == sum(
                p.tokens for p in list(record.request.pieces()) if p.layer == layer
            )


@pytest.mark.parametrize("strategy", ["truncate", "summarize", "select"])
@given(seeds)
def test_a_turn_fits_whenever_its_essentials_do(strategy, seed):
    scenario = random_scenario(seed, strategy=strategy)
    for record in replay(scenario).records:
        chat, turn = record.chat, record.turn
        essentials = chat.pinned_tokens + chat.tokens(turn.question, turn.end) + 3 + scenario.settings.reply
        assert record.fits == (essentials <= scenario.settings.window)
        assert record.holds(turn.question)


@given(seeds)
def test_every_message_is_on_the_counter_or_left_off_by_a_rule(seed):
    result = replay(random_scenario(seed))
    for record in result.records:
        sent = [piece.position for piece in list(record.request.pieces()) if piece.source == "chat"]
        off = result.left_off(record, 1000)
        assert sent == sorted(sent)
        assert sorted(sent + [each.piece.position for each in off]) == list(range(record.turn.end))
        assert sum(each.piece.tokens for each in off) == record.left_off_tokens
        assert all(each.piece.turn <= each.since <= record.turn.number for each in off)


@given(seeds)
def test_no_call_is_parted_from_its_result(seed):
    result = replay(random_scenario(seed))
    for record in result.records:
        messages = [piece.message for piece in list(record.request.pieces())]
        assert [call.id for m in messages for call in m.calls] == [m.call_id for m in messages if m.call_id]


@given(seeds)
def test_a_turn_ignores_later_turns(seed):
    scenario = random_scenario(seed)
    turn = seed % scenario.turn_count + 1
    assert replay(continued(scenario, turn, [])).request() == replay(scenario).request(turn)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_replaying_one_turn_gives_what_replaying_all_gives(strategy):
    for seed in range(15):
        scenario = random_scenario(seed, strategy=strategy, large_steps=seed % 3 == 0)
        last = scenario.turn_count
        assert (
            replay_with(CountedScenario(scenario), scenario.settings, only=last).request() == replay(scenario).request()
        )


@given(seeds)
def test_truncate_keeps_the_longest_run_of_whole_turns(seed):
    scenario = random_scenario(seed, strategy="truncate")
    for record in replay(scenario).records:
        (first, _), chat = record.packed.spans[0], record.chat
        if record.fits and first:
            assert first in (*chat.starts, record.turn.question)
            older = max(start for start in chat.starts if start < first)
            assert record.total + chat.tokens(older, first) > scenario.settings.window


@given(seeds)
def test_budgets_hold_and_memory_skips_what_history_has(seed):
    scenario = random_scenario(seed, memory=True, retrieval=True)
    result, settings = replay(scenario), scenario.settings
    for record in result.records:
        room = max(settings.window - settings.reply - record.layers.system - record.layers.question, 0)
        assert record.layers.memory <= room * settings.memory_share / 100
        assert record.layers.retrieval <= room * 0.25
        assert record.summary_tokens <= room * 0.15
        brought = {result.counted.store.entries[index].text for index in record.memories}
        asked = [p.message.text for p in list(record.request.pieces()) if p.message.role == "user"]
        assert brought.isdisjoint(c.text for text in asked for c in result.counted.reader.read(text) if c.matters)


def test_select_keeps_the_latest_turn_and_the_relevant_one_in_order():
    texts = [*small_talk(8), "My bicycle is teal.", "Nice.", *small_talk(20, first=9), "Which color is the bicycle?"]
    result = replay(Scenario(chats=[chat(*texts)], settings=Settings(strategy="select", window=200, reply=20)))
    asked = [m["content"] for m in result.request()["messages"] if m["role"] == "user"]
    assert "My bicycle is teal." in asked
    assert asked[-2:] == ["What is known about glacier 28?", "Which color is the bicycle?"]
    assert result.at().left_off_tokens > 1000


@pytest.mark.parametrize("strategy", CORE)
def test_a_question_larger_than_the_window_is_kept_whole_and_does_not_fit(strategy):
    question = "word " * 300
    result = replay(
        Scenario(chats=[chat("Hi", "Hello")], question=question, settings=Settings(strategy=strategy, window=300))
    )
    assert not result.at().fits
    assert result.request()["messages"][-1]["content"] == question


@pytest.mark.parametrize("strategy", CORE)
def test_a_last_reply_larger_than_the_whole_budget_fits_or_is_refused(strategy):
    talk = chat("Tell me about rivers.", "Rivers flow to the sea. " * 400, "And lakes?")
    record = replay(Scenario(chats=[talk], settings=Settings(strategy=strategy, window=500, reply=50))).at()
    assert record.fits == (strategy != "reject")


def test_a_budget_that_ends_between_a_call_and_its_result_takes_both_or_neither():
    call = Message(role="assistant", calls=[ToolCall(id="1", name="look", arguments="{}")])
    answer = Message(role="tool", name="look", call_id="1", text="rain " * 30)
    messages = [Message(role="user", text="Weather?"), call, answer, *chat("", "Wet.", "Thanks").messages[1:]]
    kept = set()
    for strategy, window in itertools.product(CORE, range(16, 90)):
        body = replay(
            Scenario(chats=[Chat(messages=messages)], settings=Settings(strategy=strategy, window=window, reply=0))
        ).request()
        kept.add(sum("tool_calls" in m or "tool_call_id" in m for m in body["messages"]))
    assert kept == {0, 2}


def test_a_new_chat_starts_with_no_history_and_a_leading_answer_joins_turn_one():
    greeting = Chat(messages=[Message(role="assistant", text="Welcome"), *chat("Hi", "Hello").messages])
    result = replay(Scenario(chats=[greeting, chat("Again")]))
    assert [[m["content"] for m in result.request(turn)["messages"]] for turn in (1, 2)] == [
        ["Welcome", "Hi"],
        ["Again"],
    ]


@pytest.mark.parametrize(("carry", "later"), [(False, []), (True, ["plan", "conclude"])])
def test_reasoning_is_sent_within_its_turn_and_later_only_if_it_carries_over(carry, later):
    messages = [
        Message(role="user", text="Go"),
        Message(role="assistant", kind="reasoning", text="plan"),
        Message(role="assistant", calls=[ToolCall(id="1", name="look")]),
        Message(role="tool", name="look", call_id="1", text="seen"),
        Message(role="assistant", kind="reasoning", text="conclude"),
        Message(role="assistant", text="Done"),
    ]
    result = replay(
        Scenario(
            chats=[Chat(messages=messages)], question="More", settings=Settings(carry_reasoning=carry, reasoning=100)
        )
    )
    assert [p.message.text for p in list(result.at(1).request.pieces())] == ["Go", "plan", "", "seen"]
    assert [p.message.text for p in list(result.at(2).request.pieces()) if p.layer == "reasoning"] == later
    assert result.at(1).layers.reasoning == 100 + 5


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("system", ["", "Be kind"])
def test_tool_definitions_are_counted_as_in_a_whole_request(strategy, system):
    scenario = random_scenario(7, strategy=strategy, memory=True).but(
        system=system, toolbox=Toolbox(tools=[Tool(name="look")])
    )
    result = replay(scenario)
    for record in result.records:
        messages = [piece.message for piece in list(record.request.pieces())]
        assert record.prompt_tokens == result.counted.framing.request(messages, scenario.toolbox)


def test_a_whole_document_is_sent_and_a_searched_one_gives_its_matching_passage():
    text = (
        "Las llaves se guardan en la recepción, dentro de la caja verde que está junto a la ventana.\n\n"
        + "Otro asunto. " * 90
    )
    scenario = Scenario(
        documents=[Document(text=text)], question="¿Donde guardo la llave?", settings=Settings(retrieval=True)
    )
    assert [m["content"] for m in replay(scenario).request()["messages"][:-1]] == [text.split("\n\n")[0]]
    assert replay(scenario.but(documents=[Document(text=text, whole=True)])).request()["messages"][0]["content"] == text


def test_each_message_is_tokenized_once():
    from mostrador.counting.framing import Framing
    from mostrador.counting.tokenizers import Tokenizer, get_tokenizer

    real, seen = get_tokenizer("o200k_base"), []
    spy = Tokenizer("spy", lambda text: seen.append(text) or real.ids(text), real.token_bytes)
    counted = CountedScenario(Scenario(chats=[chat(*small_talk(100))]), Framing(spy))
    for strategy in CORE:
        replay_with(counted, Settings(strategy=strategy))
    assert len(seen) == len(set(seen))


def test_a_turn_that_does_not_exist_is_refused():
    with pytest.raises(InputError, match="from 1 to 1"):
        replay(Scenario(question="Hi")).at(2)
