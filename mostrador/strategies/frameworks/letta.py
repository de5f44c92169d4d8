"""Letta: near the end of the window, summarize the oldest 40% of the messages, or more if that is not enough.

The cut falls on an assistant message, which can part an answer from its question. Where no cut will do, it
summarizes everything, the new prompt included.
"""

from mostrador.recall.summarizer import Summary
from mostrador.strategies.base import Packed, PackingTask, Strategy
from mostrador.strategies.frameworks import model_calls, options_of, outside_chat
from mostrador.strategies.quirks import Framework

RESERVE_TOKENS, RESERVE_PERCENT = 16_384, 20  # It starts once less than the smaller of these is free.
GOAL_PERCENT, FIRST_CUT_PERCENT = 70, 40
FEWEST_MESSAGES = 4
SLIDING_WORDS, WHOLE_WORDS = 300, 500


def pack(task: PackingTask) -> Packed:
    chat = task.chat
    window = options_of(task.settings).get("limit") or task.settings.window
    first, summary = task.carried
    folds = []
    for end in model_calls(task):
        used = outside_chat(task) + chat.tokens(first, end) + (summary.tokens if summary else 0)
        if used <= window - min(RESERVE_TOKENS, window * RESERVE_PERCENT // 100):
            continue
        cut = _cut(task, first, end, window, summarized=bool(summary))
        folded = _fold(task, summary, first, cut, SLIDING_WORDS) if cut else None
        if not (cut and folded and outside_chat(task) + folded.tokens + chat.tokens(cut, end) < window):
            cut, folded = end, _fold(task, summary, first, end, WHOLE_WORDS)
        first, summary = cut, folded
        folds.append(summary)
    return Packed(((first, task.turn.end),), summary, carried=(first, summary), folds=tuple(folds))


def _cut(task: PackingTask, first: int, end: int, window: int, *, summarized: bool) -> int | None:
    """The first cut that leaves messages under the goal. The system prompt and the tools do not count."""
    chat, oldest = task.chat, first - summarized
    percents = range(options_of(task.settings).get("cut_percent") or FIRST_CUT_PERCENT, 100, 10)
    for percent in percents if end - oldest >= FEWEST_MESSAGES else ():
        mark = min(oldest + round((end - oldest) * percent / 100), end - 1)
        cut = next((position for position in range(mark, first, -1) if chat.role(position) == "assistant"), None)
        if cut and chat.tokens(cut, end) * 100 < window * GOAL_PERCENT:
            return cut
    return None


def _fold(task: PackingTask, summary: Summary | None, first: int, cut: int, words: int) -> Summary:
    pieces, language = task.chat.pieces[first:cut], task.chat.language(cut)
    summary = task.summarizer.fold(summary, pieces, budget=words * 4 // 3, language=language, role="user")
    while len(summary.text.split()) > words:
        summary = task.summarizer.squeeze(summary, summary.tokens - 10)
    return summary


OPTIONS = {"limit": None, "cut_percent": FIRST_CUT_PERCENT}
STRATEGY = Strategy(
    "letta",
    pack,
    rule="folded",
    sequential=True,
    framework=Framework("Letta", "letta-code 1f4d3e3", "source", OPTIONS),
)
