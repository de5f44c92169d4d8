"""Real frameworks' rules, faults included. This file holds what they have in common."""

from mostrador.framing import priming
from mostrador.scenario import Settings
from mostrador.strategies.base import Ask, Packed


def token_limit(settings: Settings, brought: int = 0) -> int:
    """The `limit` option, or else the window less the reply room and what memory and retrieval bring."""
    default = settings.window - settings.reply - settings.reasoning - brought
    return settings.options.get("limit") or max(default, 1)


def counted(ask: Ask, start: int, end: int) -> int:
    """A run of messages as a framework's counter sees it: as a request, so with the reply's priming."""
    return ask.thread.tokens(start, end) + priming(ask.settings.model)


def outside_chat(ask: Ask) -> int:
    """The tokens of the request that are not the chat's own messages."""
    settings, turn = ask.settings, ask.turn
    return settings.window - settings.reply - settings.reasoning - ask.room - ask.thread.tokens(turn.question, turn.end)


def model_calls(ask: Ask) -> list[int]:
    """Where each request of this turn ends. An agent's middleware runs before every one of them."""
    role, turn = ask.thread.role, ask.turn
    places = range(turn.question + 1, turn.end)
    return [*(place for place in places if role(place) == "assistant" != role(place - 1)), turn.end]


def keep_from(ask: Ask, first: int) -> Packed:
    """Everything from one place on, where the system prompt is a message like any other."""
    pinned = ask.thread.pinned[first:] if first < 0 else ()
    return Packed(((max(first, 0), ask.turn.end),), pinned=pinned, carried=(first, None))
