"""The pantry: all that a scenario could put on the counter, counted once and shared by every replay of it."""

from mostrador.framing import Framing
from mostrador.language.words import fold
from mostrador.lazy import lazy
from mostrador.memory import Store
from mostrador.retrieval import Library, whole_documents
from mostrador.scenario import Scenario
from mostrador.thread import Thread
from mostrador.tokenizers import get_tokenizer


class Pantry:
    """Of the settings, it depends on the tokenizer and `carry_reasoning` alone."""

    def __init__(self, scenario: Scenario, framing: Framing | None = None) -> None:
        self.scenario = scenario
        self.framing = framing or Framing(get_tokenizer(scenario.settings.tokenizer))
        self.documents = whole_documents(scenario.documents, self.framing)
        self.threads: list[Thread] = []
        self.turn_count = 0
        for chat in scenario.all_chats:
            thread = Thread(
                chat,
                self.framing,
                system=scenario.system,
                first_turn=self.turn_count + 1,
                carry_reasoning=scenario.settings.carry_reasoning,
            )
            self.threads.append(thread)
            self.turn_count += len(thread.turns)

    @lazy
    def store(self) -> Store:
        return Store(self.scenario, self.threads, self.framing)

    @lazy
    def library(self) -> Library:
        return Library(self.scenario.documents, self.framing)

    @lazy
    def folded_documents(self) -> list[str]:
        return [fold(document.text) for document in self.scenario.documents]
