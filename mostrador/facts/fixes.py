"""Fixes for a lost fact. Each is proved by replaying it; one that does not work is not offered."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from mostrador import editing, limits
from mostrador.comparison import Comparison
from mostrador.facts.diagnosis import Diagnosis
from mostrador.facts.picking import matches
from mostrador.facts.trail import State, Trail
from mostrador.i18n import Words
from mostrador.language.words import language_of
from mostrador.pantry import Pantry
from mostrador.record import Record, Replay
from mostrador.replaying import replay_with
from mostrador.scenario import Fact, Message, Scenario

_MOST_WINDOWS_TRIED = 3000
_MOST_TURNS_AHEAD = 200


class Fix(NamedTuple):
    kind: Literal["window", "repeat", "pin", "remember", "new_chat", "forget"]
    value: int | str  # The window, or the text that is added or deleted.
    tokens: int  # The room that it takes; negative when it frees some.
    scenario: Scenario


def find_fixes(comparison: Comparison, product: str, fact: Fact, turn: int, diagnosis: Diagnosis) -> list[Fix]:
    """The fixes that work, the best first."""
    replay, scenario = comparison.replay(product), comparison.scenario
    if not scenario.facts:  # An edit must not change which fact is followed by default.
        scenario = scenario.but(facts=comparison.facts)
    fixes = list(_forget(replay, scenario, turn, diagnosis))
    if diagnosis.state == "verbatim" or diagnosis.stale or diagnosis.cause == "not_yet":
        return fixes

    trail = comparison.trail(fact.text)
    sentence = next(iter(matches(scenario, fact.text, 1)), fact.text)
    tokens = replay.pantry.framing.text(sentence)
    repeated = editing.reword(scenario, turn, lambda question: f"{sentence}\n\n{question}")
    candidates: list[tuple[Fix, State]] = [
        (Fix("repeat", sentence, tokens, repeated), "verbatim"),
        (
            Fix("pin", sentence, tokens, scenario.but(system=f"{scenario.system}\n\n{sentence}".lstrip())),
            "verbatim",
        ),
        (Fix("new_chat", sentence, tokens, editing.new_chat_at(repeated, turn)), "verbatim"),
    ]
    if replay.settings.memory and not diagnosis.fit and trail.origin and trail.origin.turn < turn:
        request = Words(language_of(sentence))("fix.remember_words", text=sentence)
        asked_at = trail.origin.turn + (trail.origin.message.role != "user")
        asked = editing.reword(
            scenario,
            asked_at,
            lambda text: text.replace(sentence, request, 1) if sentence in text else f"{request}\n\n{text}",
        )
        candidates.insert(0, (Fix("remember", request, replay.pantry.framing.text(request), asked), "remembered"))
    fixes += [fix for fix, wanted in candidates if _state_after(replay, fix.scenario, fact.text, turn) == wanted]
    if window := smallest_window(replay, trail, turn):
        fixes.append(Fix("window", window, window - replay.settings.window, scenario.tuned(window=window)))
    return fixes


def _state_after(replay: Replay, scenario: Scenario, text: str, turn: int) -> State:
    after = replay_with(Pantry(scenario, replay.pantry.framing), replay.settings, only=turn)
    return Trail(after.pantry, text).state(after.at(turn))


def _forget(replay: Replay, scenario: Scenario, turn: int, diagnosis: Diagnosis) -> Iterator[Fix]:
    for place in diagnosis.outdated:
        entry = replay.pantry.store.entries[place]
        without = editing.edit_memory(scenario, entry.original, "")
        if _state_after(replay, without, entry.text, turn) == "gone":
            yield Fix("forget", entry.text, -entry.piece.tokens, without)


def smallest_window(replay: Replay, trail: Trail, turn: int) -> int | None:
    """A window that keeps the fact word for word, where one token less does not."""
    record = replay.at(turn)
    places = trail.in_chat(record)
    if not places and not any(map(trail.is_in, record.thread.pinned)):
        return None

    def works(window: int) -> bool:
        settings = replay.settings.model_copy(update={"window": window})
        after = replay_with(replay.pantry, settings, only=turn).at(turn)
        return after.fits and trail.state(after) == "verbatim"

    low = high = replay.settings.window
    while not works(high):
        if high == limits.MAX_WINDOW:
            return None
        low, high = high, min(high * 2, limits.MAX_WINDOW)
    high = _boundary(works, low, high)
    # Memory and retrieval grow in steps with the window, so a smaller one can work where a larger does not.
    settings = replay.settings
    if (
        places
        and (settings.memory or settings.retrieval)
        and settings.strategy == "truncate"
        and not settings.large_steps
    ):
        floor = settings.reply + record.thread.pinned_tokens + record.thread.tokens(places[-1], record.turn.end)
        smaller = range(max(floor, limits.MIN_WINDOW), high)
        if len(smaller) <= _MOST_WINDOWS_TRIED:
            return next(filter(works, smaller), high)
    return high


def _boundary(works: Callable[[int], bool], fails: int, passes: int) -> int:
    while passes - fails > 1:
        middle = (fails + passes) // 2
        fails, passes = (fails, middle) if works(middle) else (middle, passes)
    return passes


def turns_left(replay: Replay, trail: Trail, record: Record) -> int | None:
    """How many more turns of this chat's average size the fact would last. None: more than we try."""
    thread, turn = record.thread, record.turn.number
    so_far = thread.turns[: turn - thread.turns[0].number + 1]
    asked = sum(t.asked.tokens for t in so_far if t.asked) // len(so_far)
    answered = (thread.tokens(0, record.turn.end) + (record.answer_tokens or 0)) // len(so_far) - asked
    filler = [
        Message(role="user", text=" x" * max(asked - 4, 1)),
        Message(role="assistant", text=" x" * max(answered - 4, 1)),
    ]
    ahead = min(2 * replay.settings.window // max(asked + answered, 10) + 2, _MOST_TURNS_AHEAD)
    longer = editing.continued(replay.pantry.scenario, turn, filler * ahead)
    later = replay_with(Pantry(longer, replay.pantry.framing), replay.settings)
    states = Trail(later.pantry, trail.text).states(later)[turn:]
    return next((count for count, state in enumerate(states) if state != "verbatim"), None)
