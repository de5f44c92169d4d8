"""How well answers are checked against their rules.

Usage: python -m benchmarks.obedience FILE

Each line of FILE has a `rule`, an `answer`, whether it `obeyed`, and perhaps the `prompt` that holds the rule.
The checks were written with half of IFEval's rules in view, by their hash, so the other half is reported apart.
"""

import hashlib
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from mostrador import Chat, Fact, Message, Scenario
from mostrador.analysis.facts.following import Facts
from mostrador.analysis.facts.obedience import obedience
from mostrador.analysis.results import Results


def verdict(case: dict[str, Any]) -> bool | None:
    said = Message(role="user", text=case.get("prompt", case["rule"])), Message(role="assistant", text=case["answer"])
    found = obedience(Facts(Results(Scenario(chats=(Chat(messages=said),)))), Fact(text=case["rule"]))
    return found.verdicts[1].obeyed if found.verdicts else None


def was_in_view(case: dict[str, Any]) -> bool:
    return hashlib.sha256(case["rule"].encode()).digest()[0] % 2 == 0


def measure(cases: Sequence[dict[str, Any]]) -> dict[str, int]:
    pairs = [(verdict(case), case["obeyed"]) for case in cases]
    return {
        "answers": len(pairs),
        "with a verdict": sum(ours is not None for ours, _ in pairs),
        "agree": sum(ours == theirs for ours, theirs in pairs),
        "wrongly accused": pairs.count((False, True)),
    }


if __name__ == "__main__":
    every = [json.loads(line) for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()]
    print("In view: ", measure([case for case in every if was_in_view(case)]))
    print("The rest:", measure([case for case in every if not was_in_view(case)]))
