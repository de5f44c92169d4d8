"""How often `select` keeps all the evidence for a LoCoMo question (Maharana et al., ACL 2024).

Usage: python -m benchmarks.locomo PATH/TO/locomo.json
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mostrador import Chat, Message, Scenario, Settings
from mostrador.framing import Framing
from mostrador.pantry import Pantry
from mostrador.replaying import replay_with
from mostrador.tokenizers import get_tokenizer


def hits(sample: dict[str, Any], settings: Settings) -> Iterator[bool]:
    """For each question of categories 1-4 with valid evidence: whether all of it is in the request."""
    talk = sample["conversation"]
    said = [line for key, lines in talk.items() if re.fullmatch(r"session_\d+", key) for line in lines]
    places = {line["dia_id"]: place for place, line in enumerate(said)}
    chat = Chat(
        messages=tuple(
            Message(
                role="user" if line["speaker"] == talk["speaker_a"] else "assistant",
                text=f"{line['speaker']}: {line['text']}"
                + (f" [{line['blip_caption']}]" if "blip_caption" in line else ""),
            )
            for line in said
        )
    )
    framing = Framing(get_tokenizer(settings.tokenizer))
    for question in sample["qa"]:
        evidence = question["evidence"]
        if question["category"] <= 4 and evidence and all(key in places for key in evidence):
            pantry = Pantry(Scenario(chats=(chat,), question=question["question"]), framing)
            record = replay_with(pantry, settings, only=pantry.turn_count).at()
            yield record.fits and all(record.holds(places[key]) for key in evidence)


def measure(path: Path, *, window: int = 2048, strategy: str = "select") -> list[list[bool]]:
    """The window holds the whole request: the question and all framing count against it."""
    settings = Settings(strategy=strategy, window=window, reply=0)
    return [list(hits(sample, settings)) for sample in json.loads(path.read_text(encoding="utf-8"))]


if __name__ == "__main__":
    for strategy, window in (("truncate", 2048), ("select", 2048), ("select", 4096)):
        samples = measure(Path(sys.argv[1]), window=window, strategy=strategy)
        found = [hit for sample in samples for hit in sample]
        each = " ".join(f"{sum(sample) / len(sample):.0%}" for sample in samples)
        print(f"{strategy:9}{window}: {sum(found) / len(found):.1%} of {len(found)} questions ({each})")
