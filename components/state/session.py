"""One visitor's input and its history. Widgets call `change`, and everything drawn is read from it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import streamlit as st

from components.state import files
from components.state.history import History, Refusal, Work, in_each_language
from components.state.screen import Screen
from mostrador.analysis.results import Results
from mostrador.base.errors import InputError
from mostrador.base.translation import Language, Translator
from mostrador.live.asking import without_outdated
from mostrador.readers import Source
from mostrador.scenario import Scenario, Settings, View
from mostrador.scenario.examples import example
from mostrador.scenario.values import Value
from mostrador.sharing.pages import HOME, PAGES, Page
from mostrador.sharing.snapshot import Snapshot
from mostrador.views.findings.whatif import SizesReport
from mostrador.views.report import Report


@dataclass
class SessionState:
    snapshot: Snapshot
    report: Report  # Of the snapshot.
    history: History  # Its present step holds the snapshot's input.
    link: tuple[Mapping[str, str], Snapshot] | None = None  # The address parameter that was opened, and what it holds.
    file: Source | None = None  # The last one opened.
    screen: Screen = field(default_factory=Screen)

    @property
    def page(self) -> Page:
        return PAGES[self.screen.page or HOME]

    @property
    def scenario(self) -> Scenario:
        return self.snapshot.scenario

    @property
    def work(self) -> Work:
        return self.history.present

    @property
    def view(self) -> View:
        return self.snapshot.view

    @property
    def language(self) -> Language:
        return self.view.lang or "en"

    @property
    def tr(self) -> Translator:
        return Translator(self.language)

    @property
    def in_view(self) -> Report:
        """The report that the page shows: the scenario's or, on What if, that of the sizes."""
        if self.page.subject != "sizes":
            return self.report
        return SizesReport(
            self.screen.cached("sizes", self.view.sizes, lambda: SizesReport.of_view(self.view).results), self.view
        )

    def replayed(self) -> Report:
        """The report in view, for a page that has nothing to show without a turn."""
        if not self.in_view.results.turn_count:
            raise InputError("editor.pick_first" if self.awaits_pick else "editor.no_chat")
        return self.in_view

    @property
    def awaits_pick(self) -> bool:
        """Whether a file of several conversations is open, and none of them is."""
        read = self.work.intake
        return bool(read and read.listed > 1 and not read.picked)

    @property
    def is_example(self) -> bool:
        """Whether the scenario is an example, with no change but to its settings."""
        origin = self.snapshot.origin
        return bool(origin and self.scenario == example(*origin).scenario.but(settings=self.scenario.settings))

    @property
    def stored(self) -> Snapshot:
        """What a link or a file holds."""
        return self.snapshot._replace(scenario=without_outdated(self.report.results))

    def commit(self, snapshot: Snapshot, **about: object) -> None:
        """Make a change. `about` sets other fields of the step, such as what the chat was read from."""
        before, after = self.scenario.settings, snapshot.scenario.settings
        brought = tuple(name for name in self.work.brought if getattr(before, name) == getattr(after, name))
        self._show(snapshot)
        self.history.record(self.work.holding(snapshot, **{"brought": brought} | about))

    def _show(self, snapshot: Snapshot) -> None:
        results = self.report.results
        if snapshot.scenario is not self.scenario:
            results = Results(snapshot.scenario.within_limits(), results)
        self.snapshot, self.report, self.screen.notices = snapshot, Report(results, snapshot.view), {}

    def change(self, scenario: Scenario | None = None, /, **fields: object) -> None:
        """Change the scenario, or any fields of it, of its settings or of the view. No two of those share a name."""

        def of(kind: type[Value]) -> dict[str, object]:
            return {name: fields.pop(name) for name in fields.keys() & kind.model_fields}

        scenario, view, settings = scenario or self.scenario, self.view.but(**of(View)), of(Settings)
        scenario = scenario.but(**fields) if fields else scenario
        self.commit(self.snapshot._replace(scenario=scenario.tuned(**settings) if settings else scenario, view=view))

    def go_to(self, step: int) -> None:
        self.change(**self.in_view.place_of(step))

    def enter_page(self, page: str) -> None:
        if self.screen.page not in ("", page):
            self.screen.pointing = None
            view = self.view.with_other_turn() if "sizes" in (PAGES[page].subject, self.page.subject) else self.view
            self._show(self.snapshot._replace(view=view.but(panel=self.screen.next_panel)))
        self.screen.page, self.screen.next_panel = page, ""

    def open(self, snapshot: Snapshot, **about: object) -> None:
        """Open another scenario. The Tokens text, the presenter list and the sizes stay, unless it brings its own."""
        unset = [name for name in ("text", "deck", "sizes") if getattr(snapshot.view, name) == getattr(View(), name)]
        view = snapshot.view.but(**{name: getattr(self.view, name) for name in unset})
        fresh = {"opened": snapshot.scenario, "pasted": "", "intake": None, "refusals": {}, "brought": ()}
        self.commit(snapshot._replace(view=view), **fresh | about)

    def translate(self, language: Language) -> None:
        """Change the interface's language, which is no step. An example that was not edited changes with it."""
        snapshot, origin = self.snapshot._replace(view=self.view.but(lang=language)), self.snapshot.origin
        if origin and self.is_example:
            other = example(origin[0], language).scenario
            snapshot = Snapshot(other.but(settings=self.scenario.settings), snapshot.view, (origin[0], language))
            self.history.amend(self.work.holding(snapshot, opened=other))
        self._show(snapshot)

    def enter(self, box: str, typed: str, use: Callable[[str], object]) -> None:
        """Use what was typed in a box. If it is refused, it is kept all the same, as a step of its own."""
        before = self.work
        try:
            use(typed)
        except InputError as error:
            refusal = Refusal(text=typed, why=in_each_language(error.note))
            self.commit(self.snapshot, refusals={**self.work.refusals, box: refusal})
            return
        if box in self.work.refusals:
            others = {name: refusal for name, refusal in self.work.refusals.items() if name != box}
            keep = self.history.record if self.work is before else self.history.amend
            keep(self.work.holding(self.snapshot, refusals=others))

    def undo(self) -> None:
        self._step(-1)

    def redo(self) -> None:
        self._step(1)

    def _step(self, by: int) -> None:
        if self.history.can_move(by):
            work = self.history.steps[self.history.at + by]
            view = self.view
            if (work.opened.chats, work.scenario.turn_count) != (self.work.opened.chats, self.scenario.turn_count):
                view = view.of_new_chat()
                view = view.but(turn=self.view.turn, other_turn=None) if self.page.subject == "sizes" else view
            self._show(work.seen(view))
            self.history.at += by

    def resume(self, earlier: History) -> None:
        """Go on from the history that this tab had before a reload, another link or a new server."""
        first, *later = self.history.steps[: self.history.at + 1]
        if first.seen(self.view).same_text_as(earlier.present.seen(self.view)):
            first = earlier.present.model_copy(update={"scenario": first.scenario, "sizes": first.sizes})
        for work in (first, *later):
            earlier.record(work)
        self.history = earlier
        self.file = files.find(self.work.intake.file) if self.work.intake else None


def get_session() -> SessionState:
    session: SessionState = st.session_state["session"]
    return session
