"""Sentences about one turn's counter, and the one-line verdict of each product."""

from mostrador.analysis.billing.models import REAL_WINDOW
from mostrador.analysis.facts.tracking import Status
from mostrador.base.translation import Translator
from mostrador.counting.framing import Framing, is_estimate
from mostrador.counting.tokenizers import extra_needed
from mostrador.engine.products import OWN, THREE
from mostrador.engine.record import Record, Replay
from mostrador.views.findings.observed import observed_caveats, observed_finding
from mostrador.views.findings.whatif import sizes_note, whatif_finding
from mostrador.views.report import Report

# Each has a mark of its own, so that no meaning rests on color. The worst come first.
MARKS: dict[Status, str] = {
    "stale": "!",
    "summarized": "≈",
    "gone": "✕",
    "unknown": "?",
    "remembered": "↺",
    "retrieved": "¶",
    "verbatim": "✓",
}


def counter_finding(report: Report, product: str = OWN) -> str:
    tr, replay, record = report.tr, report.replay(product), report.record(product)
    window = replay.settings.window
    if record.logged:
        return observed_finding(report, record)
    if not record.sent:
        cause = "everything" if replay.strategy.name == "reject" and record.turn.question else "essentials"
        cause = (
            "framework"
            if replay.strategy.framework
            else "document"
            if replay.counted.documents and cause != "everything"
            else cause
        )
        return tr(f"finding.overflow_{cause}", over=max(replay.excess(record), 1), window=window)
    return f"{tr('finding.used', used=record.total, window=window)} {_what_went(replay, record, tr)}"


def _what_went(replay: Replay, record: Record, tr: Translator) -> str:
    pieces, gaps = record.chat.pieces, list(record.gaps())
    if record.clipped is not None:
        return tr("finding.clipped")
    if record.packed.quirks.cleared:
        return tr("finding.cleared", n=record.packed.quirks.cleared)
    if not gaps:
        if record.left_off_tokens:
            return tr("finding.system_dropped")
        return tr("finding.new_chat" if record.chat.turns[0].number > 1 else "finding.all_fits")
    if len(gaps) > 1:
        return tr("finding.scattered", n=len({piece.turn for a, b in gaps for piece in pieces[a:b]}))
    first, last = pieces[gaps[0][0]].turn, pieces[gaps[0][1] - 1].turn
    what = "summarized" if record.packed.summary and record.packed.summary.piece else "left_off"
    return tr(f"finding.{what}_{'one' if first == last else 'many'}", first=first, last=last)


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
    strategy = report.replay(product).strategy
    return strategy.framework.title if strategy.framework else report.tr.get(f"habit.{strategy.name}", "")


def everything_fits(report: Report) -> bool:
    return all(record.fits and not record.left_off_tokens for record in map(report.record, report.columns))


def window_that_differs(report: Report) -> int | None:
    """A window that holds this turn, but only about two thirds of its history. None if something is off already."""
    record = report.record(report.columns[0])
    history = record.chat.tokens(0, record.turn.question)
    return max(record.total - max(history // 3, 1), 16) if history and everything_fits(report) else None


def bars_are_slivers(report: Report) -> bool:
    return max(report.record(product).total for product in report.products) < report.settings.window / 4


def products_finding(report: Report) -> str:
    if report.sizes:
        return whatif_finding(report)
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


def assumptions(report: Report) -> str:
    if report.sizes:
        return sizes_note(report.sizes, report.tr)
    settings, tr = report.settings, report.tr
    parts = [
        settings.model,
        tr(
            "observed.assumptions" if report.requests else "note.assumptions",
            tokenizer=settings.tokenizer,
            window=settings.window,
            turn=report.turn,
            last=report.turn_count,
        ),
        tr("note.estimated") if is_estimate(settings) or report.scenario.toolbox.tools else "",
    ]
    return " · ".join(filter(None, parts))


def caveats(report: Report, product: str = OWN) -> list[str]:
    """What keeps the picture honest: estimates, and a simulated window that a real model's would dwarf."""
    record, settings, tr = report.record(product), report.settings, report.tr
    if record.logged:
        return observed_caveats(report)
    would_fit = record.left_off_tokens and record.total + record.left_off_tokens <= REAL_WINDOW > settings.window
    notes = [tr("note.real_window", window=REAL_WINDOW)] if would_fit else []
    notes += estimate_notes(record.chat.framing, tr)
    if report.scenario.toolbox.tools or record.layers.tools:
        notes.append(tr("note.tools"))
    if any(piece.message.images for piece in record.chat.pieces[: record.turn.end]):
        notes.append(tr("counts.images" if record.chat.framing.family.images else "counts.no_images"))
    return notes


def estimate_notes(framing: Framing, tr: Translator) -> list[str]:
    """That the counts are estimates, how far off they were measured to be, and how to get better ones."""
    if not framing.is_estimate:
        return []
    notes, error, own = [tr("note.estimate")], framing.error, framing.family.tokenizer
    if error:
        percent = max(round(error.median_percent), 1)
        notes.append(tr("counts.measured", close=error.close, requests=error.requests, percent=percent))
    else:
        notes.append(tr("counts.unmeasured"))
    if own and (extra := extra_needed(own)):
        notes.append(tr("counts.install", tokenizer=own, extra=extra))
    return [" ".join(notes)]
