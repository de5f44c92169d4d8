"""Results about an untouched example, worked out once for a whole room that opens the same link."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar, cast

from components.state.session import get_session
from mostrador.base.translation import Language
from mostrador.scenario import Settings, View
from mostrador.scenario.examples import example
from mostrador.sharing.shown import own_texts
from mostrador.sharing.snapshot import Snapshot
from mostrador.views.report import Report

T = TypeVar("T")


def once_for_all(compute: Callable[..., T], report: Report, **options: Hashable) -> T:
    """`compute(report, **options)`. It is shared only if nothing in the report, nor in its view, is the user's text.

    Only results are shared. A report is not, because its caches go on to hold what its visitor pastes.
    """
    origin, scenario = get_session().snapshot.origin, report.scenario
    is_example = origin and scenario == example(*origin).scenario.but(settings=scenario.settings)
    if not origin or not is_example or own_texts(Snapshot(scenario, report.view, origin)):
        return compute(report, **options)
    settings, view = scenario.settings.model_dump_json(), report.view.model_dump_json()
    return cast(T, _for_example(compute, origin, settings, view, **options))


@lru_cache(maxsize=256)
def _for_example(
    compute: Callable[..., Any], origin: tuple[str, Language], settings: str, view: str, **options: Hashable
) -> Any:
    scenario = example(*origin).scenario.but(settings=Settings.model_validate_json(settings))
    return compute(Report.of(scenario, View.model_validate_json(view)), **options)
