"""Many conversations under several setups. Each is replayed on its own, and only a few figures of it are kept."""

from array import array
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from mostrador.analysis.billing.bill import charges, has_prices, total
from mostrador.analysis.facts.picking import standing_instructions
from mostrador.analysis.facts.tracking import TrackedFact
from mostrador.analysis.opening import SET_BY_A_MODEL, opened
from mostrador.base.errors import InputError
from mostrador.base.interruption import checkpoint
from mostrador.base.notes import Note
from mostrador.counting.own_model import uncounted
from mostrador.engine.counted_scenario import CountedScenario
from mostrador.engine.record import Replay
from mostrador.engine.replay import replay_with
from mostrador.readers import Listed, Reading, Source, intake
from mostrador.recall.retrieval import Library
from mostrador.scenario import Scenario, Settings

_WORD_FOR_WORD = ("verbatim", "remembered", "retrieved")


class Compared(NamedTuple):
    """One of the setups that are compared. Without a model, it counts each conversation as the one that it names."""

    settings: Settings
    chosen: tuple[str, ...] = ()  # Those of `SET_BY_A_MODEL` that the user set. A model sets them all.

    def choose(self, of_file: Settings) -> Settings:
        follows = of_file.model and not self.settings.model
        names = ["thinking_budget", *(name for name in SET_BY_A_MODEL if follows and name not in self.chosen)]
        return self.settings.model_copy(update={name: getattr(of_file, name) for name in names})


class Place(NamedTuple):
    """Where a conversation is."""

    file: str
    number: int | None  # From 1. None stands for the whole file.
    title: str = ""


class Skipped(NamedTuple):
    place: Place
    problem: InputError


class Figures(NamedTuple):
    """One conversation under one setup."""

    first_loss: int | None
    losing_turns: int  # Those that leave something off, or do not fit.
    refused_turns: int
    largest_prompt: int
    instructions: int
    instructions_kept: int
    cost: float | None  # None for a model with no price.


class Tally:
    """The figures so far. A conversation is added whole or not at all, so work that was interrupted can go on."""

    def __init__(self, setups: Sequence[Compared], shared: Scenario | None = None) -> None:
        """The system prompt, memories and documents of `shared` are given to every conversation."""
        self.setups, self.shared = tuple(setups), shared or Scenario()
        self.places: list[Place] = []
        self.skipped: list[Skipped] = []
        # For each setup: a conversation's figures, each prompt that was sent, and the settings used, by model.
        self.figures: list[list[Figures]] = [[] for _ in setups]
        self.prompts: list[array[int]] = [array("i") for _ in setups]
        self.used: list[dict[str, Settings]] = [{} for _ in setups]
        # What the readers remarked, each once and in order.
        self.uncounted: dict[str, None] = {}
        self.guesses: dict[str, None] = {}
        self.problems: dict[Note, None] = {}
        self.has_tools = False
        self.continued = 0  # How many conversations go on from an earlier one, as in a log of every request.
        self._ends: set[int] = set()  # A hash of each conversation's messages.
        self._libraries: dict[tuple[str, str, int | None], Library] = {}

    @property
    def seen(self) -> int:
        return len(self.places) + len(self.skipped)

    def skip(self, place: Place, problem: InputError) -> None:
        # The error is copied, because its traceback would keep the whole conversation in memory.
        self.skipped.append(Skipped(place, InputError(problem.key, **problem.values)))

    def add(self, source: Source, listed: Listed, file: str = "") -> None:
        """Replay one conversation under every setup, or record why it cannot be."""
        checkpoint()
        place = Place(file, listed.number, listed.title)
        try:
            reading = source.read([listed.number])
            replays = self._replays(reading)
            instructions = [each.text for each in standing_instructions(replays[0].counted)]
            figures = [_figures(replay, instructions) for replay in replays]
        except InputError as problem:
            self.skip(place, problem)
            return
        self.places.append(place)
        for index, replay in enumerate(replays):
            self.figures[index].append(figures[index])
            self.prompts[index].extend(record.prompt_tokens for record in replay.records if record.sent)
            self.used[index].setdefault(replay.settings.model, replay.settings)
            self.uncounted |= dict.fromkeys(uncounted(reading, replay.settings.model))
        self.guesses |= dict.fromkeys(reading.guesses)
        self.problems |= dict.fromkeys(reading.problems)
        self.has_tools |= bool(reading.scenario.toolbox.tools)
        said = (message.text for chat in reading.scenario.chats for message in chat.messages)
        *starts, whole = accumulate(said, lambda before, text: hash((before, text)), initial=0)
        self.continued += not self._ends.isdisjoint(starts)
        self._ends.add(whole)

    def _replays(self, reading: Reading) -> list[Replay]:
        read = reading.scenario
        if not read.turn_count:
            raise InputError("compare.no_turns")
        scenario = intake.replaced(self.shared, read, opened=Scenario()).but(question=read.question).within_limits()
        replays: list[Replay] = []
        for setup in self.setups:
            settings = opened(reading, setup.settings, setup.choose).settings
            counted = self._counted(scenario.model_copy(update={"settings": settings}), replays)
            replays.append(replay_with(counted, settings))
        return replays

    def _counted(self, scenario: Scenario, earlier: Sequence[Replay]) -> CountedScenario:
        """Setups that count alike share their counts, and all conversations share the index of the documents."""
        if same := next((replay.counted for replay in earlier if replay.counted.serves(scenario)), None):
            return same
        counted = CountedScenario(scenario, reader=earlier[0].counted.reader if earlier else None)
        if scenario.documents and scenario.documents == self.shared.documents:
            key = (scenario.settings.tokenizer, scenario.settings.model, scenario.settings.passage_tokens)
            if key not in self._libraries:
                self._libraries[key] = counted.library
            counted.library = self._libraries[key]
        return counted


def _figures(replay: Replay, instructions: Sequence[str]) -> Figures:
    records, settings, kept = replay.records, replay.settings, 0
    for text in instructions:
        checkpoint()
        kept += TrackedFact(replay.counted, text).state(replay.at()) in _WORD_FOR_WORD
    return Figures(
        first_loss=replay.first_loss,
        losing_turns=sum(record.loses for record in records),
        refused_turns=sum(not record.sent for record in records),
        largest_prompt=max(record.prompt_tokens for record in records),
        instructions=len(instructions),
        instructions_kept=kept,
        cost=total(charges(replay)).cost(settings) if has_prices(settings) else None,
    )
