"""Letta: above 90% of the window, summarize the oldest 40% of the messages, or more if that is not enough.

The cut falls on an assistant message, which can part an answer from its question.
"""

from mostrador.strategies.base import Ask, Framework, Packed, Strategy
from mostrador.strategies.frameworks import model_calls, outside_chat

TRIGGER_PERCENT, GOAL_PERCENT, FIRST_CUT_PERCENT = 90, 70, 40
SUMMARY_WORDS, SUMMARY_TOKENS = 300, 400


def pack(ask: Ask) -> Packed:
    thread = ask.thread
    window = ask.settings.options.get("limit") or ask.settings.window
    first, summary = ask.carried
    folds = []
    for end in model_calls(ask):
        used = outside_chat(ask) + thread.tokens(first, end) + (summary.tokens if summary else 0)
        if used * 100 <= window * TRIGGER_PERCENT:
            continue
        cut = _cut(ask, first, end, window, summarized=bool(summary))
        if cut > first:
            summary = ask.summarizer.fold(
                summary,
                thread.pieces[first:cut],
                budget=SUMMARY_TOKENS,
                language=thread.language(cut),
                role="user",
            )
            while len(summary.text.split()) > SUMMARY_WORDS:
                summary = ask.summarizer.squeeze(summary, summary.tokens - 10)
            first = cut
            folds.append(summary)
    return Packed(((first, ask.turn.end),), summary, carried=(first, summary), folds=tuple(folds))


def _cut(ask: Ask, first: int, end: int, window: int, *, summarized: bool) -> int:
    thread, oldest, cut = ask.thread, first - summarized, first
    for percent in range(ask.settings.options.get("cut_percent") or FIRST_CUT_PERCENT, 101, 10):
        mark = min(oldest + round((end - oldest) * percent / 100), end - 1)
        cut = next((place for place in range(mark, first, -1) if thread.role(place) == "assistant"), first)
        if cut > first and (outside_chat(ask) + thread.tokens(cut, end)) * 100 < window * GOAL_PERCENT:
            break
    return cut


OPTIONS = {"limit": None, "cut_percent": FIRST_CUT_PERCENT}
STRATEGY = Strategy(
    "letta",
    pack,
    rule="folded",
    sequential=True,
    framework=Framework("Letta", "commit 56ba9c255", "source", OPTIONS),
)
