"""The prompt cache, simulated on the prefix that consecutive requests really share."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from operator import attrgetter, is_
from typing import NamedTuple

from mostrador.counting.layers import Piece
from mostrador.engine.record import Record, Replay
from mostrador.scenario import Settings


class Rules(NamedTuple):
    minimum: int  # The shortest prefix that is cached.
    step: int  # A hit is a multiple of this; 0 where it must end at a breakpoint.
    minutes: int
    write: float  # What writing costs, in multiples of the input price.


# Vendors change these, and the minimum and the lifetime can be edited in the app.
RULES_DATE = "2026-12"
RULES = {
    "openai": Rules(1024, 128, 10, 1),
    "openai-5.6": Rules(1024, 0, 30, 1.25),
    "anthropic": Rules(1024, 0, 5, 1.25),
    "anthropic-1h": Rules(1024, 0, 60, 2),
}


def rules_name(settings: Settings) -> str:
    if settings.cache_rules in RULES:
        return settings.cache_rules
    if "claude" in settings.model.lower():
        return "anthropic"
    return "openai-5.6" if re.search(r"gpt-(?:5\.[6-9]|[6-9])", settings.model.lower()) else "openai"


def rules_for(settings: Settings) -> Rules:
    rules = RULES[rules_name(settings)]
    return rules._replace(
        minimum=rules.minimum if settings.cache_minimum is None else settings.cache_minimum,
        minutes=rules.minutes if settings.cache_minutes is None else settings.cache_minutes,
    )


class CacheUse(NamedTuple):
    read: int = 0
    written: int = 0


def _tokens(pieces: Sequence[Piece]) -> int:
    return sum(map(attrgetter("tokens"), pieces))


def cache_uses(replay: Replay) -> Iterator[CacheUse]:
    """What each turn reads from the cache and writes to it, if the cache is on."""
    rules = rules_for(replay.settings)
    last: Record | None = None
    before: list[Piece] = []
    for record in replay.records:
        if not record.sent:
            yield CacheUse()
            continue
        pieces, read = replay.pieces(record), 0
        if last and _warm(last, record, replay.settings.pause, rules):
            same = _same_messages(before, pieces)
            definitions = replay.definition_tokens(record)  # They open every request, and never change.
            if rules.step:
                shared = definitions + _tokens(pieces[:same])
                if same < min(len(before), len(pieces)):
                    shared += record.chat.framing.shared_start(before[same].message, pieces[same].message)
                read = shared // rules.step * rules.step
            else:
                read = definitions + _tokens(pieces[: max(p for p in _breakpoints(before, last) if p <= same)])
            read = min(read, record.prompt_tokens) if read >= rules.minimum else 0
        writes = not rules.step and record.prompt_tokens >= rules.minimum
        yield CacheUse(read, record.prompt_tokens - read if writes else 0)
        last, before = record, pieces


def _warm(last: Record, record: Record, pause: int, rules: Rules) -> bool:
    same_day = last.chat.date == record.chat.date
    return same_day and pause * (record.turn.number - last.turn.number) <= rules.minutes


def _breakpoints(pieces: Sequence[Piece], record: Record) -> set[int]:
    """A careful caller marks the end of the system prompt, of the documents, of the history and of the request."""
    history_end = len(pieces)
    while history_end and (
        pieces[history_end - 1].source != "chat" or pieces[history_end - 1].turn == record.turn.number
    ):
        history_end -= 1
    documents_end = max((index + 1 for index, piece in enumerate(pieces[:64]) if piece.source == "document"), default=0)
    return {0, len(record.pinned), documents_end, history_end, len(pieces)}


def _same_messages(before: Sequence[Piece], after: Sequence[Piece]) -> int:
    """How many messages two requests share at their start."""
    # Most are the very same object, which is far quicker to check than equality.
    same = len(list(takewhile(bool, map(is_, before, after))))
    while same < min(len(before), len(after)) and before[same].message == after[same].message:
        same += 1
    return same
