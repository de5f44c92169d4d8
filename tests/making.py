"""Conversations for tests, and a slow, obvious count to check the engine against."""

import base64
import datetime
import json
import random
import zlib

import tiktoken
from hypothesis import strategies as st

from mostrador import Chat, Document, Memory, Message, Scenario, Settings
from mostrador.scenario import ToolCall

WORDS = [
    "garden",
    "tomato",
    "river",
    "winter",
    "engine",
    "paper",
    "música",
    "jardín",
    "camión",
    "ticket",
    "lamp",
    "🧁",
    "$5",
    "<b>",
    "cloud",
    "seven",
]
STATEMENTS = ["I live in Lima.", "Never use lists.", "Me llamo Iñaki.", "Remember that the code is 4471.", "Why?"]
CORE = ("truncate", "summarize", "select", "reject")


def chat(*texts, date=None):
    messages = [Message(role=("user", "assistant")[index % 2], text=text) for index, text in enumerate(texts)]
    return Chat(messages=messages, date=date)


def small_talk(turns, language="en", first=1):
    subjects = {
        "en": ("What is known about glacier {n}?", "Glacier {n} moves slowly down its valley and carves the rock. "),
        "es": ("¿Qué se sabe del glaciar {n}?", "El glaciar {n} baja despacio por su valle y talla la roca. "),
    }
    question, answer = subjects[language]
    return [text.format(n=n) for n in range(first, first + turns) for text in (question, answer * 3)]


def transcript(texts):
    return "\n\n".join(f"{('User', 'Assistant')[index % 2]}: {text.strip()}" for index, text in enumerate(texts))


def random_chat(rng, *, tools, turns=None, date=None):
    def words(most):
        return " ".join(rng.choices(WORDS, k=rng.randint(1, most))).capitalize() + "."

    messages = [Message(role="assistant", text=words(8))] if rng.random() < 0.15 else []
    for turn in range(turns or rng.randint(1, 14)):
        text = rng.choice(["\n", " "]).join([words(12), *rng.sample(STATEMENTS, rng.randint(0, 2))])
        messages.append(Message(role="user", text=text))
        for step in range(rng.choice([0, 0, 1, 2]) if tools else 0):
            calls = [
                ToolCall(id=f"c{turn}_{step}_{n}", name="look", arguments='{"q": 1}') for n in range(rng.randint(1, 2))
            ]
            messages.append(Message(role="assistant", calls=calls))
            messages += [Message(role="tool", name="look", call_id=call.id, text=words(40)) for call in calls]
        if rng.random() < 0.92:
            messages.append(Message(role="assistant", text=words(45)))
    return Chat(messages=messages, date=date)


def random_scenario(seed, **settings):
    rng = random.Random(seed)
    tools = rng.random() < 0.3
    chats = [random_chat(rng, tools=tools, date=datetime.date(2026, 1, day + 1)) for day in range(rng.randint(1, 2))]
    drawn = {
        "window": rng.choice([60, 200, 350, 600, 900]) + rng.randint(0, 40),
        "reply": rng.choice([0, 20, 50]),
        "strategy": rng.choice(CORE),
        "memory": rng.random() < 0.5,
        "retrieval": rng.random() < 0.5,
        "memory_share": rng.choice([10, 30]),
        "placement": rng.choice(["question", "history"]),
        "tokenizer": rng.choice(["o200k_base", "r50k_base"]),
    }
    return Scenario(
        system=rng.choice(["", "Be kind."]),
        chats=chats,
        question=rng.choice(["", "Which tomato?"]),
        memories=[Memory(text="Owns a red lamp.")],
        documents=[
            Document(
                name="d", text="\n\n".join(f"The {word} is kept in room {n}. " * 4 for n, word in enumerate(WORDS))
            )
        ],
        settings=Settings(**drawn | settings),
    )


seeds = st.integers(0, 10**6)


def recount(messages, tokenizer="o200k_base"):
    """Chat Completions messages, counted with plain tiktoken by the published rules."""

    def count(text):
        return len(tiktoken.get_encoding(tokenizer).encode(text or "", disallowed_special=()))

    total = 3
    for message in messages:
        total += 3 + count(message["content"])
        total += count(message["name"]) + 3 if message["role"] == "tool" else count(message["role"])
        for call in message.get("tool_calls", ()):
            total += count(call["function"]["name"]) + count(call["function"]["arguments"]) + 3
    return total


def unpacked(packed):
    return json.loads(zlib.decompress(base64.b64decode(packed)))
