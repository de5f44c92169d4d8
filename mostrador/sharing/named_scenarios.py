"""The scenario files that an operator offers by name, as in `?scenario=intro`."""

from mostrador.base.config import config
from mostrador.base.errors import InputError
from mostrador.readers import read
from mostrador.scenario import Scenario


def named_scenario(name: str) -> Scenario:
    """A file of the operator's folder. The name is matched against a listing, and never joined to a path."""
    folder = config().scenarios
    for file in folder.glob("*.json") if folder else ():
        if file.stem == name:
            return read(file.read_bytes(), name=file.name).scenario
    raise InputError("short.no_scenario", name=name[:50])
