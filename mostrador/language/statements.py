"""What a user stated over a whole scenario: which statements are sure, and which of those a later one replaces."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from mostrador.base.interruption import checkpoint
from mostrador.language.clauses import Clause, ClauseReader
from mostrador.language.corrections import Standing
from mostrador.language.matching import needle, overlap
from mostrador.language.reminders import LONGEST_REMINDER_CHARS, complains_about
from mostrador.language.text import contains, normalize, subject
from mostrador.scenario import Fact

_SURE_IF_REPEATED, _SURE_IF_POINTED_AT = 1.0, -3.0  # In log odds.
_MOST_RULES_RECALLED = 50  # A complaint is compared with this many of the latest suggested rules.


@dataclass(eq=False)
class Statement:
    """An instruction or a fact of the user's, and where it was said."""

    clause: Clause
    turn: int  # 0 for a memory that was stored before the first chat.
    sure: bool = False  # Otherwise it is a suggestion, and affects nothing.

    @property
    def text(self) -> str:
        return self.clause.text

    @property
    def kind(self) -> str:
        return "instruction" if self.clause.kind == "instruction" else "personal"


class Statements:
    """A statement is sure if it has a sign, if the user points at it, or once they repeat it or complain about it.

    >>> found = Statements(ClauseReader(), [], [(1, "I live in Oslo."), (2, "I moved to Rome.")], [])
    >>> [(old.text, new.text) for old, new in found.replacements.items()]
    [('I live in Oslo', 'I moved to Rome')]
    """

    def __init__(
        self,
        reader: ClauseReader,
        memories: Iterable[str],
        asked: Iterable[tuple[int, str]],
        pointed_at: Sequence[Fact],
    ) -> None:
        """`asked` has each turn's number and user message."""
        self.all: list[Statement] = []
        self.sure_at: dict[int, list[Statement]] = defaultdict(list)  # By the turn at which they became sure.
        self.replacements: dict[Statement, Statement] = {}
        self.reader, self._pointed_at = reader, [needle(fact.text) for fact in pointed_at]
        self._rules = [fact.text for fact in pointed_at if fact.is_rule]
        self._standing = Standing[Statement]()
        self._suggested_rules: dict[frozenset[str], tuple[Statement, str]] = {}  # By subject, each with its message.
        for memory in filter(str.strip, memories):
            checkpoint()
            self._add(Statement(reader.whole(memory), 0, sure=True), memory)
        for turn, message in asked:
            checkpoint()
            self._confirm_complaints(message, turn)
            for clause in self._with_rules(self._as_pointed_at(reader.read(message), message), message):
                self._add(Statement(clause, turn, sure=bool(clause.sign)), message)

    def _as_pointed_at(self, clauses: Sequence[Clause], message: str) -> Sequence[Clause]:
        """The same clauses, with those that one followed text overlaps as a single sure clause."""
        said = normalize(message) if self._pointed_at else ""
        for text in (text for text in self._pointed_at if contains(said, text)):
            plausible = (each for each in clauses if each.sign or each.confidence > _SURE_IF_POINTED_AT)
            inside = [each for each in plausible if overlap(each.text, text) and not each.text.endswith("?")]
            if all(each.sign for each in inside):
                continue
            parts = inside if contains(text, needle(message[inside[0].start : inside[-1].end])) else inside[:1]
            whole = self.reader.whole(message[parts[0].start : parts[-1].end])
            joined = whole._replace(start=parts[0].start, sign=parts[0].sign or "pointed")
            clauses = [joined if each is parts[0] else each for each in clauses if each not in parts[1:]]
        return clauses

    def _with_rules(self, clauses: Sequence[Clause], message: str) -> Sequence[Clause]:
        """What the user gave as a rule is one, whatever the clause model makes of its words."""
        for text in (text for text in self._rules if text in message):
            rule = self.reader.rule(text.rstrip("."))._replace(start=message.index(text))
            inside = [each for each in clauses if each.start < rule.end and rule.start < each.end]
            rule = rule._replace(sign="remember") if any(each.remember for each in inside) else rule
            clauses = sorted([rule, *(each for each in clauses if each not in inside)], key=lambda each: each.start)
        return clauses

    def _add(self, new: Statement, message: str) -> None:
        if old := self._standing.replaced_by(new.clause, new.turn, message):
            self.replacements[old], new.sure = new, True
        if not new.sure and new.clause.kind == "instruction" and not new.clause.is_for_one_piece:
            self._confirm_repeat(new, message)
        if new.sure:
            self._make_sure(new, new.turn)
        if new.sure or new.clause.matters:
            self.all.append(new)

    def _make_sure(self, statement: Statement, turn: int) -> None:
        statement.sure = True
        self.sure_at[turn].append(statement)
        self._standing.add(statement, statement.clause, statement.turn)

    def _confirm_repeat(self, rule: Statement, message: str) -> None:
        """Sending a whole message again repeats no rule, and neither does the boilerplate of a long one."""
        first, its_message = self._suggested_rules.setdefault(subject(rule.text), (rule, message))
        if (
            first.turn == rule.turn
            or rule.clause.confidence < _SURE_IF_REPEATED
            or len(message) > LONGEST_REMINDER_CHARS
        ):
            return
        if len(subject(message) ^ subject(its_message)) * 2 > len(subject(message)):
            rule.sure = True
            if not first.sure:
                self._make_sure(first, rule.turn)

    def _confirm_complaints(self, message: str, turn: int) -> None:
        if self._suggested_rules and (about := complains_about(message)):
            for words, (rule, _) in list(self._suggested_rules.items())[-_MOST_RULES_RECALLED:]:
                if not rule.sure and rule.clause.confidence > 0 and not about.isdisjoint(words):
                    self._make_sure(rule, turn)
