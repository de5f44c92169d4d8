"""Fold the oldest turns into a rolling summary. A fold rewrites the last summary, so detail wears off."""

from mostrador.strategies.base import Ask, Packed, Strategy

# A fold frees more than it must, or every turn would need one.
KEPT, KEPT_IN_LARGE_STEPS = 0.75, 0.4
# The summary is written a little short, so that only a long question makes it shrink for a turn.
HEADROOM = 0.9


def pack(ask: Ask) -> Packed:
    thread, turn, share = ask.thread, ask.turn, ask.settings.summary_share
    first, summary = ask.carried
    if ask.room < 0:  # The turn will not be sent, so there is no reason to fold anything.
        return Packed(((turn.question, turn.end),), carried=(first, summary))

    budget = min(ask.spare * share // 100, ask.room)
    folds = []
    if thread.tokens(first, turn.question) + min(summary.tokens if summary else 0, budget) > ask.room:
        kept = KEPT_IN_LARGE_STEPS if ask.settings.large_steps else KEPT
        cut = thread.whole_turns(turn, (ask.room - budget) * kept)
        usual = int((ask.spare + thread.tokens(turn.question, turn.end)) * share / 100 * HEADROOM)
        summary = ask.summarizer.fold(summary, thread.pieces[first:cut], budget=usual, language=thread.language(cut))
        first = cut
        folds.append(summary)

    shown = ask.summarizer.squeeze(summary, budget) if summary and summary.tokens > budget else summary
    return Packed(((first, turn.end),), shown, carried=(first, summary), folds=tuple(folds))


STRATEGY = Strategy("summarize", pack, rule="folded", sequential=True)
