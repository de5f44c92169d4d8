"""What keeps a result honest: whether it is logged, estimated or simulated. Pages, tables and commands share these."""

from collections.abc import Iterable, Iterator

from mostrador.analysis.billing.bill import has_prices
from mostrador.analysis.billing.logged import LoggedBill
from mostrador.analysis.billing.models import known_model, price_list
from mostrador.base.notes import Note, note
from mostrador.counting.framing import Framing
from mostrador.counting.tokenizers import extra_needed
from mostrador.engine.products import OWN
from mostrador.engine.record import Logged, input_limit
from mostrador.scenario import Observed, Settings
from mostrador.views.findings.counter import on_a_real_window
from mostrador.views.report import Report

ESTIMATE, TOOLS = Note("estimated", "note.estimate"), Note("estimated", "note.tools")
STAND_INS = Note("simulated", "note.stand_ins")


def on_the_counter(report: Report, product: str = OWN, *, with_real_window: bool = True) -> list[Note]:
    """About one product's request at the cursor."""
    record, log = report.record(product), report.scenario.observed
    if record.logged and log:
        return list(_on_a_log(log, record.logged))
    notes = list(on_counts(record.chat.framing))
    if report.scenario.toolbox.tools or record.layers.tools:
        notes.append(TOOLS)
    if any(piece.message.images for piece in record.chat.pieces[: record.turn.end]):
        notes.append(Note("estimated", "counts.images" if record.chat.framing.family.images else "counts.no_images"))
    if with_real_window and (real := on_a_real_window(record, report.settings.window)):
        notes.insert(0, real)
    return notes


def _on_a_log(log: Observed, logged: Logged) -> Iterator[Note]:
    if logged.measured:
        yield note("observed", "observed.about", agent=log.agent, model=log.model or "?")
    else:
        yield Note("counted", "observed.unmeasured")
    if logged.scaled:
        yield Note("estimated", "observed.scaled")
    if log.window_assumed:
        yield note("estimated", "observed.window_assumed", window=log.window)


def on_the_bill(bill: LoggedBill) -> Iterator[Note]:
    """Where a log's cost comes from, and what it lacks."""
    if bill.own_total:
        yield Note("observed", "run.own_total")
    else:
        yield note("observed", "run.listed", source=price_list())
    if bill.unpriced and not bill.own_total:
        yield note("notice", "run.unpriced", models=", ".join(bill.unpriced))


def on_counts(framing: Framing) -> Iterator[Note]:
    """That the counts are estimates, how far off they were measured to be, and how to get better ones."""
    if not framing.is_estimate:
        return
    yield ESTIMATE
    if error := framing.error:
        percent = max(round(error.median_percent), 1)
        yield note("estimated", "counts.measured", close=error.close, requests=error.requests, percent=percent)
    else:
        yield Note("estimated", "counts.unmeasured")
    if (own := framing.family.tokenizer) and (extra := extra_needed(own)):
        yield note("notice", "counts.install", tokenizer=own, extra=extra)


def on_the_limit(settings: Settings) -> Iterator[Note]:
    """That the model accepts a shorter prompt than its window suggests."""
    if (limit := input_limit(settings)) < settings.window - settings.reply - settings.reasoning:
        yield note("notice", "cost.input_limit", model=settings.model, limit=limit, window=settings.window)


def on_the_model(settings: Settings) -> Iterator[Note]:
    """What the name of the chosen model does not tell."""
    if settings.model:
        yield from on_the_limit(settings)
        if not (model := known_model(settings.model)) or not model.window:
            yield note("simulated", "cost.window_not_listed", model=settings.model, window=settings.window)
        if not has_prices(settings):
            yield note("notice", "word.sentence", text=note("notice", "cost.no_price", model=settings.model))


def on_the_window(used: Iterable[Settings]) -> Iterator[Note]:
    """That a window is still the small one that the app starts with."""
    if any(each.window == Settings().window for each in used):
        yield note("simulated", "compare.teaching", window=Settings().window)


def on_reading(guesses: Iterable[str], uncounted: Iterable[str], problems: Iterable[Note]) -> list[Note]:
    return [
        *(Note("suggested", f"guess.{key}") for key in guesses),
        *(note("notice", "cli.uncounted", what=Note("notice", f"uncounted.{key}")) for key in uncounted),
        *problems,
    ]
