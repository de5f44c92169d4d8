"""All that a scenario could put on the counter, counted once and shared by every replay of it."""

from mostrador.base.lazy import lazy
from mostrador.counting.chat import CountedChat
from mostrador.counting.framing import Framing
from mostrador.language.clauses import ClauseReader
from mostrador.language.statements import Statements
from mostrador.language.text import normalize
from mostrador.recall.memory import MemoryStore
from mostrador.recall.retrieval import Library, whole_documents
from mostrador.recall.summarizer import Summarizer
from mostrador.scenario import Scenario

_SETTINGS_THAT_CHANGE_COUNTS = ("tokenizer", "model", "carry_reasoning", "thinking_budget", "passage_tokens")
_FIELDS_THAT_DO_NOT = {"settings", "facts", "picks_facts", "starter", "answers", "outline"}


class CountedScenario:
    def __init__(self, scenario: Scenario, framing: Framing | None = None, reader: ClauseReader | None = None) -> None:
        self.scenario = scenario
        self.framing = framing or Framing.for_settings(scenario.settings)
        self.reader = reader or ClauseReader()
        self.documents = whole_documents(scenario.documents, self.framing)
        self.chats: list[CountedChat] = []
        self.turn_count = 0
        for chat in scenario.all_chats:
            counted = CountedChat(
                chat,
                self.framing,
                system=scenario.system,
                first_turn=self.turn_count + 1,
                carry_reasoning=scenario.settings.carry_reasoning,
            )
            self.chats.append(counted)
            self.turn_count += len(counted.turns)

    def changed(self, scenario: Scenario) -> "CountedScenario":
        """A variation on this scenario. The texts that they share are not tokenized or read again."""
        return CountedScenario(scenario, self.framing, self.reader)

    def serves(self, other: Scenario) -> bool:
        """Whether these counts hold for another scenario too, as they do when only its window differs.

        A fact's text counts, since what is followed is sure. Its label does not.
        """
        own = self.scenario
        fields = Scenario.model_fields.keys() - _FIELDS_THAT_DO_NOT
        return (
            all(getattr(own, name) == getattr(other, name) for name in fields)
            and all(
                getattr(own.settings, name) == getattr(other.settings, name) for name in _SETTINGS_THAT_CHANGE_COUNTS
            )
            and [(f.text, f.is_rule) for f in own.facts] == [(f.text, f.is_rule) for f in other.facts]
        )

    def new_summarizer(self) -> Summarizer:
        return Summarizer(self.framing, lambda: self.statements, self.scenario.summaries)

    @lazy
    def statements(self) -> Statements:
        turns = (turn for chat in self.chats for turn in chat.turns)
        asked = ((turn.number, piece.message.text) for turn in turns for piece in turn.typed)
        memories = (memory.text for memory in self.scenario.memories)
        return Statements(self.reader, memories, asked, self.scenario.facts)

    @lazy
    def store(self) -> MemoryStore:
        return MemoryStore(self.scenario, self.chats, self.framing, self.statements)

    @lazy
    def library(self) -> Library:
        return Library(self.scenario.documents, self.framing, self.scenario.settings.passage_tokens)

    @lazy
    def normalized_documents(self) -> list[str]:
        return [normalize(document.text) for document in self.scenario.documents]
