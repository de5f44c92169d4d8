"""Opens what the address points to, and gives the address that opens a session again."""

from collections.abc import Mapping

from components.state.history import History, Work
from components.state.screen import Screen
from components.state.session import SessionState
from mostrador.base.translation import Language
from mostrador.scenario import Scenario, View
from mostrador.sharing import address
from mostrador.sharing.snapshot import Snapshot
from mostrador.views.report import Report

IN_TAB = {"tab": "1"}


def resolve(query: Mapping[str, str], language: Language, in_tab: Work | None = None) -> SessionState:
    """A session with what the parameters open. `in_tab` is what the tab has stored, if they point to that."""
    link = None
    if in_tab:
        snapshot = in_tab.without_settings().seen(View())
    else:
        parameter, snapshot = address.source(query, language)
        link = None if "example" in parameter else (parameter, snapshot)
    snapshot, problems = address.adjusted(snapshot, query)
    snapshot = snapshot._replace(view=snapshot.view.but(lang=snapshot.view.lang or language))
    opened = Snapshot.of_example(*snapshot.origin).scenario if snapshot.origin else snapshot.scenario
    history = History([Work().holding(snapshot, opened=opened)])
    return SessionState(
        snapshot, Report.of(snapshot.scenario, snapshot.view), history, link, screen=Screen(notices={"top": problems})
    )


def anchor(session: SessionState) -> tuple[Mapping[str, str], Snapshot]:
    """The parameter that opens the session's text, and what it opens: a link, an example or else the tab."""
    snapshot = session.snapshot
    if session.link and snapshot.same_text_as(session.link[1]):
        return session.link
    if snapshot.origin and snapshot.same_text_as(example := Snapshot.of_example(snapshot.origin[0], session.language)):
        return {"example": snapshot.origin[0]}, example
    return IN_TAB, Snapshot(Scenario())


def query_of(session: SessionState) -> dict[str, str]:
    parameter, baseline = anchor(session)
    return {**parameter, **address.parameters(session.snapshot, baseline), "lang": session.language}
