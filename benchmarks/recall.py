"""How often the ranking of `select` finds all the evidence for a question of LoCoMo (Maharana et al., ACL 2024).

Usage: python benchmarks/recall.py FILE

A message is `speaker: text [caption]` and costs its o200k_base tokens plus 4. The question comes after the whole
conversation. Messages are picked singly, in the order in which `select` ranks their turns, until the budget is full.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from mostrador import Chat, Message, Scenario
from mostrador.engine.counted_scenario import CountedScenario
from mostrador.language.bm25 import fill
from mostrador.strategies import select

BUDGETS = (2048, 4096)


def _lines(talk: dict[str, Any]) -> list[dict[str, Any]]:
    sessions = sorted(int(match[1]) for key in talk if (match := re.fullmatch(r"session_(\d+)", key)))
    return [line for number in sessions for line in talk[f"session_{number}"]]


def _message(line: dict[str, Any], user: str) -> Message:
    caption = f" [{line['blip_caption']}]" if line.get("blip_caption") else ""
    return Message(
        role="user" if line["speaker"] == user else "assistant", text=f"{line['speaker']}: {line['text']}{caption}"
    )


def hits(sample: dict[str, Any]) -> Iterator[list[bool]]:
    """For each question of categories 1-4 with valid evidence: whether all of it is within each budget."""
    lines = _lines(sample["conversation"])
    indexes = {line["dia_id"]: index for index, line in enumerate(lines)}
    user = sample["conversation"].get("speaker_a") or lines[0]["speaker"]
    chat = Chat(messages=tuple(_message(line, user) for line in lines))
    (counted,) = CountedScenario(Scenario(chats=(chat,), question="?")).chats
    *said, asked = counted.pieces
    costs, turns = np.array([piece.tokens for piece in said]), np.array([piece.turn - 1 for piece in said])
    for question in sample["qa"]:
        evidence = question.get("evidence")
        if int(question["category"]) <= 4 and evidence and all(key in indexes for key in evidence):
            message = Message(role="user", text=question["question"])
            last = counted.turns[-1]._replace(asked=asked._replace(message=message))
            rank_of_turn = select.ranking(select.relevance(counted, last)).argsort()
            order = rank_of_turn[turns].argsort(kind="stable")
            yield [{indexes[key] for key in evidence} <= {*fill(order, costs, budget)} for budget in BUDGETS]


def _shares(found: list[list[bool]]) -> dict[int, float]:
    return dict(zip(BUDGETS, np.mean(found, axis=0).round(4).tolist(), strict=True))


def main(path: Path) -> None:
    samples = json.loads(path.read_text(encoding="utf-8-sig"))
    found = [list(hits(sample)) for sample in (samples if isinstance(samples, list) else [samples])]
    if not any(found):
        raise ValueError("no question of categories 1-4 has valid evidence")
    for number, each in enumerate(found, 1):
        print(f"Conversation {number}: {len(each)} questions", _shares(each) if each else "")
    print(json.dumps(_shares([hit for each in found for hit in each])))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Usage: python benchmarks/recall.py FILE")
    try:
        main(Path(sys.argv[1]))
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        sys.exit(f"{sys.argv[1]} cannot be read in LoCoMo's format ({type(error).__name__}: {error}).")
