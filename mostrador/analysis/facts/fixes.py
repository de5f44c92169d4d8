"""Fixes for a lost fact. Each is proved by replaying it; one that does not work is not offered."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from mostrador.analysis.facts.diagnosis import Diagnosis, diagnose
from mostrador.analysis.facts.following import Facts
from mostrador.analysis.facts.tracking import State, TrackedFact
from mostrador.base import limits
from mostrador.base.translation import Translator
from mostrador.counting.framing import Framing
from mostrador.counting.layers import Piece
from mostrador.engine.record import Record, Replay
from mostrador.engine.replay import replay_with
from mostrador.language.matching import matches, needle, overlap
from mostrador.language.text import contains
from mostrador.scenario import Fact, Message, Role, Scenario, editing

_MOST_WINDOWS_TRIED = 3000
_MOST_TURNS_AHEAD = 200


class Fix(NamedTuple):
    kind: Literal["window", "repeat", "pin", "remember", "new_chat", "forget"]
    value: int | str  # The window, or the text that is added or deleted.
    tokens: int  # The room that it takes; negative when it frees some.
    scenario: Scenario


def find_fixes(facts: Facts, fact: Fact, replay: Replay, record: Record) -> list[Fix]:
    """The fixes that work, the best first."""
    scenario, turn, diagnosis = facts.results.scenario, record.turn.number, diagnose(facts, fact, replay, record)
    if replay.is_log:  # It cannot be replayed with a change, so no fix could be proved.
        return []
    if not scenario.facts:  # An edit must not change which fact is followed by default.
        scenario = scenario.but(facts=facts.followed)
    fixes = list(_forget(replay, scenario, turn, diagnosis))
    # Bringing back a fact that has been replaced would restore a wrong value.
    if diagnosis.replaced_by or diagnosis.edited_to or diagnosis.cause in ("not_yet", "pinned"):
        return fixes

    tracked, asked_now = facts.tracked(fact.text), record.turn.asked
    if diagnosis.state == "verbatim" and (not asked_now or tracked.is_in(asked_now)):
        return fixes
    sentence = _whole_clause(tracked)
    tokens = replay.counted.framing.text(sentence)
    repeated = repeated_at(scenario, turn, sentence)
    repeat = Fix("repeat", sentence, tokens, repeated)
    if diagnosis.state == "verbatim":  # A model can overlook what it was sent, and does so least beside the question.
        return [*fixes, repeat] if _state_after(replay, repeated, fact.text, turn) == "verbatim" else fixes

    candidates: list[tuple[Fix, State]] = [
        (repeat, "verbatim"),
        (
            Fix("pin", sentence, tokens, scenario.but(system=f"{scenario.system}\n\n{sentence}".lstrip())),
            "verbatim",
        ),
        (Fix("new_chat", sentence, tokens, editing.new_chat_at(repeated, turn)), "verbatim"),
    ]
    if (
        replay.settings.memory
        and not diagnosis.fit
        and not diagnosis.stored
        and tracked.origin
        and tracked.origin.turn < turn
    ):
        request, asked = asked_to_remember(scenario, record, tracked.origin, sentence)
        candidates.insert(0, (Fix("remember", request, replay.counted.framing.text(request), asked), "remembered"))
    fixes += [fix for fix, wanted in candidates if _state_after(replay, fix.scenario, fact.text, turn) == wanted]
    if window := smallest_window(replay, tracked, record):
        fixes.append(Fix("window", window, window - replay.settings.window, scenario.tuned(window=window)))
    return fixes


def repeated_at(scenario: Scenario, turn: int, sentence: str) -> Scenario:
    return editing.reword(scenario, turn, lambda question: f"{sentence}\n\n{question}")


def asked_to_remember(scenario: Scenario, record: Record, origin: Piece, sentence: str) -> tuple[str, Scenario]:
    """The words that ask for it, and the scenario in which they stand where the sentence was first said."""
    request = Translator(record.chat.language(record.turn.end))("fix.remember_words", text=sentence)

    def reworded(text: str) -> str:
        return text.replace(sentence, request, 1) if sentence in text else f"{request}\n\n{text}"

    return request, editing.reword(scenario, origin.turn + (origin.message.role != "user"), reworded)


def _whole_clause(tracked: TrackedFact) -> str:
    """What a fix repeats: the fact or, if it is only a few words of a clause, that clause."""
    origin = tracked.origin
    clauses = tracked.counted.reader.read(origin.message.text) if origin and origin.message.role == "user" else ()
    if clause := next((each.text for each in clauses if overlap(each.text, tracked.text)), ""):
        return max(tracked.text, clause if contains(needle(clause), tracked.needle) else "", key=len)
    return next(iter(matches(tracked.counted.scenario, tracked.text, 1)), tracked.text)


def _state_after(replay: Replay, scenario: Scenario, text: str, turn: int) -> State:
    after = replay_with(replay.counted.changed(scenario), replay.settings, only=turn)
    return TrackedFact(after.counted, text).state(after.at(turn))


def _forget(replay: Replay, scenario: Scenario, turn: int, diagnosis: Diagnosis) -> Iterator[Fix]:
    for index in diagnosis.outdated:
        entry = replay.counted.store.entries[index]
        without = editing.edit_memory(scenario, entry.original, "")
        if _state_after(replay, without, entry.text, turn) != "remembered":
            yield Fix("forget", entry.text, -entry.piece.tokens, without)


def smallest_window(replay: Replay, tracked: TrackedFact, record: Record) -> int | None:
    """A window that keeps the fact word for word, where one token less does not."""
    turn, positions = record.turn.number, tracked.in_chat(record)
    if not positions and not any(map(tracked.is_in, record.chat.pinned)):
        return None

    def works(window: int) -> bool:
        settings = replay.settings.model_copy(update={"window": window})
        after = replay_with(replay.counted, settings, only=turn).at(turn)
        return after.fits and tracked.state(after) == "verbatim"

    low = high = replay.settings.window
    while not works(high):
        if high == limits.MAX_WINDOW:
            return None
        low, high = high, min(high * 2, limits.MAX_WINDOW)
    high = _boundary(works, low, high)
    # Memory and retrieval grow in steps with the window, so a smaller one can work where a larger does not.
    settings = replay.settings
    if (
        positions
        and (settings.memory or settings.retrieval)
        and settings.strategy == "truncate"
        and not settings.large_steps
    ):
        floor = settings.reply + record.chat.pinned_tokens + record.chat.tokens(positions[-1], record.turn.end)
        smaller = range(max(floor, limits.MIN_WINDOW), high)
        if len(smaller) <= _MOST_WINDOWS_TRIED:
            return next(filter(works, smaller), high)
    return high


def _boundary(works: Callable[[int], bool], fails: int, passes: int) -> int:
    while passes - fails > 1:
        middle = (fails + passes) // 2
        fails, passes = (fails, middle) if works(middle) else (middle, passes)
    return passes


def turns_left(replay: Replay, tracked: TrackedFact, record: Record) -> int | None:
    """How many more turns of this chat's average size the fact would last, or None if it outlasts the trial."""
    if replay.is_log:  # It has no turns to come.
        return None
    chat, turn = record.chat, record.turn.number
    so_far = chat.turns[: chat.turns_before(record.turn) + 1]
    asked = sum(t.asked.tokens for t in so_far if t.asked) // len(so_far)
    answered = (chat.tokens(0, record.turn.end) + (record.answer_tokens or 0)) // len(so_far) - asked
    filler = [_filler("user", asked, chat.framing), _filler("assistant", answered, chat.framing)]
    ahead = min(2 * replay.settings.window // max(asked + answered, 10) + 2, _MOST_TURNS_AHEAD)
    longer = editing.continued(replay.counted.scenario, turn, filler * ahead)
    later = replay_with(replay.counted.changed(longer), replay.settings)
    states = TrackedFact(later.counted, tracked.text).states(later)[turn:]
    return next((count for count, state in enumerate(states) if state != "verbatim"), None)


def _filler(role: Role, tokens: int, framing: Framing) -> Message:
    """A message of about this size. Each " x" is one token, before the model's ratio scales the count."""
    return Message(role=role, text=" x" * max(round((tokens - framing.empty_message(role)) / framing.ratio), 1))
