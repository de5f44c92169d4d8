"""LangChain's `trim_messages`: the longest suffix of messages, with no regard for turns.

Unless asked, it does not protect the system prompt. It never protects the question.
"""

from mostrador.scenario import Settings
from mostrador.strategies.base import Packed, PackingTask, Strategy
from mostrador.strategies.frameworks import counted, keep_from, options_of, token_limit
from mostrador.strategies.quirks import Framework, Quirks


def pack(task: PackingTask) -> Packed:
    chat, end, options = task.chat, task.turn.end, options_of(task.settings)
    priming = counted(task, 0, 0)
    protected = chat.pinned[:1] if options.get("include_system") else ()
    budget = token_limit(task.settings, task.brought) - priming - sum(p.tokens + priming for p in protected)

    first = chat.first_message_that_fits(end, budget)
    budget -= chat.tokens(0, end)
    for piece in reversed(chat.pinned[len(protected) :]):
        if (budget := budget - piece.tokens) >= 0:
            first -= 1
    if options.get("start_on_human"):
        first = chat.next_with_role("user", first, end)
    kept = keep_from(task, first)
    return kept._replace(quirks=Quirks(pinned=(*protected, *(kept.quirks.pinned or ()))))


def snippet(settings: Settings) -> str:
    return f"""from langchain_core.messages import trim_messages

kept = trim_messages(
    messages,
    max_tokens={token_limit(settings)},
    token_counter=model,
    include_system={bool(options_of(settings).get("include_system"))},
    start_on={'"human"' if options_of(settings).get("start_on_human") else None},
)"""


OPTIONS = {"limit": None, "include_system": False, "start_on_human": False}
STRATEGY = Strategy(
    "langchain-trim",
    pack,
    framework=Framework("LangChain trim_messages", "langchain-core 1.9.6", "checked", OPTIONS, snippet),
)
