"""Changes to a scenario at one of its turns. Each returns a new scenario."""

from collections.abc import Callable

from mostrador.scenario import Chat, Fact, MemoryEdit, Message, Scenario


def _question_of(scenario: Scenario, turn: int) -> tuple[int, int] | None:
    """The index of the chat that has a turn's user message, and that message's index in it."""
    before = 0
    for number, chat in enumerate(scenario.all_chats):
        asked = [index for index, message in enumerate(chat.messages) if message.starts_turn]
        if before < turn <= before + len(asked):
            return number, asked[turn - before - 1]
        before += chat.turn_count
    return None


def _with_chats(scenario: Scenario, chats: list[Chat]) -> Scenario:
    """The inverse of `all_chats`: a next question stays the next question."""
    if not scenario.question.strip():
        return scenario.but(chats=chats)
    *earlier, question = chats[-1].messages
    return scenario.but(chats=[*chats[:-1], chats[-1].but(messages=earlier)], question=question.text)


def reword(scenario: Scenario, turn: int, change: Callable[[str], str]) -> Scenario:
    """Change the text of a turn's user message."""
    if not (found := _question_of(scenario, turn)):
        return scenario
    number, index = found
    chats = list(scenario.all_chats)
    messages = list(chats[number].messages)
    messages[index] = messages[index].but(text=change(messages[index].text))
    chats[number] = chats[number].but(messages=messages)
    return _with_chats(scenario, chats)


def new_chat_at(scenario: Scenario, turn: int) -> Scenario:
    """Start a new chat with this turn. It opens with the same system messages."""
    if not (found := _question_of(scenario, turn)):
        return scenario
    number, index = found
    chats = list(scenario.all_chats)
    chat = chats[number]
    chats[number : number + 1] = (
        chat.but(messages=chat.messages[:index]),
        chat.but(messages=(*chat.opening, *chat.messages[index:])),
    )
    return _with_chats(scenario, chats)


def continued(scenario: Scenario, turn: int, messages: list[Message]) -> Scenario:
    """The scenario up to the end of a turn, and then these messages."""
    chats = list(scenario.all_chats)
    number, index = _question_of(scenario, turn) or (len(chats) - 1, len(chats[-1].messages))
    said = chats[number].messages
    end = next((later for later in range(index + 1, len(said)) if said[later].starts_turn), len(said))
    return scenario.but(chats=[*chats[:number], chats[number].but(messages=(*said[:end], *messages))], question="")


def edit_memory(scenario: Scenario, original: str, new: str) -> Scenario:
    """Rewrite an entry of the store, or delete it with an empty text."""
    others = [edit for edit in scenario.memory_edits if edit.old != original]
    return scenario.but(memory_edits=others if new == original else [*others, MemoryEdit(old=original, new=new)])


def follow(scenario: Scenario, following: tuple[Fact, ...], fact: Fact) -> Scenario:
    """Add a fact to those followed, or update the one with the same text."""
    if any(known.text == fact.text for known in following):
        return scenario.but(facts=[fact if known.text == fact.text else known for known in following])
    return scenario.but(facts=[*following, fact])


def unfollow(scenario: Scenario, following: tuple[Fact, ...], text: str) -> Scenario:
    others = [fact for fact in following if fact.text != text]
    return scenario.but(facts=others, picks_facts=bool(others))


def marked(fact: Fact, turn: int, *, broken: bool) -> Fact:
    """The fact, with the user's word on one answer."""
    wrong, fine = ({*turns} - {turn} for turns in (fact.broken_at, fact.not_broken_at))
    (wrong if broken else fine).add(turn)
    return fact.but(broken_at=sorted(wrong), not_broken_at=sorted(fine))
