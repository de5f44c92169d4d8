"""Four strategies against the real, pinned libraries, on 500 seeded conversations each."""

import asyncio
import random

import pytest
from langchain.agents.middleware import ClearToolUsesEdit, SummarizationMiddleware
from langchain_core.language_models.fake_chat_models import FakeListChatModel
from langchain_core.messages import AIMessage, HumanMessage, SystemMessage, ToolMessage, trim_messages
from llama_index.core.base.llms.types import ChatMessage, TextBlock, ToolCallBlock
from llama_index.core.memory import Memory
from llama_index.core.storage.chat_store.base_db import AsyncDBChatStore, MessageStatus

from mostrador import Message, Scenario, Settings, replay
from mostrador.counting.framing import Framing
from mostrador.counting.tokenizers import get_tokenizer
from mostrador.scenario import ToolCall
from mostrador.strategies import STRATEGIES
from mostrador.strategies.frameworks.langchain_summary import HEADING
from tests.making import random_chat

FRAMING = Framing(get_tokenizer("o200k_base"))
CONVERSATIONS = 500


def cases(strategy, options):
    for seed in range(CONVERSATIONS):
        rng = random.Random(seed)
        settings = Settings(strategy=strategy, window=rng.randint(40, 900), reply=20, options=options(rng))
        scenario = Scenario(
            system=rng.choice(["", "Be kind. " * rng.randint(1, 9)]),
            chats=[random_chat(rng, tools=True)],
            settings=settings,
        )
        yield replay(scenario), settings.options, settings.window - settings.reply


def to_langchain(message):
    if message.role == "tool":
        return ToolMessage(message.text, tool_call_id=message.call_id, name=message.name)
    if message.role == "assistant":
        return AIMessage(
            message.text, tool_calls=[{"id": c.id, "name": c.name, "args": {"q": 1}} for c in message.calls]
        )
    return (SystemMessage if message.role == "system" else HumanMessage)(message.text)


def from_langchain(message):
    if message.type == "tool":
        return Message(role="tool", text=message.content, name=message.name, call_id=message.tool_call_id)
    calls = [ToolCall(id=c["id"], name=c["name"], arguments='{"q": 1}') for c in getattr(message, "tool_calls", ())]
    return Message(
        role={"human": "user", "ai": "assistant"}.get(message.type, "system"), text=message.content, calls=calls
    )


def counter(messages):
    return 3 + sum(FRAMING.message(from_langchain(message)) for message in messages)


def given_so_far(record, *, system):
    pieces = [*(record.chat.pinned if system else ()), *record.chat.pieces[: record.turn.end]]
    return [to_langchain(piece.message) for piece in pieces]


def ours(result, record, *, system=True):
    return [piece.message for piece in list(record.request.pieces()) if system or piece.source != "system"]


def test_langchain_trim():
    cuts = 0
    for result, options, limit in cases(
        "langchain-trim", lambda rng: {"include_system": rng.randint(0, 1), "start_on_human": rng.randint(0, 1)}
    ):
        for record in result.records[-4:]:
            kept = trim_messages(
                given_so_far(record, system=True),
                max_tokens=limit,
                token_counter=counter,
                include_system=bool(options["include_system"]),
                start_on="human" if options["start_on_human"] else None,
            )
            assert ours(result, record) == list(map(from_langchain, kept))
            cuts += bool(record.left_off_tokens)
    assert cuts > CONVERSATIONS


def test_clear_tools():
    cleared = 0
    for result, options, _ in cases(
        "clear-tools", lambda rng: {"trigger": rng.randint(0, 900), "keep_results": rng.randint(0, 4)}
    ):
        for record in result.records[-4:]:
            messages = given_so_far(record, system=False)
            ClearToolUsesEdit(trigger=options["trigger"], keep=options["keep_results"]).apply(
                messages, count_tokens=counter
            )
            assert ours(result, record, system=False) == list(map(from_langchain, messages))
            cleared += bool(record.packed.quirks.cleared)
    assert cleared > CONVERSATIONS


def test_langchain_summary():
    def options(rng):
        keep = rng.choice([{}, {"keep_messages": rng.randint(1, 9)}, {"keep_tokens": rng.randint(1, 300)}])
        return keep | {"summarizer_input": rng.choice([4000, rng.randint(10, 400)])}

    folded = unseen = 0
    for result, chosen, limit in cases("langchain-summary", options):
        folds, shown = iter([fold for record in result.records for fold in record.packed.folds]), []
        keep = (
            ("tokens", chosen["keep_tokens"])
            if "keep_tokens" in chosen
            else ("messages", chosen.get("keep_messages", 20))
        )
        middleware = SummarizationMiddleware(
            FakeListChatModel(responses=[""]),
            trigger=("tokens", limit),
            keep=keep,
            token_counter=counter,
            trim_tokens_to_summarize=chosen["summarizer_input"],
            summarizer=lambda seen, shown=shown: shown.extend(seen) or "stub",
        )
        state = []
        for record in result.records:
            counted, turn = record.chat, record.turn
            following = counted.turns[turn.number].start if turn.number < len(counted.turns) else len(counted.pieces)
            for index in range(turn.start, following + 1):
                answers = turn.question < index < turn.end and counted.role(index) == "assistant" != counted.role(
                    index - 1
                )
                if (answers or index == turn.end) and (update := middleware.before_model({"messages": state}, None)):
                    fold, state = next(folds), update["messages"][1:]
                    seen = [m.content for m in shown if not m.additional_kwargs.get("lc_source")]
                    assert [piece.message.text for piece in fold.read if piece.source == "chat"] == seen
                    assert state[0].content.startswith(HEADING)
                    state[0].content = fold.text  # The same summary, so that the next trigger sees the same count.
                    shown.clear()
                    folded += 1
                if index == turn.end:
                    assert ours(result, record, system=False) == list(map(from_langchain, state))
                if index < following:
                    state = [*state, to_langchain(counted.pieces[index].message)]
        assert next(folds, None) is None
        unseen += bool(result.at().packed.quirks.unseen)
    assert folded > CONVERSATIONS and unseen > 20


class ListStore(AsyncDBChatStore):
    """LlamaIndex's own store is SQLite, which is ten times slower here. The queue's logic is not in it."""

    active: list = []  # noqa: RUF012  Pydantic copies it.

    async def get_messages(self, key, status=MessageStatus.ACTIVE, **_):
        return list(self.active)

    async def add_message(self, key, message, status=MessageStatus.ACTIVE):
        self.active.append(message)

    async def archive_oldest_messages(self, key, n):
        del self.active[:n]


ListStore.__abstractmethods__ = frozenset()


def test_llamaindex():
    async def check(result, options, limit, store):
        memory = Memory.from_defaults(
            token_limit=limit,
            tokenizer_fn=FRAMING.tokenizer.encode,
            chat_store=store,
            chat_history_token_ratio=options.get("history_percent", 70) / 100,
            token_flush_size=options.get("flush", 3000),
        )
        counted = result.at().chat
        ends = {record.turn.end: record for record in result.records}
        for end, piece in enumerate([*counted.pinned, *counted.pieces], 1 - len(counted.pinned)):
            calls = [
                ToolCallBlock(tool_call_id=c.id, tool_name=c.name, tool_kwargs=c.arguments) for c in piece.message.calls
            ]
            await memory.aput(ChatMessage(role=piece.message.role, blocks=[TextBlock(text=piece.message.text), *calls]))
            if end in ends:
                kept = [(m.role.value, m.content or "") for m in await memory.aget()]
                assert [(m.role, m.text) for m in ours(result, ends[end])] == kept

    def options(rng):
        return rng.choice([{}, {"flush": rng.randint(1, 200), "history_percent": rng.randint(30, 100)}])

    flushed = 0
    for number, case in enumerate(cases("llamaindex", options)):
        asyncio.run(check(*case, ListStore() if number >= 10 else None))
        flushed += bool(case[0].first_loss)
    assert flushed > CONVERSATIONS / 2


@pytest.mark.parametrize("name", ["langchain-trim", "langchain-summary", "clear-tools", "llamaindex"])
def test_the_configuration_shown_runs_with_the_real_library(name):
    class Model(FakeListChatModel):
        def get_num_tokens_from_messages(self, messages, tools=None):
            return counter(messages)

    scope = {"model": Model(responses=[""]), "messages": [HumanMessage("x " * 2000), HumanMessage("Hi")]}
    exec(STRATEGIES[name].framework.snippet(Settings()), scope)
    assert {
        "langchain-trim": lambda: [message.content for message in scope["kept"]] == ["Hi"],
        "langchain-summary": lambda: scope["middleware"].trigger == ("tokens", 1792),
        "clear-tools": lambda: (scope["edit"].trigger, scope["edit"].keep) == (100_000, 3),
        "llamaindex": lambda: scope["memory"].token_limit == 1792,
    }[name]()
