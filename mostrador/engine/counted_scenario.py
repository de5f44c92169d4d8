"""The pantry: all that a scenario could put on the counter, counted once and shared by every replay of it."""

from mostrador.base.lazy import lazy
from mostrador.counting.chat import CountedChat
from mostrador.counting.framing import Framing
from mostrador.counting.tokenizers import get_tokenizer
from mostrador.language.text import normalize
from mostrador.recall.memory import MemoryStore
from mostrador.recall.retrieval import Library, whole_documents
from mostrador.scenario import Scenario


class CountedScenario:
    """Of the settings, it depends on the tokenizer and `carry_reasoning` alone."""

    def __init__(self, scenario: Scenario, framing: Framing | None = None) -> None:
        self.scenario = scenario
        self.framing = framing or Framing(get_tokenizer(scenario.settings.tokenizer))
        self.documents = whole_documents(scenario.documents, self.framing)
        self.chats: list[CountedChat] = []
        self.turn_count = 0
        for said in scenario.all_chats:
            chat = CountedChat(
                said,
                self.framing,
                system=scenario.system,
                first_turn=self.turn_count + 1,
                carry_reasoning=scenario.settings.carry_reasoning,
            )
            self.chats.append(chat)
            self.turn_count += len(chat.turns)

    @lazy
    def store(self) -> MemoryStore:
        return MemoryStore(self.scenario, self.chats, self.framing)

    @lazy
    def library(self) -> Library:
        return Library(self.scenario.documents, self.framing)

    @lazy
    def normalized_documents(self) -> list[str]:
        return [normalize(document.text) for document in self.scenario.documents]
