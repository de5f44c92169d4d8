"""Sentences about a log. Its own figures are called logged, and ours counted."""

from mostrador.analysis.logs import size_before
from mostrador.base.translation import Translator
from mostrador.engine.record import Record, Replay


def observed_finding(log: Replay, record: Record, tr: Translator, lost: str = "") -> str:
    """`lost` is the label of a followed fact that the summary lacks word for word."""
    logged = record.logged
    if not logged or not logged.compaction:
        return tr("observed.before", n=record.prompt_tokens, request=record.step)
    if lost:
        return tr("observed.inexact", request=logged.since, fact=lost)
    if logged.since == 1:
        return tr("observed.opens_compacted")
    before, after = size_before(log, logged.compaction), log.steps[min(logged.since, len(log.steps)) - 1]
    return tr("observed.compacted", request=logged.since, before=before or 0, after=after.prompt_tokens)
