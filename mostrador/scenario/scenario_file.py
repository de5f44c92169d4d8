"""The scenario file: JSON that names its format and version."""

import json
from collections.abc import Mapping
from typing import Any

from mostrador.base.errors import InputError
from mostrador.scenario import Scenario, View

FORMAT = "mostrador-scenario"
VERSIONS = (1, 2)  # Version 2 adds the view.
# These say where a visitor is, and are no part of the input.
_NOT_SAVED = {"lang", "present", "page_only", "panel", "slide", "step", "choice", "own_story", "other_turn"}


def to_fields(scenario: Scenario) -> dict[str, Any]:
    """Plain JSON values. Defaults are left out, so they are part of the format and never change."""
    return scenario.model_dump(mode="json", exclude_defaults=True)


def dumps(scenario: Scenario, view: View | None = None) -> str:
    """A file with no view to hold is written as version 1, which earlier releases also open."""
    fields = {"format": FORMAT, "version": 1, **to_fields(scenario)}
    if view and (chosen := view.model_dump(mode="json", exclude=_NOT_SAVED, exclude_defaults=True)):
        fields |= {"version": 2, "view": chosen}
    return json.dumps(fields, ensure_ascii=False, indent=1) + "\n"


def is_scenario(value: object) -> bool:
    return isinstance(value, Mapping) and value.get("format") == FORMAT


def load(fields: Mapping[str, Any]) -> Scenario:
    """The scenario in a parsed file."""
    if fields.get("version", 1) not in VERSIONS:
        raise InputError("error.version")
    own = {key: value for key, value in fields.items() if key not in ("format", "version", "view")}
    return Scenario.checked(own).within_limits()


def load_view(fields: Mapping[str, Any]) -> View | None:
    """The view in a parsed file, if it holds one."""
    return View.checked(fields["view"]) if "view" in fields else None
