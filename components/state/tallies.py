"""A visitor's last few comparisons over a whole file, so that going back to earlier settings replays nothing."""

from components.state import chat_input
from components.state.session import SessionState
from mostrador.analysis.many import Compared, Tally
from mostrador.analysis.opening import stated_in
from mostrador.engine.products import product_settings
from mostrador.scenario import Settings

_MOST_KEPT = 6


def for_columns(session: SessionState) -> Tally:
    """The tally of the opened file under the three columns: finished, begun or new."""
    shared, work = chat_input.shared_by_all(session), session.work
    # Which columns there are and what they are called changes no figure.
    unnamed = {"columns": Settings().columns, "setups": {}}
    columns = (product_settings(product, shared.settings) for product in shared.settings.columns)
    setups = tuple(Compared(settings.model_copy(update=unnamed), stated_in(settings)) for settings in columns)
    shared = shared.but(settings=Settings())
    kept: list[Tally] = session.screen.cached("tallies", (work.pasted, work.intake and work.intake.file), list)
    known = next((each for each in kept if (each.setups, each.shared) == (setups, shared)), None)
    tally = known or Tally(setups, shared)
    kept[:] = [*(each for each in kept if each is not tally), tally][-_MOST_KEPT:]
    return tally
