"""How many of a chat's instructions, facts and corrections are found, as sure or as suggestions.

Usage: python -m benchmarks.understanding FILE

Each line of FILE is a chat: `user` has its messages, and each other list has key words that appear once in them.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mostrador import Chat, Message, Scenario
from mostrador.engine.counted_scenario import CountedScenario
from mostrador.language.statements import Statement


def checks(chat: dict[str, Any]) -> Iterator[tuple[str, object, bool]]:
    """For each key word: its list, and whether it was taken for what that list counts."""
    messages = tuple(Message(role="user", text=text) for text in chat["user"])
    counted = CountedScenario(Scenario(chats=(Chat(messages=messages),)))

    def having(key: str, *kinds: str) -> list[Statement]:
        return [each for each in counted.statements.all if key.lower() in each.text.lower() and each.kind in kinds]

    either = ("instruction", "personal")
    for name, kinds in (("instructions", either[:1]), ("facts", either[1:]), ("noise", either)):
        yield from ((name, key, bool(having(key, *kinds))) for key in chat[name])
    for old, new in chat["replaces"]:
        later = [counted.statements.replacements.get(each) for each in having(old, *either)]
        yield "replaces", (old, new), any(each in later for each in having(new, *either))
    for key in chat["stands"]:
        yield "stands", key, any(each in counted.statements.replacements for each in having(key, *either))


def measure(path: Path) -> dict[str, tuple[int, int]]:
    """For each list, how many were taken and how many there are. For `noise` and `stands`, fewer is better."""
    results = [check for line in path.read_text(encoding="utf-8").splitlines() for check in checks(json.loads(line))]
    taken = Counter(name for name, _, was_taken in results if was_taken)
    return {name: (taken[name], count) for name, count in Counter(name for name, _, _ in results).items()}


if __name__ == "__main__":
    for name, (taken, count) in measure(Path(sys.argv[1])).items():
        print(f"{name:14}{taken:4} of {count:4}  {taken / count:.0%}")
