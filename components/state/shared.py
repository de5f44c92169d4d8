"""Results about an untouched example, worked out once for a whole room that opens the same link."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar, cast

from components.state.session import get_session
from mostrador.base.translation import Language
from mostrador.scenario import Settings, View
from mostrador.scenario.examples import example
from mostrador.views.report import Report

T = TypeVar("T")


def once_for_all(compute: Callable[..., T], report: Report, **options: Hashable) -> T:
    """`compute(report, **options)`, for a result that depends on no part of the view but its language, turn and zoom.

    Only results are shared. A report is not, because its caches go on to hold what its visitor pastes.
    """
    origin, view = get_session().snapshot.origin, report.view
    has_own_names = bool(report.settings.setups)
    if not origin or has_own_names or report.scenario != example(*origin).scenario.but(settings=report.settings):
        return compute(report, **options)
    seen = View(lang=view.lang, turn=view.turn, request=view.request, zoom=view.zoom)
    return cast(T, _for_example(compute, origin, report.settings.model_dump_json(), seen, **options))


@lru_cache(maxsize=256)
def _for_example(
    compute: Callable[..., Any], origin: tuple[str, Language], settings: str, view: View, **options: Hashable
) -> Any:
    scenario = example(*origin).scenario.but(settings=Settings.model_validate_json(settings))
    return compute(Report.of(scenario, view), **options)
