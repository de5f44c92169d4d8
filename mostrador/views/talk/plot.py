"""The story that the Tour tells, found in any scenario: a rule, the window in which it falls, and when."""

from collections.abc import Iterator, Sequence

from mostrador.analysis.facts.starter import is_a_rule
from mostrador.analysis.results import Results
from mostrador.base import limits
from mostrador.base.errors import InputError
from mostrador.base.translation import Language, Translator
from mostrador.counting.chat import CountedChat
from mostrador.engine.products import THREE
from mostrador.language.matching import needle
from mostrador.language.splitting import prose_sentences
from mostrador.language.text import locate
from mostrador.scenario import Fact, Scenario, Settings, View, editing
from mostrador.scenario.examples import OPENING, example
from mostrador.scenario.values import MOST_RULES, SENTENCE_CHARS
from mostrador.sharing.snapshot import Snapshot
from mostrador.views.findings.rules import rules as checked_rules
from mostrador.views.report import Report
from mostrador.views.talk.parts import excerpt

FEWEST_TURNS = 5
MOST_TURNS = 200  # Later turns change no earlier one, and would only make the file larger.
_ROUND_WINDOW = 16


class Plot:
    def __init__(self, snapshot: Snapshot, language: Language) -> None:
        """It refuses a scenario whose chats are all too short to forget anything."""
        self.language, self.tr, self._origin = language, Translator(language), snapshot.origin
        plain = THREE["truncates"] | {"columns": Settings().columns, "setups": {}, "options": {}, "cache": True}
        self._results = Results(_up_to_last_long_chat(snapshot.scenario.but(observed=None).tuned(**plain)))
        self.last = self._results.turn_count
        self.rules, self.recent = self._rules()
        self.rule = self.rules[0]
        self.said_at = self._said_at(self.rule)
        for window in (self._results.settings.window, *self._windows()):
            self._results = Results(self._results.scenario.tuned(window=window), self._results)
            self.falls_at = self._falls_at()
            if self.falls_at > self.said_at + 1 and self.report().record().sent:
                break
        else:
            raise InputError("story.never_falls")
        is_ours = snapshot.scenario == example(OPENING, language).scenario
        self.kind = "ours" if is_ours else "made_up" if self.report().is_our_story else "chat"

    @property
    def scenario(self) -> Scenario:
        return self._results.scenario

    def report(
        self, turn: int | None = None, scenario: Scenario | None = None, pins: Sequence[Fact] = (), **settings: object
    ) -> Report:
        """By default at the last turn, in a product that truncates, with a pin on the rule."""
        changed = (scenario or self.scenario).tuned(**settings)
        results = self._results if changed == self.scenario else Results(changed, self._results)
        view = View(lang=self.language, turn=None if turn == self.last else turn)
        return Report(results, view, tuple(pins) or (self.rule,))

    @property
    def names(self) -> dict[str, str]:
        """What the slides call the message that says the rule."""
        is_first = self.said_at == self._chat.turns[0].number
        name = self.tr("slide.first_message" if is_first else "slide.early_message", n=self.said_at)
        return {"it": name, "It": name.capitalize()}

    @property
    def quote(self) -> str:
        """Its message from the first rule to the last or, if they lie far apart, the one that is followed."""
        asked = self._chat.turns[self.said_at - self._chat.turns[0].number].asked
        text = asked.message.text if asked else ""
        places = [edge for rule in self.rules for edge in locate(text, needle(rule.text)) or ()]
        start = len(text[: min(places, default=0)].rstrip("¿¡"))
        words = text[start : max(places) + 1].rstrip(",;: ") if places else ""
        is_whole = words and len(words) <= MOST_RULES * (SENTENCE_CHARS + 2)
        return excerpt(words, len(words)) if is_whole else excerpt(self.rule.text, SENTENCE_CHARS)

    def say(self, key: str, **values: object) -> str:
        return self.tr(key, **self.names, **values)

    def snapshot(self, report: Report) -> Snapshot:
        return Snapshot(report.scenario, report.view, self._origin)

    def on_the_way(self, share: float) -> int:
        """A turn between the rule's and the last that still sends it."""
        return self.said_at + round((self.falls_at - 1 - self.said_at) * share)

    @property
    def _chat(self) -> CountedChat:
        return self._results.counted.chats[-1]

    def _said_at(self, fact: Fact) -> int:
        """The last turn of the story's chat in which the user says it, or 0."""
        positions = Report(self._results, View()).facts.tracked(fact.text).positions[self._chat]
        said = (self._chat.pieces[position] for position in positions)
        return max((piece.turn for piece in said if piece.message.role == "user"), default=0)

    def _rules(self) -> tuple[list[Fact], Fact | None]:
        """The rules of one early message, a broken one's first, and a late rule. Else a fact, or a first sentence."""
        facts, first = Report(self._results, View()).facts, self._chat.turns[0].number
        said = {fact: self._said_at(fact) for fact in facts.followed if not facts.replaced_by(fact, self.last)}
        early = [fact for fact, turn in said.items() if first <= turn <= (first + self.last) // 2 - 1]
        early = [fact for fact in early if is_a_rule(facts, fact)] or early
        broken = [
            rule.fact for rule in checked_rules(Report(self._results, View())) if rule.broken and rule.fact in early
        ]
        start = min(map(said.__getitem__, broken or early), default=0)
        rules = [fact for fact in dict.fromkeys(broken + early) if said[fact] == start][:MOST_RULES] or [
            self._first_sentence()
        ]
        late = (fact for fact, turn in said.items() if turn > (first + self.last) // 2 and is_a_rule(facts, fact))
        return rules, max(late, key=said.__getitem__, default=None)

    def _first_sentence(self) -> Fact:
        for asked in filter(None, (turn.asked for turn in self._chat.turns[:FEWEST_TURNS])):
            text = asked.message.text
            for sentence in (text[start:end].strip() for start, end in prose_sentences(text)):
                words = sentence if len(sentence) <= SENTENCE_CHARS else sentence[:SENTENCE_CHARS].rpartition(" ")[0]
                if len(words.split()) > 2 and self._said_at(Fact(text=words)) == asked.turn:
                    return Fact(text=words, replaced_by="")
        raise InputError("story.no_sentence")

    def _windows(self) -> Iterator[int]:
        """Windows that just hold the chat from the rule up to some later turn, the best for a story first."""
        chat, first = self._chat, self._chat.turns[0].number
        whole = self.report(window=limits.MAX_WINDOW)
        before_the_rule = chat.tokens(0, chat.turns[self.said_at - first].start)
        for share in (0.7, 0.85, 0.5, 1):
            turn = min(self.said_at + round((self.last - self.said_at) * share), self.last - 1)
            needed = whole.replay().at(turn).total - before_the_rule
            yield min(needed + -needed % _ROUND_WINDOW, limits.MAX_WINDOW)

    def _falls_at(self) -> int:
        """The first turn that is sent without the rule, or 0 if the last one still has it."""
        report = self.report()
        states = report.statuses(self.rule, "truncates")
        gone = (turn for turn in range(self.said_at, self.last + 1) if states[turn - 1] == "gone")
        turn = next(gone) if states[-1] == "gone" else 0
        return turn if turn and report.replay().at(turn).sent else 0


def _up_to_last_long_chat(scenario: Scenario) -> Scenario:
    end = turns = 0
    for chat in scenario.all_chats:
        if min(chat.turn_count, MOST_TURNS - turns) >= FEWEST_TURNS:
            end = min(turns + chat.turn_count, MOST_TURNS)
        turns += chat.turn_count
    if not end:
        raise InputError("story.too_short", n=FEWEST_TURNS)
    return scenario if end == turns else editing.continued(scenario, end, [])
