"""LangChain's `trim_messages`: the longest suffix of messages, with no regard for turns.

Unless asked, it does not protect the system prompt. It never protects the question.
"""

from mostrador.scenario import Settings
from mostrador.strategies.base import Ask, Framework, Packed, Strategy
from mostrador.strategies.frameworks import counted, keep_from, token_limit


def pack(ask: Ask) -> Packed:
    thread, end, options = ask.thread, ask.turn.end, ask.settings.options
    priming = counted(ask, 0, 0)
    protected = thread.pinned[:1] if options.get("include_system") else ()
    budget = token_limit(ask.settings, ask.brought) - priming - sum(p.tokens + priming for p in protected)

    first = thread.suffix(end, budget)
    budget -= thread.tokens(0, end)
    for piece in reversed(thread.pinned[len(protected) :]):
        if (budget := budget - piece.tokens) >= 0:
            first -= 1
    if options.get("start_on_human"):
        first = thread.next_with_role("user", first, end)
    kept = keep_from(ask, first)
    return kept._replace(pinned=(*protected, *(kept.pinned or ())))


def snippet(settings: Settings) -> str:
    return f"""from langchain_core.messages import trim_messages

kept = trim_messages(
    messages,
    max_tokens={token_limit(settings)},
    token_counter=model,
    include_system={bool(settings.options.get("include_system"))},
    start_on={'"human"' if settings.options.get("start_on_human") else None},
)"""


OPTIONS = {"limit": None, "include_system": False, "start_on_human": False}
STRATEGY = Strategy(
    "langchain-trim",
    pack,
    framework=Framework("LangChain trim_messages", "langchain-core 1.9.6", "checked", OPTIONS, snippet),
)
