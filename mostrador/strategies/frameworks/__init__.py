"""Real frameworks' rules, faults included. This file holds what they have in common."""

from mostrador.scenario import Settings
from mostrador.strategies.base import Packed, PackingTask
from mostrador.strategies.quirks import Quirks


def options_of(settings: Settings) -> dict[str, int]:
    """The options of the settings' framework. One with no framework's name before it holds for all of them.

    >>> options_of(Settings(strategy="letta", options={"limit": 1, "letta.limit": 2, "ollama.limit": 3}))
    {'limit': 2}
    """
    named = [(*key.rpartition(".")[::2], value) for key, value in settings.options.items()]
    return {name: value for owner, name, value in sorted(named) if owner in ("", settings.strategy)}


def token_limit(settings: Settings, brought: int = 0) -> int:
    """The `limit` option, or else the window less the reply room and what memory and retrieval bring."""
    default = settings.window - settings.reply - settings.reasoning - brought
    return options_of(settings).get("limit") or max(default, 1)


def counted(task: PackingTask, start: int, end: int) -> int:
    """A run of messages as a framework's counter sees it: as a request, so with the reply's priming."""
    return task.chat.tokens(start, end) + task.chat.framing.priming


def outside_chat(task: PackingTask) -> int:
    """The tokens of the request that are not the chat's own messages."""
    settings, turn = task.settings, task.turn
    return settings.window - settings.reply - settings.reasoning - task.room - task.chat.tokens(turn.question, turn.end)


def model_calls(task: PackingTask) -> list[int]:
    """Where each request of this turn ends. An agent's middleware runs before every one of them."""
    role, turn = task.chat.role, task.turn
    positions = range(turn.question + 1, turn.end)
    return [*(position for position in positions if role(position) == "assistant" != role(position - 1)), turn.end]


def keep_from(task: PackingTask, first: int) -> Packed:
    """Everything from one position on, where the system prompt is a message like any other."""
    pinned = task.chat.pinned[first:] if first < 0 else ()
    return Packed(((max(first, 0), task.turn.end),), carried=(first, None), quirks=Quirks(pinned=pinned))
