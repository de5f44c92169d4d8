"""LangChain's `SummarizationMiddleware`: at a trigger, all but the last messages become one user message.

Its summarizer is shown only the end of what is removed. It counts neither the system prompt nor the
tools, and keeps its last messages however long they are, so the request can still overflow.
"""

from dataclasses import replace

from mostrador.counting.layers import Piece
from mostrador.recall.summarizer import Summary
from mostrador.scenario import Settings
from mostrador.strategies.base import Packed, PackingTask, Strategy, capped
from mostrador.strategies.frameworks import counted, model_calls, options_of, token_limit
from mostrador.strategies.quirks import Framework, Quirks

KEEP_MESSAGES, SUMMARIZER_INPUT = 20, 4000
# The library's own words. They are counted, so they bear on when it next fires.
HEADING = "Here is a summary of the conversation to date:\n\n"
NOTHING_SEEN = "Previous conversation was too long to summarize."


def pack(task: PackingTask) -> Packed:
    chat, settings = task.chat, task.settings
    first, summary = task.carried
    unseen, folds = task.previous.quirks.unseen if task.previous else (), []
    for end in model_calls(task):
        if counted(task, first, end) + (summary.tokens if summary else 0) < token_limit(settings, task.brought):
            continue
        cut = _cut(task, first, end, summary)
        if cut is None:
            continue
        seen = _seen(task, [*([summary.piece] if summary and summary.piece else []), *chat.pieces[first:cut]])
        read = [piece for piece in seen if piece.source == "chat"]
        if (first_read := read[0].position if read else cut) > first:
            unseen = (*unseen, (first, first_read))
        summary = task.summarizer.fold(
            summary if len(seen) > len(read) else None,
            read,
            budget=capped((settings.window - settings.reply) * settings.summary_share // 100, settings.summary_tokens),
            language=chat.language(cut),
            role="user",
            heading=HEADING,
        )
        if not summary.piece:
            summary = replace(summary, piece=task.summarizer.piece(summary, NOTHING_SEEN))
        first = cut
        folds.append(summary)
    return Packed(
        ((first, task.turn.end),), summary, carried=(first, summary), folds=tuple(folds), quirks=Quirks(unseen=unseen)
    )


def _cut(task: PackingTask, first: int, end: int, summary: Summary | None) -> int | None:
    """The first message kept, or None when nothing, not even the last summary, is removed."""
    chat, options = task.chat, options_of(task.settings)
    oldest = first - bool(summary)
    if budget := options.get("keep_tokens"):
        if counted(task, first, end) + (summary.tokens if summary else 0) <= budget:
            return None
        cut = min(max(chat.first_message_that_fits(end, budget - counted(task, 0, 0)), first), end - 1)
    else:
        cut = end - (options.get("keep_messages") or KEEP_MESSAGES)
    while cut > first and chat.role(cut) == "tool":
        cut -= 1
    return cut if cut > oldest else None


def _seen(task: PackingTask, removed: list[Piece]) -> list[Piece]:
    """The end of what is removed, from a user message on. The first one may lose its first lines."""
    budget = (options_of(task.settings).get("summarizer_input") or SUMMARIZER_INPUT) - counted(task, 0, 0)
    seen: list[Piece] = []
    for piece in reversed(removed):
        if piece.tokens > budget:
            seen += _last_lines(task, piece, budget - counted(task, 0, 0))
            break
        seen.append(piece)
        budget -= piece.tokens
    while seen and seen[-1].message.role != "user":
        seen.pop()
    return seen[::-1]


def _last_lines(task: PackingTask, piece: Piece, budget: int) -> list[Piece]:
    framing = task.chat.framing
    room = budget - framing.message(piece.message.but(text=""))
    tail = framing.tokenizer.tail(piece.message.text, room) if room > 0 else ""
    if not piece.message.text.removesuffix(tail).endswith("\n"):
        tail = tail.partition("\n")[2]
    message = piece.message.but(text=tail)
    return [piece._replace(message=message, tokens=framing.message(message))] if tail else []


def snippet(settings: Settings) -> str:
    options = options_of(settings)
    keep = options.get("keep_tokens") or options.get("keep_messages") or KEEP_MESSAGES
    return f"""from langchain.agents.middleware import SummarizationMiddleware

middleware = SummarizationMiddleware(
    model,
    trigger=("tokens", {token_limit(settings)}),
    keep=("{"tokens" if options.get("keep_tokens") else "messages"}", {keep}),
    trim_tokens_to_summarize={options.get("summarizer_input") or SUMMARIZER_INPUT},
    token_counter=model.get_num_tokens_from_messages,
)"""


OPTIONS = {
    "limit": None,
    "keep_messages": KEEP_MESSAGES,
    "keep_tokens": 0,
    "summarizer_input": SUMMARIZER_INPUT,
}
STRATEGY = Strategy(
    "langchain-summary",
    pack,
    rule="folded",
    sequential=True,
    framework=Framework("LangChain SummarizationMiddleware", "langchain 1.7.1", "checked", OPTIONS, snippet),
)
