"""A page's moment as a slide: the chart of the tab that was open, with its finding."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from mostrador.analysis.results import Results
from mostrador.base import limits
from mostrador.base.errors import InputError
from mostrador.base.interruption import checkpoint
from mostrador.base.translation import Language, Translator
from mostrador.engine.products import OWN, strategy_name
from mostrador.scenario import Scenario
from mostrador.sharing import presenter_list
from mostrador.sharing.pages import PAGES
from mostrador.sharing.shown import shown_on
from mostrador.sharing.snapshot import Snapshot
from mostrador.views.charts import PLOTS, chart_in_view
from mostrador.views.findings.counter import assumptions
from mostrador.views.findings.whatif import SizesReport
from mostrador.views.report import Report
from mostrador.views.stills import answers, survival
from mostrador.views.stills.counters import counter_marks
from mostrador.views.talk import scene
from mostrador.views.talk.holding import texts_on
from mostrador.views.talk.plotted import as_bars
from mostrador.views.talk.slides import Card, Choice, Drawn, Moving, Slide, Talk
from mostrador.views.talk.tour import number_of, tour

_DRAWINGS = ((360, 2000, 13), (1760, 790, 28))  # The width, the most height and the type, on a phone and a projector.
_STRATEGIES = ("truncate", "summarize", "select")
_MOST_STEPS_TRIED = 500  # A longer chat gets no other strategies and windows, which would each add all its frames.


def _moving(report: Report, lead: str | None, label: str) -> Choice:
    products = [lead] if lead else report.columns
    picture = Moving(report, lead, partial(counter_marks, report, products))
    return Choice(label, "", picture, assumptions(report, with_turn=False) if report.lead else report.assumptions)


def _to_try(report: Report, lead: str | None, under: Callable[[Scenario], Results]) -> Iterator[Choice]:
    """The same turn under the other strategies, and in half and twice the window."""
    if not report.lead or report.timeline.is_log or len(report.timeline.steps) > _MOST_STEPS_TRIED:
        return
    tr, settings = report.tr, report.settings
    changes: dict[str, dict[str, object]] = {
        strategy_name(name, tr): {"strategy": name} for name in _STRATEGIES if lead and name != settings.strategy
    }
    windows = (settings.window // 2, settings.window * 2)
    changes |= {tr("slide.window", n=n): {"window": n} for n in windows if limits.MIN_WINDOW <= n <= limits.MAX_WINDOW}
    for label, change in changes.items():
        yield _moving(Report(under(report.scenario.tuned(**change)), report.view), lead, label)


def _is_the_scene(page: str, report: Report) -> bool:
    return (page, report.view.panel) == ("products", scene.TAB)


def is_moving(page: str, report: Report) -> bool:
    """Whether the page's slide has all the turns."""
    return chart_in_view(PAGES[page].charts, report) in ("counter", "products") and not _is_the_scene(page, report)


def slide_of(page: str, report: Report, under: Callable[[Scenario], Results] | None = None) -> Slide:
    """`under` works out a scenario's results. With it, a moment of a chat has other settings to try."""
    tr, name = report.tr, chart_in_view(PAGES[page].charts, report)
    if PAGES[page].subject != "text":
        report.record()  # Refuses a scenario without turns.
    if _is_the_scene(page, report):
        return scene.follow_one_question(report, scene.product_of(report))
    pointing = tr("slide.pointing")
    if is_moving(page, report):
        lead = OWN if name == "counter" else None
        title = report.story(OWN).headline(report.step) if lead else report.finding
        choices = [_moving(report, lead, tr("slide.as_set")), *(_to_try(report, lead, under) if under else ())]
        return Slide(title, choices, tr("slide.try"), pointing, has_headline=True)
    if name == "answers":
        still, drawings = answers.answers_still(report), [answers.for_a_page(report, 0, *each) for each in _DRAWINGS]
    elif name == "survival":
        still, rows = survival.survival_still(report, report.columns), survival.rows(report, report.columns)
        drawings = [survival.for_a_page(report, rows, *each) for each in _DRAWINGS]
    else:
        chart = PLOTS[name](report)
        note = tr("slide.one_passage") if name == "languages" else chart.note  # Its published marks are not drawn.
        return Slide(chart.title, [Choice("", "", as_bars(name, chart, report), note)], pointing=pointing)
    drawn = Drawn(drawings, still.title, lambda _: still.marks)
    return Slide(still.title, [Choice("", "", drawn, still.note)], pointing=pointing)


def moments(deck: Sequence[str], language: Language) -> Talk:
    """A slide for each link of the list. One that cannot be opened says why."""
    known: list[Results] = []

    def under(scenario: Scenario) -> Results:
        """The moments of one chat share its counts, and those with the same settings all their frames."""
        if not (found := next((each for each in known if each.scenario == scenario), None)):
            known.append(found := Results(scenario, next((e for e in known if e.counted.serves(scenario)), None)))
        return found

    slides, texts, tr = list[Slide](), frozenset[str](), Translator(language)
    for url in deck:
        checkpoint()
        try:
            page, opened = presenter_list.opened(url, language)
            snapshot = shown_on(page, opened._replace(view=opened.view.but(lang=opened.view.lang or language)))
            slides.append(_listed(page, snapshot, under))
            texts |= texts_on(slides[-1:], snapshot)
        except InputError as error:
            slides.append(Slide(error.explain(tr), [Choice("", "", Card("", look="bare"))]))
    return Talk(slides, tr, texts)


def _listed(page: str, snapshot: Snapshot, under: Callable[[Scenario], Results]) -> Slide:
    subject, view = PAGES[page].subject, snapshot.view
    if subject == "tour":
        slide = tour(snapshot).slides[number_of(view.step) - 1]
        chosen = min(view.choice, len(slide.choices) - 1)
        return slide._replace(first=chosen, printed=chosen or slide.printed)
    return slide_of(
        page, SizesReport.of_view(view) if subject == "sizes" else Report(under(snapshot.scenario), view), under
    )
