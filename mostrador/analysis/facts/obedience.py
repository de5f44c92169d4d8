"""What the chat's own answers did with a followed rule, and when the user had to say it again."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from mostrador.base.interruption import checkpoint
from mostrador.base.lazy import lazy
from mostrador.counting.chat import CountedChat, Turn
from mostrador.language.reminders import LONGEST_REMINDER_CHARS, complains_about, is_a_complaint
from mostrador.language.rules.checks import Check, checks_for
from mostrador.language.rules.texts import Answer
from mostrador.language.rules.verdict import UNTOLD, Verdict
from mostrador.language.text import subject
from mostrador.scenario import Fact

if TYPE_CHECKING:  # `Facts` uses this module to put the broken rules first.
    from mostrador.analysis.facts.following import Facts

Stance = Literal["reminds", "lifts", "ends"]  # What a later message does to one check.

_FOR_GOOD = re.compile(
    r"\b(?:from now on|going forward|always (?:use|answer|reply|write|give)|(?:each|every) (?:re\w+|answer|time)"
    r"|you (?:can|may)|(?:is|are) (?:fine|ok)"
    r"|a partir de|en adelante|cada (?:respuesta|vez)|ya puedes)\b"
)
_THIS_ONCE = re.compile(r"this (?:time|once|one)|for this|exception|esta vez|para est[oa]|excepci")
_GOES_ON = re.compile(r"\b(?:more|another|continue|go on|same|add|redo|mas|otr[oa]s?|sigue|continua|agrega|anade)\b")
_ACKNOWLEDGES = re.compile(
    r"\W*(?:understood|sure|ok|got it|noted|certainly|of course|will do|entendido|claro|vale|de acuerdo|perfecto)\b",
    re.I,
)
_LONGEST_ACKNOWLEDGMENT_CHARS = 200


@dataclass(frozen=True)
class Obedience:
    fact: Fact
    checks: Sequence[Check]  # Empty if none fits.
    verdicts: dict[int, Verdict]  # By turn, for each answer while the rule stood.
    said_at: Sequence[int]  # The turns that say it, or remind of it.
    reminders: Sequence[int]
    is_in_system_prompt: bool

    @lazy
    def broken(self) -> list[int]:
        return [turn for turn, verdict in self.verdicts.items() if verdict.obeyed is False]

    @property
    def is_told(self) -> bool:
        return any(verdict.obeyed is not None for verdict in self.verdicts.values())

    def kept_before(self, turn: int) -> int:
        return sum(verdict.obeyed is True for each, verdict in self.verdicts.items() if each < turn)

    def last_said(self, turn: int) -> int:
        return max((each for each in self.said_at if each <= turn), default=turn)


def obedience(facts: Facts, fact: Fact) -> Obedience:
    return facts.results.once(("obedience", fact), lambda: _obedience(facts, fact), lasting=True)


def _obedience(facts: Facts, fact: Fact) -> Obedience:
    tracked, checks = facts.tracked(fact.text), checks_for(fact.text)
    answers = facts.results.once("answers", dict[int, Answer], lasting=True)  # Each is read once for all the rules.
    replaced_by = facts.replaced_by(fact, facts.counted.turn_count)
    until = (facts.tracked(replaced_by).first_turn if replaced_by else None) or facts.counted.turn_count + 1
    verdicts, said_at, reminders, is_pinned = dict[int, Verdict](), list[int](), list[int](), False
    for chat, positions in tracked.positions.items():
        says_it = {
            chat.pieces[position].turn for position in positions if chat.role(position) not in ("assistant", "tool")
        }
        pinned = any(map(tracked.is_in, chat.pinned))
        if not says_it and not pinned:  # A rule of another chat was never given to this one.
            continue
        is_pinned, first = is_pinned or pinned, 0 if pinned else min(says_it)
        turns = [turn for turn in chat.turns if first <= turn.number < until]
        for turn, standing, reminds in _as_the_rule_stands(chat, turns, fact, checks, says_it):
            if reminds:
                said_at.append(turn.number)
            if reminds and turn.number > first:
                reminders.append(turn.number)
            if turn.answer and (text := turn.answer.message.text).strip():
                answer = answers.get(turn.number) or answers.setdefault(turn.number, Answer(text))
                verdicts[turn.number] = _verdict(standing, answer, was_just_told=reminds)
    for number in verdicts.keys() & fact.broken_at:
        verdicts[number] = verdicts[number]._replace(obeyed=False)
    verdicts |= dict.fromkeys(verdicts.keys() & fact.not_broken_at, UNTOLD)
    return Obedience(fact, checks, verdicts, said_at, reminders, is_pinned)


def _as_the_rule_stands(
    chat: CountedChat, turns: Sequence[Turn], fact: Fact, checks: Sequence[Check], says_it: set[int]
) -> Iterator[tuple[Turn, Sequence[Check], bool]]:
    """Each turn, the checks that its question leaves standing, and whether that question states the rule."""
    mentions = {check: re.compile(rf"(?<!\w)(?:{check.about})(?!\w)") for check in checks}
    lifted, about = list[Check](), subject(fact.text)
    for turn in turns:
        checkpoint()
        said = " ".join(chat.normalized[piece.position] for piece in turn.typed)
        if turn.number in says_it:
            stances: dict[Check, Stance] = dict.fromkeys(checks, "reminds")
        else:
            stances = {check: _stance(check, said) for check, mention in mentions.items() if mention.search(said)}
        if not stances and not lifted:
            yield turn, list(mentions), turn.number in says_it or (not checks and _complains(said, about))
            continue
        mentions = {check: mention for check, mention in mentions.items() if stances.get(check) != "ends"}
        still_lifted = [check for check in lifted if check not in stances] if _GOES_ON.search(said) else []
        lifted = [*still_lifted, *(check for check in stances if stances[check] == "lifts")]
        yield turn, [] if lifted else list(mentions), "reminds" in stances.values()


def _complains(said: str, about: frozenset[str]) -> bool:
    """Of a rule that no check fits: they share two words, or half of the shorter one's. A word has two stems."""
    complaint = complains_about(said)
    return len(about & complaint) >= min(4, len(about) / 2, len(complaint) / 2) > 0


def _stance(check: Check, said: str) -> Stance:
    """A message that mentions what a rule is about, and neither repeats it nor complains, asks for an exception."""
    if _THIS_ONCE.search(said) and not complains_about(said):
        return "lifts"
    restated = checks_for(said) if len(said) <= LONGEST_REMINDER_CHARS else []
    if check in restated:
        return "reminds"
    if _FOR_GOOD.search(said) and not complains_about(said):
        return "ends"
    return "reminds" if is_a_complaint(said) else "lifts"


def _verdict(checks: Sequence[Check], answer: Answer, *, was_just_told: bool) -> Verdict:
    """A word of assent to a rule that was just given is not yet an answer under it."""
    found = UNTOLD
    for check in checks:
        verdict = check.judge(answer)
        if verdict.obeyed is False:
            is_short = len(answer.text) <= _LONGEST_ACKNOWLEDGMENT_CHARS
            return UNTOLD if was_just_told and is_short and _ACKNOWLEDGES.match(answer.text) else verdict
        found = verdict if verdict.obeyed else found
    return found
