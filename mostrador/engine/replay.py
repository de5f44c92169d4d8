"""The replay: for each turn, build the request that a product would send to the model, and record it."""

from collections.abc import Iterator

from mostrador.base.interruption import checkpoint
from mostrador.counting.chat import CountedChat, Turn
from mostrador.engine.bringing import Brought, bring_memories, bring_passages, most_brought, packed_around
from mostrador.engine.counted_scenario import CountedScenario
from mostrador.engine.observed import replay_log
from mostrador.engine.record import Record, Replay, input_limit, prompt_room
from mostrador.engine.request import assemble
from mostrador.scenario import OBSERVED, Scenario, Settings
from mostrador.strategies import get_strategy
from mostrador.strategies.base import PackingTask, Strategy


def replay(scenario: Scenario) -> Replay:
    """Every turn's request under the scenario's own settings.

    >>> replay(Scenario(question="hello")).at(1).prompt_tokens
    8
    """
    return replay_with(CountedScenario(scenario), scenario.settings)


def replay_with(counted: CountedScenario, settings: Settings, *, only: int | None = None) -> Replay:
    """Replay a scenario that is already counted. With `only`, record just that one turn."""
    if settings.strategy == OBSERVED:
        return replay_log(counted, settings)
    records, documents = list[Record](), Brought.all_of(counted.documents)
    for chat in counted.chats:  # Each chat starts with no history.
        records += _replay_chat(counted, settings, chat, documents, only)
    steps = tuple(records)
    return Replay(counted, settings, get_strategy(settings.strategy), steps, steps)


def _replay_chat(
    counted: CountedScenario, settings: Settings, chat: CountedChat, documents: Brought, only: int | None
) -> Iterator[Record]:
    strategy, toolbox = get_strategy(settings.strategy), counted.scenario.toolbox
    summarizer = counted.new_summarizer()
    # Some models accept a prompt far shorter than their window. The rest of it is of no use to any strategy.
    limit, usable = input_limit(settings), prompt_room(settings) + settings.reply + settings.reasoning
    settings = settings.model_copy(update={"window": usable})
    previous = None
    for turn in chat.turns if only is None else _needed(chat, only, settings):
        checkpoint()

        # 1. Reserve room for what must be sent and for the reply. The rest of the window is spare.
        spare = settings.window - documents.tokens - _reserved(counted, settings, chat, turn)
        task = PackingTask(chat, turn, settings, summarizer, previous, spare)
        is_recorded = only in (None, turn.number)
        if not is_recorded and _changes_nothing(task, strategy):
            continue

        # 2. Bring passages and memories, if the product has them. Each returns the task with less room left.
        passages, task = bring_passages(counted, task)
        memories, task, kept = bring_memories(counted, task, strategy)

        # 3. Pack as much history as the strategy can fit in the room that is left.
        packed = packed_around(strategy, task, kept)

        # 4. Record the request, with the messages that were left off and the rankings behind it.
        if is_recorded:
            brought_first = settings.placement == "history"
            request = assemble(
                chat, turn, packed, documents, (memories, passages), toolbox, brought_first=brought_first
            )
            yield Record.of(request, task, strategy, packed, memories, passages, limit)
        previous = packed


def _reserved(counted: CountedScenario, settings: Settings, chat: CountedChat, turn: Turn) -> int:
    """The tokens of the system prompt, the tools, the current turn and the reply."""
    framing = counted.framing
    tools = framing.definitions(counted.scenario.toolbox, (piece.message for piece in chat.pinned))
    current_turn = chat.tokens(turn.question, turn.end) + sum(piece.tokens for piece in turn.thoughts)
    reply = framing.priming + settings.reasoning + settings.reply
    return chat.pinned_tokens + tools + current_turn + reply


def _changes_nothing(task: PackingTask, strategy: Strategy) -> bool:
    """Whether a turn surely hands on what it was handed, because its history fits whatever else is brought.

    Finding the window for a fix takes some twenty replays, and this spares them the searches of most turns.
    """
    if not strategy.cuts_when_full:
        return False
    first, summary = task.carried
    history = task.chat.tokens(first, task.turn.question) + (summary.tokens if summary else 0)
    return history <= task.spare - most_brought(task) and task.spare >= 0


def _needed(chat: CountedChat, number: int, settings: Settings) -> list[Turn]:
    """The turn with this number, if this chat has it. If it depends on how earlier turns were packed, those too."""
    if not chat.turns or not chat.turns[0].number <= number <= chat.turns[-1].number:
        return []
    index = number - chat.turns[0].number
    depends_on_earlier = get_strategy(settings.strategy).sequential or settings.large_steps
    return chat.turns[0 if depends_on_earlier else index : index + 1]
