"""The prompt cache, simulated on the prefix that consecutive requests really share."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from mostrador.analysis.billing.calls import Call, calls_by_turn
from mostrador.analysis.billing.models import PRICED_BY_DEFAULT
from mostrador.analysis.billing.prefix import breakpoints, shared_start
from mostrador.counting.families import Family, family_of
from mostrador.engine.record import Record, Replay
from mostrador.scenario import Settings


class Rules(NamedTuple):
    minimum: int  # The shortest prefix that is cached.
    step: int  # A hit is a multiple of this; 0 where it must end at a breakpoint.
    minutes: int
    write: float  # What writing costs, in multiples of the input price.


# How each kind of cache works. The minimum and the lifetime here serve when the user picks a kind that is not the
# model's own. A model's own are in its family.
RULES_DATE = "2026-12"
RULES = {
    "openai": Rules(1024, 128, 5, 1),
    "openai-5.6": Rules(1024, 0, 30, 1.25),
    "anthropic": Rules(1024, 0, 5, 1.25),
    "anthropic-1h": Rules(1024, 0, 60, 2),
    "gemini": Rules(2048, 1, 5, 1),
    "none": Rules(0, 1, 0, 1),
}


def _family(settings: Settings) -> Family:
    return family_of(settings.model or PRICED_BY_DEFAULT)


def rules_name(settings: Settings) -> str:
    return settings.cache_rules if settings.cache_rules in RULES else _family(settings).cache_rules


def rules_for(settings: Settings) -> Rules:
    name, family = rules_name(settings), _family(settings)
    rules = RULES[name]
    if name == family.cache_rules:
        rules = rules._replace(minimum=family.cache_minimum, minutes=family.cache_minutes)
    elif name.removesuffix("-1h") == family.cache_rules:
        rules = rules._replace(minimum=family.cache_minimum)
    return rules._replace(
        minimum=rules.minimum if settings.cache_minimum is None else settings.cache_minimum,
        minutes=rules.minutes if settings.cache_minutes is None else settings.cache_minutes,
    )


class CacheUse(NamedTuple):
    read: int = 0
    written: int = 0


def cached_calls(replay: Replay) -> Iterator[list[tuple[Call, CacheUse]]]:
    """For each turn, its calls, with what each reads from the cache and writes to it if the cache is on."""
    rules, has_cache = rules_for(replay.settings), rules_name(replay.settings) != "none"
    # What a log's first request has beyond the log is its product's own prompt and tools, which open every request.
    hidden = replay.steps[0].layers.unlogged if replay.steps else 0
    last: Call | None = None
    for calls in calls_by_turn(replay):
        uses = []
        for call in calls:
            read = 0
            if has_cache and last and _warm(last.record, call.record, replay.settings.pause, rules):
                read = min(_reusable(last, call, rules, hidden), last.prompt, call.prompt)
                read -= read % (rules.step or 1)
                read = read if read >= rules.minimum else 0
            writes = not rules.step and call.prompt >= rules.minimum
            uses.append((call, CacheUse(read, call.prompt - read if writes else 0)))
            last = call
        yield uses


def read_by_step(replay: Replay) -> dict[int, int]:
    """What each step's own request reads from the cache. A turn's `Charge` adds up all its calls."""
    uses = chain.from_iterable(cached_calls(replay)) if replay.settings.cache else ()
    return {call.record.step: use.read for call, use in uses if call.record.sent}


def _warm(last: Record, record: Record, pause: int, rules: Rules) -> bool:
    same_day = last.chat.date == record.chat.date
    return same_day and pause * (record.turn.number - last.turn.number) <= rules.minutes


def _reusable(last: Call, call: Call, rules: Rules, hidden: int) -> int:
    """The tokens at the start of a call that the one before it left in the cache."""
    before, record, framing = last.record, call.record, call.record.chat.framing
    all_of_it = last.prompt - framing.priming
    if record is before and call.extends:
        return all_of_it
    opening = hidden + record.request.definition_tokens  # They open every request, and never change.
    if record is before:
        return opening + sum(piece.tokens for piece in record.pinned)
    shared = shared_start(before, record)
    if record.logged and not shared.parting:
        return all_of_it
    if not rules.step:
        return opening + max(point for point in breakpoints(before) if point <= shared.tokens)
    within_message = framing.shared_start(*(piece.message for piece in shared.parting)) if shared.parting else 0
    return opening + shared.tokens + within_message
