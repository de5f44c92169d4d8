"""Which facts to follow until the user picks, and which to suggest."""

from collections.abc import Iterable, Iterator
from itertools import islice

from mostrador.engine.counted_scenario import CountedScenario
from mostrador.language.clauses import Clause
from mostrador.language.matching import LONGEST_FACT_CHARS, needle, overlap, user_texts
from mostrador.language.statements import Statement
from mostrador.scenario import Fact

MOST_PICKED = 5
_TELLING_TOPICS = ("health", "money", "family", "home", "work")  # Forgetting these is felt the most.


def distinct(statements: Iterable[Statement]) -> list[Statement]:
    """The first time that each was said, if it is short enough to follow."""
    first: dict[str, Statement] = {}
    for each in statements:
        if len(each.text) <= LONGEST_FACT_CHARS:
            first.setdefault(needle(each.text), each)
    return list(first.values())


def standing_instructions(counted: CountedScenario) -> list[Statement]:
    """The sure ones that the user gave in a chat, and did not take back."""
    found, replaced = counted.statements.all, counted.statements.replacements
    return distinct(
        each for each in found if each.sure and each.kind == "instruction" and each.turn and each not in replaced
    )


def picked_facts(counted: CountedScenario) -> tuple[Fact, ...]:
    """Sure instructions, and then sure facts about the user. Most chats have neither, and then nothing is followed."""
    if is_unreadable(counted):
        return ()
    replaced, instructions = counted.statements.replacements, standing_instructions(counted)
    # An instruction of an earlier chat is gone from every product alike, so it would tell none apart.
    last_chat = counted.turn_count - len(counted.chats[-1].turns) if counted.chats else 0
    instructions = [each for each in instructions if each.turn > last_chat] or instructions
    if len(instructions) > MOST_PICKED:  # The first are lost soonest, and the last shows what survives.
        instructions[MOST_PICKED - 1 : -1] = []
    corrections = set(replaced.values())
    personal = distinct(each for each in counted.statements.all if each.sure and each.kind == "personal")

    def how_telling(fact: Statement) -> tuple[bool, ...]:
        return fact in replaced, fact not in corrections, fact.clause.remember, fact.clause.topic in _TELLING_TOPICS

    best = [*instructions, *sorted(personal, key=how_telling, reverse=True)]
    return tuple(Fact(text=each.text) for each in best[:MOST_PICKED])


def suggestions(counted: CountedScenario, followed: Iterable[Fact], most: int) -> list[str]:
    """What may be worth following and is not followed: the sure first, then instructions, then the likeliest."""

    def promise(each: Statement) -> tuple[bool, bool, bool, float]:
        return each.sure, not each.clause.is_for_one_piece, each.kind == "instruction", each.clause.confidence

    texts = [text for fact in followed for text in (fact.text, fact.replaced_by) if text]
    # Two words can be a rule, and seldom a fact.
    whole = (
        each for each in counted.statements.all if each.sure or each.kind == "instruction" or each.text.count(" ") > 1
    )
    ranked = sorted(distinct(whole), key=promise, reverse=True)
    return list(islice((each.text for each in ranked if not any(overlap(each.text, text) for text in texts)), most))


def _clauses(counted: CountedScenario) -> Iterator[Clause]:
    return (clause for text in user_texts(counted.scenario) for clause in counted.reader.read(text))


def is_unreadable(counted: CountedScenario) -> bool:
    """Whether the user writes mostly in a language other than English or Spanish."""
    lengths = [len(clause.text) * (1 if clause.kind == "foreign" else -1) for clause in islice(_clauses(counted), 200)]
    return sum(lengths) > 0
