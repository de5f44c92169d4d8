"""Fold the oldest turns into a rolling summary. A fold rewrites the last summary, so detail wears off."""

from mostrador.strategies.base import Packed, PackingTask, Spans, Strategy, capped

# A fold frees more than it must, or every turn would need one.
KEPT, KEPT_IN_LARGE_STEPS = 0.75, 0.4
# The summary is written a little short, so that only a long question makes it shrink for a turn.
HEADROOM = 0.9


def _budget(task: PackingTask) -> int:
    """The most that the summary may take."""
    return min(capped(task.spare * task.settings.summary_share // 100, task.settings.summary_tokens), task.room)


def _cut(task: PackingTask) -> int | None:
    """Where the kept messages start after a fold, or None if this turn needs no fold."""
    (first, summary), budget = task.carried, _budget(task)
    if task.chat.tokens(first, task.turn.question) + min(summary.tokens if summary else 0, budget) <= task.room:
        return None
    kept = KEPT_IN_LARGE_STEPS if task.settings.large_steps else KEPT
    return task.chat.first_turn_that_fits(task.turn, (task.room - budget) * kept)


def preview(task: PackingTask) -> Spans:
    """What is kept, without writing the summary."""
    first = task.turn.question if task.room < 0 else _cut(task)
    return ((task.carried[0] if first is None else first, task.turn.end),)


def pack(task: PackingTask) -> Packed:
    chat, turn = task.chat, task.turn
    if task.room < 0:  # The turn will not be sent, so there is no reason to fold anything.
        return Packed(preview(task), carried=task.carried)

    (first, summary), budget, folds = task.carried, _budget(task), []
    if (cut := _cut(task)) is not None:
        share, cap = task.settings.summary_share, task.settings.summary_tokens
        usual = capped(int((task.spare + chat.tokens(turn.question, turn.end)) * share / 100 * HEADROOM), cap)
        summary = task.summarizer.fold(summary, chat.pieces[first:cut], budget=usual, language=chat.language(cut))
        first = cut
        folds.append(summary)

    shown = task.summarizer.squeeze(summary, budget) if summary and summary.tokens > budget else summary
    return Packed(((first, turn.end),), shown, carried=(first, summary), folds=tuple(folds))


STRATEGY = Strategy("summarize", pack, rule="folded", sequential=True, cuts_when_full=True, preview=preview)
