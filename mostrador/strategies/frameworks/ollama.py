"""Ollama: drop the oldest messages, never a system message or the last one, and reserve nothing for the reply.

A prompt that is still too long loses its start, down to about half the window. The user is not told.
"""

from bisect import bisect_left

from mostrador.scenario import Settings
from mostrador.strategies.base import Packed, PackingTask, Strategy
from mostrador.strategies.frameworks import options_of, outside_chat
from mostrador.strategies.quirks import Framework, Quirks

KEPT_AT_START = 4


def clipped_length(window: int, kept_at_start: int = KEPT_AT_START) -> int:
    return window - (window - kept_at_start) // 2


def pack(task: PackingTask) -> Packed:
    chat, end = task.chat, task.turn.end
    window = options_of(task.settings).get("limit") or task.settings.window
    outside = outside_chat(task)

    def system_before(first: int) -> list[int]:
        return chat.system_positions[: bisect_left(chat.system_positions, first)]

    def prompt(first: int) -> int:
        return outside + chat.tokens(first, end) + sum(chat.pieces[p].tokens for p in system_before(first))

    first = bisect_left(range(max(end - 1, 0)), True, key=lambda position: prompt(position) <= window)
    spans = (*((position, position + 1) for position in system_before(first)), (first, end))
    return Packed(spans, quirks=Quirks(clip=clipped_length(window) if prompt(first) > window - 1 else None))


def snippet(settings: Settings) -> str:
    window = options_of(settings).get("limit") or settings.window
    return f"""import ollama

ollama.chat(model, messages, options={{"num_ctx": {window}}})"""


STRATEGY = Strategy(
    "ollama", pack, framework=Framework("Ollama", "commit fb3076099", "source", {"limit": None}, snippet)
)
