"""Sentences about what the chat's own answers did with a rule."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from babel import Locale

from mostrador.analysis.billing.models import REAL_WINDOW
from mostrador.analysis.facts.blame import Blame, blame
from mostrador.analysis.facts.obedience import Obedience, obedience
from mostrador.analysis.facts.real_windows import roughly
from mostrador.base.translation import Translator
from mostrador.language.rules.checks import Check
from mostrador.language.rules.verdict import Verdict
from mostrador.language.text import printable, shorten

if TYPE_CHECKING:  # A report uses this module to word itself.
    from mostrador.views.report import Report

_MAY_BE_UNSEEN = ("compacted", "either", "far")
_AROUND_CHARS, _MOST_MARKED, _OPENING_CHARS = 60, 3, 280


def rules(report: Report) -> list[Obedience]:
    """One for each followed fact that has answers under it. An example's answers are ours, and prove nothing."""
    found = () if report.is_our_story else (obedience(report.facts, fact) for fact in report.facts.followed)
    return [rule for rule in found if rule.verdicts]


def blamed(report: Report, rule: Obedience) -> Blame:
    log = report.timeline if report.timeline.is_log else None
    return report.results.once(("blame", rule.fact), lambda: blame(report.facts, rule, log))


def _label(report: Report, rule: Obedience) -> str:
    return shorten(printable(report.facts.label(rule.fact)), 44)


def what_is_tested(checks: Sequence[Check], tr: Translator) -> str:
    def worded(check: Check) -> str:
        if check.name == "language":
            return tr("check.language", language=Locale(tr.language).languages[str(check.values[0])])
        quoted = tr.listing(tr("word.quoted", text=shorten(str(value), 60)) for value in check.values)
        return tr(f"check.{check.name}", n=next(iter(check.values), 0), words=quoted)

    return "; ".join(map(worded, checks))


def what_happened(report: Report, rule: Obedience) -> str:
    """Empty if no answer has a verdict."""
    tr, label = report.tr, _label(report, rule)
    if not rule.broken:
        kept = rule.kept_before(report.results.turn_count + 1)
        return tr("rule.always_kept", fact=label, n=kept) if kept else ""
    first = rule.broken[0]
    kept = rule.kept_before(first)
    key = "marked" if first in rule.fact.broken_at else "kept_then_broke" if kept else "broke"
    return tr(f"rule.{key}", fact=label, n=kept, turn=first)


def what_came_next(report: Report, rule: Obedience) -> str:
    """The first reminder after the first break, and whether the rule held after it."""
    reminder = next((turn for turn in rule.reminders if rule.broken and turn > rule.broken[0]), None)
    if not reminder:
        return ""
    again = next((turn for turn in rule.broken if turn >= reminder), None)
    return report.tr("rule.reminded_and_again" if again else "rule.reminded", reminder=reminder, again=again or 0)


def why(report: Report, rule: Obedience, turn: int | None = None) -> tuple[str, str]:
    """The evidence, and the conclusion from it. With a turn, nothing later is known."""
    found, tr = blamed(report, rule), report.tr
    values = {
        "turn": found.first.turn,
        "back": found.first.back,
        "window": roughly(found.first.needed),
        "real": REAL_WINDOW,
    }
    evidence = tr(f"evidence.{found.cause}", **values)
    is_inferred = found.cause in (*_MAY_BE_UNSEEN, "near")
    conclusion = tr(f"conclusion.{found.cause}", **values) if is_inferred else tr("conclusion.seen")
    if (later := found.after_reminder) and later.turn <= (turn or later.turn):
        evidence += " " + tr("evidence.after_reminder", turn=later.turn, back=later.back)
        conclusion = tr("conclusion.after_reminder", **values, later=later.turn)
    return evidence, conclusion


def excerpt(answer: str, verdict: Verdict) -> list[tuple[str, bool]]:
    """Runs of an answer, each True if it offends. With nothing to mark, its start."""
    runs, last = list[tuple[str, bool]](), 0
    for start, end in verdict.spans[:_MOST_MARKED]:
        between = re.sub(r"\n\s+", "\n", answer[last:start])
        if len(between) > _AROUND_CHARS:
            between = ("\n" if last else "") + "… " + between[-_AROUND_CHARS:].partition(" ")[2]
        marked = answer[start:end]
        runs += [(between, False), (marked if len(marked) <= _AROUND_CHARS else shorten(marked, _AROUND_CHARS), True)]
        last = end
    rest = shorten(answer[last:].partition("\n")[0] if last else answer, _AROUND_CHARS if last else _OPENING_CHARS)
    return [*runs, (" " * answer.startswith(" ", last) + rest, False)]
