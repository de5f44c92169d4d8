"""Why a rule was broken, as far as the chat shows: had it left the window, or was it there and not followed?"""

from typing import Literal, NamedTuple

from mostrador.analysis.billing.models import REAL_WINDOW
from mostrador.analysis.facts.following import Facts
from mostrador.analysis.facts.obedience import Obedience
from mostrador.analysis.facts.real_windows import window_needed
from mostrador.engine.record import Replay

ANY_WINDOW = 4096  # The smallest in real use, which is that of a model run at home.


class Break(NamedTuple):
    turn: int
    back: int  # The tokens from the rule's last statement to the end of this turn's request.
    needed: int  # The smallest window that holds them, with the system prompt and the reply room.


class Blame(NamedTuple):
    cause: Literal["system_prompt", "same_message", "logged", "compacted", "near", "either", "far"]
    first: Break
    after_reminder: Break | None  # A later break so soon after a reminder that no real window explains it.
    dropping_window: int | None  # The largest that drops the rule's own words at the first break.


def blame(facts: Facts, rule: Obedience, log: Replay | None = None) -> Blame:
    """For a rule that was broken. A log shows what was on the counter, so no window need be supposed."""
    counted, settings, tracked = facts.counted, facts.results.settings, facts.tracked(rule.fact.text)
    turns = {turn.number: (chat, turn) for chat in counted.chats for turn in chat.turns}

    def said_at(number: int) -> int:
        return max(rule.last_said(number), turns[number][0].turns[0].number)

    def back(number: int) -> int:
        chat, turn = turns[number]
        return chat.tokens(turns[said_at(number)][1].start, turn.end)

    def measured(number: int) -> Break:
        return Break(number, back(number), window_needed(counted, settings, said_at(number), number))

    first = measured(rule.broken[0])
    if rule.is_in_system_prompt:
        return Blame("system_prompt", first, None, None)
    if said_at(first.turn) == first.turn and not log:
        return Blame("same_message", first, None, None)
    if log:
        record = log.at(first.turn)
        was_sent = tracked.state(record) == "verbatim" or record.holds(turns[said_at(first.turn)][1].question)
        return Blame("logged" if was_sent else "compacted", first, None, None)
    if first.needed <= ANY_WINDOW:
        return Blame("near", first, None, None)
    soon = (measured(number) for number in rule.broken if back(number) < ANY_WINDOW)
    chat, turn = turns[first.turn]
    in_its_words = max(chat.pieces[position].turn for position in tracked.positions[chat] if position < turn.end)
    return Blame(
        "either" if first.needed <= REAL_WINDOW else "far",
        first,
        next((each for each in soon if each.needed <= ANY_WINDOW), None),
        window_needed(counted, settings, in_its_words, first.turn) - 1,
    )
