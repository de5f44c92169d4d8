"""The table of several setups over many conversations: its finding, its rows and its assumptions."""

from collections.abc import Sequence

from mostrador.analysis.many import Place, Tally
from mostrador.analysis.totals import SetupTotals, Totals
from mostrador.base.notes import Note
from mostrador.base.translation import Translator
from mostrador.language.text import shorten
from mostrador.scenario import Settings
from mostrador.views.findings import assumed, notes
from mostrador.views.findings.assumed import NO_FIGURE
from mostrador.views.markdown import ExplainedTable

_NOISE = 0.05  # Which sentences are instructions is a guess, so a lead of a few in a hundred names no winner.


def explained(tally: Tally, totals: Totals, names: Sequence[str], tr: Translator) -> ExplainedTable:
    """It holds the setups' names, and nothing of the conversations: no title and no text."""
    windows = [setup.settings.window for setup in tally.setups]
    rows = [
        {tr("compare.setup"): name}
        | ({tr("setting.window"): tr.number(window)} if len(set(windows)) > 1 else {})
        | _figures(setup, tr)
        for name, window, setup in zip(names, windows, totals.setups, strict=True)
    ]
    return ExplainedTable(finding(totals, names, tr), rows, _assumptions(tally, totals, names, tr))


def finding(totals: Totals, names: Sequence[str], tr: Translator) -> str:
    def named(counts: Sequence[int], wanted: int) -> str:
        found = (name for name, count in zip(names, counts, strict=True) if count == wanted)
        return tr.listing(dict.fromkeys(tr("word.quoted", text=name) for name in found))

    n, losing = totals.conversations, [setup.losing for setup in totals.setups]
    low, high = min(losing), max(losing)
    if not high:
        return tr("compare.no_loss", n=n)
    if low != high:
        return tr("compare.differ", n=n, low=low, best=named(losing, low), high=high, worst=named(losing, high))
    if len(names) == 1:
        return tr("compare.alone", n=n, losing=low, name=named(losing, low))
    kept = [setup.instructions_kept for setup in totals.setups]
    if max(kept) - min(kept) <= _NOISE * totals.setups[0].instructions:
        return tr("compare.same", n=n, losing=low)
    return tr("compare.same_but_instructions", n=n, losing=low, best=named(kept, max(kept)))


def _figures(setup: SetupTotals, tr: Translator) -> dict[str, str]:
    def whole(value: float | None) -> str:
        return NO_FIGURE if value is None else tr.number(round(value))

    kept = tr("compare.part", part=setup.instructions_kept, whole=setup.instructions)
    return {
        tr("compare.losing"): _percent(setup.losing_share, tr),
        tr("compare.median"): whole(setup.median_prompt),
        tr("compare.p95"): whole(setup.p95_prompt),
        tr("compare.first_loss"): tr("compare.turn", n=setup.median_first_loss) if setup.losing else NO_FIGURE,
        tr("compare.kept"): kept if setup.instructions else NO_FIGURE,
        tr("compare.cost"): tr("compare.refuses") if setup.refuses_more else assumed.cost_cell(setup.cost_per_1000, tr),
    }


def _percent(share: float, tr: Translator) -> str:
    """Rounding never turns a few into none, or most into all."""
    percent = round(100 * share, 1)
    return tr("compare.percent", n=min(max(percent, 0.1), 99.9) if 0 < share < 1 else percent)


def on_the_cost(totals: Totals, names: Sequence[str], tr: Translator) -> list[str]:
    """What the costs leave out."""
    refused = [
        tr("compare.refused_more" if setup.refuses_more else "compare.refused", name=name, n=setup.refused_turns)
        for name, setup in zip(names, totals.setups, strict=True)
        if setup.refused_turns
    ]
    return [*refused, *([tr("compare.unpriced", n=totals.unpriced)] if totals.unpriced else [])]


def on_repeats(tally: Tally, tr: Translator) -> str:
    return tr("compare.continued", n=tally.continued) if tally.continued else ""


def _assumptions(tally: Tally, totals: Totals, names: Sequence[str], tr: Translator) -> list[str | Note]:
    used = [list(by_model.values()) for by_model in tally.used]
    everything = [settings for of_setup in used for settings in of_setup]
    sizes = [assumed.sizes(of_setup, tr) for of_setup in used]
    are_alike = len(set(sizes)) == 1
    shared = [f"editor.part_{part}" for part in ("system", "memories", "documents") if getattr(tally.shared, part)]
    lines: list[str | Note] = [
        tr("compare.each_alone", n=totals.conversations),
        tr("compare.left_out", n=len(tally.skipped)) if tally.skipped else "",
        on_repeats(tally, tr),
        *(
            _mechanisms(name, of_setup[0], tr) + ("" if are_alike else f" {size}")
            for name, of_setup, size in zip(names, used, sizes, strict=True)
        ),
        sizes[0] if are_alike else "",
        *notes.on_the_window(everything),
        tr("compare.shared", what=tr.listing(map(tr, shared))) if shared else "",
        tr("compare.columns"),
        tr("compare.instructions"),
        *on_the_cost(totals, names, tr),
        *assumed.prices(everything, tr),
        notes.STAND_INS,
        notes.TOOLS if tally.has_tools else "",
        tr("compare.lower_bound"),
        tr("cli.uncounted", what=tr.listing(tr(f"uncounted.{key}") for key in tally.uncounted))
        if tally.uncounted
        else "",
    ]
    return list(dict.fromkeys(filter(None, lines)))


def _mechanisms(name: str, settings: Settings, tr: Translator) -> str:
    switches = [tr(f"setting.{name}").lower() for name in ("memory", "retrieval") if getattr(settings, name)]
    return tr("compare.mechanism", name=tr("word.quoted", text=name), parts=tr.listing([settings.strategy, *switches]))


def place_name(place: Place, tr: Translator) -> str:
    """A conversation by its file, its number and its title, as far as it has them."""
    number = tr("compare.number", n=str(place.number)) if place.number else ""
    title = tr("word.quoted", text=shorten(place.title, 50)) if place.title.strip() else ""
    return ", ".join(filter(None, (place.file, number, title)))
