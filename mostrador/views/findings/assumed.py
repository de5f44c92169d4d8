"""What a table's figures rest on, in sentences that still make sense once the table is pasted elsewhere."""

from collections.abc import Sequence

from mostrador.base.translation import Translator
from mostrador.counting.framing import is_estimate
from mostrador.scenario import Settings
from mostrador.views.findings.cost import money, price_note

NO_FIGURE = "—"


def cost_cell(dollars: float | None, tr: Translator) -> str:
    return NO_FIGURE if dollars is None else money(dollars, tr)


def sizes(used: Sequence[Settings], tr: Translator) -> str:
    """The window, the reply room and the counting of one setup. It has other settings for each model that it met."""
    settings = used[0]
    counters = (
        tr("compare.estimated" if is_estimate(each) else "compare.counted", model=each.model, tokenizer=each.tokenizer)
        if each.model
        else each.tokenizer
        for each in used
    )
    parts = (
        tr("compare.sizes", window=settings.window, reply=settings.reply, counters=tr.listing(counters)),
        tr("compare.reasoning", n=settings.reasoning) if settings.reasoning else "",
    )
    return " ".join(filter(None, parts))


def prices(used: Sequence[Settings], tr: Translator) -> list[str]:
    """Where each model's prices come from, and whether a cache lowers them."""
    sources = dict.fromkeys(f"{price_note(each, tr)}." for each in used)
    caches = {tr("compare.cache_on", n=each.pause) if each.cache else tr("compare.cache_off") for each in used}
    return [*sources, caches.pop() if len(caches) == 1 else tr("compare.cache_mixed")]
