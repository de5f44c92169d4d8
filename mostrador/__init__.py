"""Mostrador: what fits on a language model's counter, and why assistants forget."""

from mostrador.base.errors import InputError
from mostrador.engine.replay import replay
from mostrador.scenario import Chat, Document, Fact, Memory, Message, Scenario, Settings

__all__ = ["Chat", "Document", "Fact", "InputError", "Memory", "Message", "Scenario", "Settings", "replay"]
