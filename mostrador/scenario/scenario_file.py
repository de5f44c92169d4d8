"""The scenario file: JSON that names its format and version."""

import json
from collections.abc import Mapping
from typing import Any

from mostrador.base.errors import InputError
from mostrador.scenario import Scenario

FORMAT = "mostrador-scenario"
VERSION = 1


def to_fields(scenario: Scenario) -> dict[str, Any]:
    """Plain JSON values. Defaults are left out, so they are part of the format and never change."""
    return scenario.model_dump(mode="json", exclude_defaults=True)


def dumps(scenario: Scenario) -> str:
    fields = {"format": FORMAT, "version": VERSION, **to_fields(scenario)}
    return json.dumps(fields, ensure_ascii=False, indent=1) + "\n"


def is_scenario(value: object) -> bool:
    return isinstance(value, Mapping) and value.get("format") == FORMAT


def load(fields: Mapping[str, Any]) -> Scenario:
    """The scenario in a parsed file."""
    if fields.get("version", VERSION) != VERSION:
        raise InputError("error.version")
    return Scenario.checked({key: value for key, value in fields.items() if key != "format"}).within_limits()
