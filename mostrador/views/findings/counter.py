"""Sentences about one turn's counter, and the one-line verdict of each product."""

from __future__ import annotations

from bisect import bisect_left
from itertools import pairwise
from typing import TYPE_CHECKING

from mostrador.analysis.billing.models import REAL_WINDOW
from mostrador.analysis.facts.tracking import Status
from mostrador.base.notes import Note, note
from mostrador.base.translation import Translator
from mostrador.counting.framing import is_estimate
from mostrador.engine.products import OWN, THREE, product_settings
from mostrador.engine.record import Record, Replay
from mostrador.scenario.examples import written_replies
from mostrador.views.findings.observed import observed_finding

if TYPE_CHECKING:  # A report uses this module to word itself.
    from mostrador.views.report import Report

# Each has a mark of its own, so that no meaning rests on color. The worst come first.
MARKS: dict[Status, str] = {
    "stale": "!",
    "summarized": "≈",
    "inexact": "≠",
    "gone": "✕",
    "unknown": "?",
    "remembered": "↺",
    "retrieved": "¶",
    "verbatim": "✓",
}


def counter_finding(replay: Replay, record: Record, tr: Translator) -> str:
    window = replay.settings.window
    if record.logged:
        return observed_finding(replay, record, tr)
    if record.sent:
        case, values = what_went(record)
        return f"{tr('finding.used', used=record.total, window=window)} {tr(f'finding.{case}', **values)}"
    if replay.framework:
        cause = "framework"
    elif replay.settings.strategy == "reject" and record.turn.question:
        cause = "everything"
    else:
        cause = "document" if replay.counted.documents else "essentials"
    return tr(f"finding.overflow_{cause}", over=max(replay.excess(record), 1), window=window)


def what_went(record: Record) -> tuple[str, dict[str, int]]:
    """The key of a sentence under `finding` and `would`, and its numbers."""
    pieces, off = record.chat.pieces, [run for run in record.runs() if run.removal]
    if record.clipped is not None:
        return "clipped", {}
    if record.packed.quirks.cleared:
        return "cleared", {"n": record.packed.quirks.cleared}
    if not off and record.left_off_tokens:
        return "system_dropped", {}
    if not off:
        return "new_chat" if record.turns_in_earlier_chats else "all_fits", {}
    if any(one.end != other.start for one, other in pairwise(off)):
        return "scattered", {"n": record.chat.turns_before(record.turn) + 1 - turns_sent(record)}
    first, last = pieces[off[0].start].turn, pieces[off[-1].end - 1].turn
    what = "summarized" if record.packed.summary and record.packed.summary.piece else "left_off"
    return f"{what}_{'one' if first == last else 'many'}", {"first": first, "last": last}


def turns_sent(record: Record) -> int:
    """Those whose question is in the request."""
    asked = record.chat.user_positions
    return sum(bisect_left(asked, run.end) - bisect_left(asked, run.start) for run in record.runs() if not run.removal)


def on_a_real_window(record: Record, window: int) -> Note | None:
    """What becomes of a loss in a window of the usual size, if this one is smaller."""
    if not record.loses or record.logged or window >= REAL_WINDOW:
        return None
    fits = record.total + record.left_off_tokens <= REAL_WINDOW
    return note("simulated", "note.real_window" if fits else "note.over_real_window", window=REAL_WINDOW)


def reply_note(report: Report, product: str = OWN) -> str:
    """How much of the reply room the real answer used, where it is known."""
    record, settings = report.record(product), report.settings
    used, thought = record.answer_tokens, record.turn.answer_reasoning
    if used is None or not record.sent or record.logged:
        return ""
    room = min(settings.reply + settings.reasoning, settings.window - record.prompt_tokens)
    room = max(room - max(thought, settings.reasoning), 0) if used + thought > room else settings.reply
    return report.tr("finding.reply_cut" if used > room else "finding.reply_used", used=used, room=room)


def product_habit(report: Report, product: str) -> str:
    """What the product does, in a few words."""
    if product in THREE:
        return report.tr(f"habit.{product}")
    replay = report.replay(product)
    return report.tr.get(f"habit.{replay.settings.strategy}", replay.framework.title if replay.framework else "")


def written_reply(report: Report, product: str) -> tuple[str, str] | None:
    """The name of the product that an example's last reply was written for, and that reply."""
    settings = product_settings(product, report.settings)
    replies = written_replies(report.scenario)
    same = (name for name in THREE if name in replies and product_settings(name, report.settings) == settings)
    return next(((report.name(name), replies[name]) for name in same), None)


def everything_fits(report: Report) -> bool:
    return not any(report.record(product).loses for product in report.columns)


def products_ever_differ(report: Report) -> bool:
    replays = (report.replay(product).records for product in report.columns)
    return any(len({(each.layers, each.sent) for each in records}) > 1 for records in zip(*replays, strict=True))


def window_that_differs(report: Report) -> int | None:
    """A window that holds this turn, but only about two thirds of its history. None if something is off already."""
    record = report.record(report.columns[0])
    history = record.chat.tokens(0, record.turn.question)
    return max(record.total - max(history // 3, 1), 16) if history and everything_fits(report) else None


def bars_are_slivers(report: Report) -> bool:
    return max(report.record(product).total for product in report.products) < report.settings.window / 4


def products_finding(report: Report) -> str:
    records = [report.record(product) for product in report.columns]
    alike = all(record.layers == records[0].layers for record in records)
    if len({*map(report.window, report.columns)}) > 1 or any(map(report.settings.setups.get, report.columns)):
        case = "setups"
    elif not any(record.sent for record in records):
        case = "refuse"
    elif everything_fits(report):
        case = "same" if alike else "bring"
    else:
        case = "lose_alike" if alike else "differ"
    return report.tr(f"finding.products_{case}", window=report.settings.window)


def assumptions(report: Report, *, with_turn: bool = True) -> str:
    settings, tr = report.settings, report.tr
    parts = [
        settings.model,
        tr(
            "observed.assumptions" if report.timeline.is_log else "note.assumptions",
            tokenizer=settings.tokenizer,
            window=settings.window,
        ),
        tr("note.at_turn", turn=report.turn, last=report.results.turn_count) if with_turn else "",
        tr("note.estimated") if is_estimate(settings) or report.scenario.toolbox.tools else "",
    ]
    return " · ".join(filter(None, parts))
