"""Letta: near the end of the window, summarize the oldest 40% of the messages, or more if that is not enough.

The cut falls on an assistant message, which can part an answer from its question.
"""

from mostrador.strategies.base import Packed, PackingTask, Strategy
from mostrador.strategies.frameworks import model_calls, options_of, outside_chat
from mostrador.strategies.quirks import Framework

RESERVE_TOKENS, RESERVE_PERCENT = 16_384, 20  # It starts once less than the smaller of these is free.
GOAL_PERCENT, FIRST_CUT_PERCENT = 70, 40
SUMMARY_WORDS, SUMMARY_TOKENS = 300, 400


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
        if cut > first:
            summary = task.summarizer.fold(
                summary,
                chat.pieces[first:cut],
                budget=SUMMARY_TOKENS,
                language=chat.language(cut),
                role="user",
            )
            while len(summary.text.split()) > SUMMARY_WORDS:
                summary = task.summarizer.squeeze(summary, summary.tokens - 10)
            first = cut
            folds.append(summary)
    return Packed(((first, task.turn.end),), summary, carried=(first, summary), folds=tuple(folds))


def _cut(task: PackingTask, first: int, end: int, window: int, *, summarized: bool) -> int:
    chat, oldest, cut = task.chat, first - summarized, first
    for percent in range(options_of(task.settings).get("cut_percent") or FIRST_CUT_PERCENT, 101, 10):
        mark = min(oldest + round((end - oldest) * percent / 100), end - 1)
        cut = next((position for position in range(mark, first, -1) if chat.role(position) == "assistant"), first)
        if cut > first and (outside_chat(task) + chat.tokens(cut, end)) * 100 < window * GOAL_PERCENT:
            break
    return cut


OPTIONS = {"limit": None, "cut_percent": FIRST_CUT_PERCENT}
STRATEGY = Strategy(
    "letta",
    pack,
    rule="folded",
    sequential=True,
    framework=Framework("Letta", "letta-code 1f4d3e3", "source", OPTIONS),
)
