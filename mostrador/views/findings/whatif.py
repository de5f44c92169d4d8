"""The report of a chat that is known only by its sizes, and its sentences."""

from mostrador.analysis.billing.bill import priced_model
from mostrador.analysis.whatif import compare_sizes, full_if_it_went_on, outcome
from mostrador.base.lazy import lazy
from mostrador.base.translation import Translator
from mostrador.scenario import View
from mostrador.scenario.sizes import FEWEST_IN_A_PAGE, MOST_IN_A_PAGE, PAGE, Sizes
from mostrador.views.findings.cost import CONVERSATIONS, money
from mostrador.views.picture.story import Line, Story
from mostrador.views.report import Report


class SizesReport(Report):
    """It has no text, so it follows no fact and has no chat to show. Its turn is the only place that it has."""

    page, lead = "whatif", None

    @classmethod
    def of_view(cls, view: View) -> "SizesReport":
        return cls(compare_sizes(view.sizes, view.sizes.settings), view)

    def place_of(self, step: int) -> dict[str, int | None]:
        return {"turn": super().place_of(step)["turn"]}

    def story(self, product: str) -> Story:
        return _SameAtEveryStep(self, product)

    @property
    def finding(self) -> str:
        return self.results.once(("finding", self.tr.language), lambda: whatif_finding(self))

    @property
    def assumptions(self) -> str:
        return sizes_note(self.view.sizes, self.tr)


class _SameAtEveryStep(Story):
    @lazy
    def _line(self) -> Line:
        return Line(0, None, "", "", product_line(self.report, self.product))

    def headline(self, step: int) -> str:
        return self.report.finding

    def aside(self, step: int) -> str:
        return ""

    def line(self, step: int) -> Line:
        return self._line if self.records[step - 1].sent else super().line(step)


def _is_searched(report: Report) -> bool:
    return bool(report.view.sizes.document and report.view.sizes.searched)


def whatif_finding(report: Report) -> str:
    """It is about the simplest product that reads the document."""
    tr, product = report.tr, "remembers" if _is_searched(report) else "truncates"
    replay = report.replay(product)
    if not (first := replay.at(1)).sent:
        over = max(replay.excess(first), 1)
        return tr("whatif.document_too_long" if replay.counted.documents else "whatif.too_long", over=over)
    if replay.first_loss:
        full = tr("whatif.full", turn=replay.first_loss)
    else:
        full = tr("whatif.not_full", n=report.results.turn_count, turn=full_if_it_went_on(report.results, product))
    return f"{full}; {_cost(report, product)}."


def _cost(report: Report, product: str) -> str:
    result = outcome(report.results, product)
    if result.cost is None:
        return report.tr("whatif.sent", n=result.tokens_sent)
    dollars = CONVERSATIONS * result.cost
    amount = report.tr("word.dollars", amount=round(dollars)) if dollars >= 100 else money(dollars, report.tr)
    return report.tr("whatif.cost", n=CONVERSATIONS, amount=amount)


def product_line(report: Report, product: str) -> str:
    """When the product starts to lose turns, and what it costs."""
    tr, replay = report.tr, report.replay(product)
    verdict = tr(f"whatif.{replay.at().rule}", turn=replay.first_loss) if replay.first_loss else tr("whatif.keeps")
    blind = f" {tr('whatif.no_search')}" if _is_searched(report) and not replay.settings.retrieval else ""
    return f"{verdict}; {_cost(report, product)}.{blind}"


def sizes_note(sizes: Sizes, tr: Translator) -> str:
    """All the sizes in one line, for a slide that is seen without the sliders."""
    parts = [tr("whatif.of_turns", n=sizes.turns, question=sizes.question, answer=sizes.answer)]
    parts += [tr(f"whatif.of_{name}", n=n) for name in ("results", "system", "tools") if (n := getattr(sizes, name))]
    parts += [tr("whatif.of_document", n=sizes.document)] if sizes.document else []
    parts += [tr("whatif.of_window", n=sizes.window), tr("whatif.of_prices", model=priced_model(sizes.settings))]
    return " · ".join(parts)


def pages(tokens: int) -> int:
    return max(round(tokens / PAGE), 1) if tokens else 0


def pages_note(sizes: Sizes, tr: Translator) -> str:
    n = pages(sizes.document)
    if sizes.document != n * PAGE:  # It was counted, and does not come from a number of pages.
        return tr("whatif.own_document", tokens=sizes.document)
    return tr("whatif.pages_note", n=n, tokens=sizes.document, low=n * FEWEST_IN_A_PAGE, high=n * MOST_IN_A_PAGE)
