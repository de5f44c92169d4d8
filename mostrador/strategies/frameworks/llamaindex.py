"""LlamaIndex's `Memory`: a queue that is flushed in batches, after every message that it is given.

It counts content alone, and evicts the system prompt like any other message.
"""

from bisect import bisect_left

from mostrador.counting.chat import CountedChat
from mostrador.scenario import Settings
from mostrador.strategies.base import Packed, PackingTask, Strategy
from mostrador.strategies.frameworks import keep_from, options_of, token_limit
from mostrador.strategies.quirks import Framework

HISTORY_PERCENT, FLUSH = 70, 3000


def pack(task: PackingTask) -> Packed:
    chat, options = task.chat, options_of(task.settings)
    limit = token_limit(task.settings, task.brought)
    flush = options.get("flush") or FLUSH
    flush = flush if flush <= limit else int(limit * 0.7)
    capacity = limit * ((options.get("history_percent") or HISTORY_PERCENT) / 100)

    first = given = -len(chat.pinned)
    if task.previous:
        first, given = task.carried[0], task.previous.spans[-1][1]
    for end in range(given + 1, task.turn.end + 1):
        while end - first > 1 and _content(chat, first, end) > capacity:
            first, before = _flush(chat, first, end, flush), first
            if first == before:
                break
    return keep_from(task, first)


def _content(chat: CountedChat, start: int, end: int) -> int:
    pinned = sum(chat.framing.text(chat.pinned[position].message.text) for position in range(start, min(end, 0)))
    return pinned + chat.content_sums[max(end, 0)] - chat.content_sums[max(start, 0)]


def _flush(chat: CountedChat, first: int, end: int, size: int) -> int:
    """Pop a batch, then up to a user message. If none is left, the last turn is put back."""
    # A long turn is flushed in vain after each of its messages, so this looks at the user's alone.
    users = chat.user_positions
    oldest, past_last = bisect_left(users, first), bisect_left(users, end)
    if oldest == past_last:
        return end
    return users[bisect_left(users, size, oldest, past_last - 1, key=lambda user: _content(chat, first, user))]


def snippet(settings: Settings) -> str:
    return f"""import tiktoken
from llama_index.core.memory import Memory

memory = Memory.from_defaults(
    token_limit={token_limit(settings)},
    chat_history_token_ratio={(options_of(settings).get("history_percent") or HISTORY_PERCENT) / 100},
    token_flush_size={options_of(settings).get("flush") or FLUSH},
    tokenizer_fn=tiktoken.get_encoding("{settings.tokenizer}").encode_ordinary,
)"""


OPTIONS = {"limit": None, "history_percent": HISTORY_PERCENT, "flush": FLUSH}
STRATEGY = Strategy(
    "llamaindex",
    pack,
    sequential=True,
    framework=Framework("LlamaIndex Memory", "llama-index-core 0.14.26", "checked", OPTIONS, snippet),
)
