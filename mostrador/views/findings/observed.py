"""Sentences about a log. Its own figures are called logged, and ours counted."""

from mostrador.base.translation import Translator
from mostrador.engine.record import Record, Replay


def observed_finding(log: Replay, record: Record, tr: Translator, lost: str = "") -> str:
    """`lost` is the label of a followed fact that the summary lacks word for word."""
    logged = record.logged
    if not logged or not logged.compaction:
        key = "observed.before" if record.layers.unlogged else "observed.before_all_seen"
        return tr(key, n=record.prompt_tokens, unlogged=record.layers.unlogged)
    if lost:
        return tr("observed.inexact", request=logged.since, fact=lost)
    if logged.since == 1:
        return tr("observed.opens_compacted")
    before, after = log.steps[logged.since - 2], log.steps[min(logged.since, len(log.steps)) - 1]
    return tr("observed.compacted", request=logged.since, before=before.prompt_tokens, after=after.prompt_tokens)
