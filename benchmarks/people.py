"""How much of what is followed unasked is real, on chats that people had.

Usage: python -m benchmarks.people FILE

Each line of FILE is a chat. `user` has the user's messages, or `messages` has everyone's. `instructions`, `facts` and
`borderline` have phrases of them, and `corrections`, if it is there, has pairs of phrases.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from mostrador import Chat, Message, Scenario
from mostrador.analysis.facts.picking import picked_facts
from mostrador.engine.counted_scenario import CountedScenario
from mostrador.language.matching import overlap


def checks(chat: dict[str, Any]) -> Iterator[tuple[str, bool, str]]:
    """Each is the name of a figure, whether this case counts toward it, and the text in question."""
    said = chat.get("user") or [message["content"] for message in chat["messages"] if message["role"] == "user"]
    counted = CountedScenario(Scenario(chats=(Chat(messages=tuple(Message(role="user", text=each) for each in said)),)))
    followed = [fact.text for fact in picked_facts(counted)]
    real = [*chat["instructions"], *chat["facts"], *chat["borderline"]]

    def is_among(text: str, phrases: Iterable[str]) -> bool:
        return any(overlap(text, phrase) for phrase in phrases)

    yield from (("Followed, and real or borderline", is_among(text, real), text) for text in followed)
    if not real:
        yield "Chats with nothing, where nothing is followed", not followed, " / ".join(followed)
    if rules := chat["instructions"]:
        yield "Chats with an instruction, where one is followed", any(is_among(t, rules) for t in followed), rules[0]
    corrected = [old for old, _ in chat.get("corrections", ())]
    false = [old.text for old in counted.statements.replacements if not is_among(old.text, corrected)]
    yield "Chats with no false correction", not false, " / ".join(false)


def measure(chats: Iterable[dict[str, Any]]) -> dict[str, tuple[int, int]]:
    results = [check for chat in chats for check in checks(chat)]
    held = Counter(name for name, holds, _ in results if holds)
    return {name: (held[name], count) for name, count in sorted(Counter(name for name, _, _ in results).items())}


if __name__ == "__main__":
    lines = Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()
    for name, (held, count) in measure(map(json.loads, lines)).items():
        print(f"{name:50}{held:4} of {count:4}  {held / count:.0%}")
