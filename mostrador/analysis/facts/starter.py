"""The message that starts a new chat: the followed rules and the current facts, in the user's own words."""

import re

from mostrador.analysis.facts.following import Facts
from mostrador.language.corrections import names_nothing_new
from mostrador.language.matching import needle
from mostrador.language.rules.checks import checks_for
from mostrador.scenario import Fact

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


def is_a_rule(facts: Facts, fact: Fact) -> bool:
    return fact.is_rule or bool(checks_for(fact.text)) or facts.counted.reader.whole(fact.text).kind == "instruction"


def unsettled(facts: Facts) -> list[Fact]:
    """The facts that a later sentence may have replaced. They are not repeated until the user says."""
    last = facts.counted.turn_count
    current = (fact for fact in facts.followed if not facts.replaced_by(fact, last) and not is_a_rule(facts, fact))
    return [fact for fact in current if facts.possible_changes(fact, last)]


def _as_it_stands(facts: Facts, fact: Fact) -> str:
    """A correction such as "make that 200" means nothing alone, so its number goes into the old words."""
    later = facts.replaced_by(fact, facts.counted.turn_count)
    old, new = _NUMBER.findall(fact.text), _NUMBER.findall(later)
    if len(old) == len(new) == 1 and names_nothing_new(fact.text, later):
        return _NUMBER.sub(new[0], fact.text)
    return later or fact.text


def starter(facts: Facts, followed: tuple[Fact, ...] | None = None) -> str:
    """For an agent's log, it is lines for the file that the agent always reads."""
    followed, doubtful = facts.followed if followed is None else followed, unsettled(facts)
    corrections = {needle(facts.replaced_by(fact, facts.counted.turn_count)) for fact in followed}
    kept = [fact for fact in followed if fact not in doubtful and needle(fact.text) not in corrections]
    in_order = sorted(kept, key=lambda fact: not is_a_rule(facts, fact))
    lines = {needle(line): line for fact in in_order if (line := " ".join(_as_it_stands(facts, fact).split()))}
    # One that a longer line opens with would only repeat it.
    said = (line for words, line in lines.items() if not any(other.startswith(f"{words} ") for other in lines))
    bullet = "- " if facts.results.scenario.observed else ""
    return "\n".join(f"{bullet}{line}{'' if line[-1] in '.!?' else '.'}" for line in said)
