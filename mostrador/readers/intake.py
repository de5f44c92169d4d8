"""What new text does to the scenario that is open. Whether it is an edit or a new chat is the user's to say."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from mostrador.language.matching import is_said
from mostrador.scenario import Chat, Message, Scenario

BESIDE_THE_CHAT = ("system", "memories", "documents", "question")


def with_own_system(read: Scenario) -> tuple[Chat, ...]:
    """The chats, with the system prompt that a reader lifted out of them put back."""
    opening = (Message(role="system", text=read.system),) if read.system else ()
    return tuple(chat.but(messages=(*opening, *chat.messages)) for chat in read.chats)


def edited(current: Scenario, typed: Scenario) -> Scenario:
    """The current scenario with the typed chats, and nothing else of them. A fact no longer said is not followed."""
    result = current.but(chats=with_own_system(typed))
    return result.but(facts=[fact for fact in current.facts if is_said(result, fact.text)])


def replaced(current: Scenario, pasted: Scenario, *, opened: Scenario) -> Scenario:
    """The pasted scenario, with the settings and what the user wrote. What came with `opened` goes."""
    settings = current.settings.but(thinking_budget=pasted.settings.thinking_budget)
    if current.system not in ("", opened.system, pasted.system):  # The user's stays, and the chat keeps its own.
        pasted = pasted.but(system=current.system, chats=with_own_system(pasted))
    came_with = {document.text for document in opened.documents}
    return pasted.but(
        question="" if current.question == opened.question else current.question,
        memories=[*(memory for memory in current.memories if memory not in opened.memories), *pasted.memories],
        documents=[*(each for each in current.documents if each.text not in came_with), *pasted.documents],
        settings=settings.but(options={}) if settings.options == opened.settings.options else settings,
    )


def _has_users_system(current: Scenario, opened: Scenario) -> bool:
    return current.system not in ("", opened.system)


def repicked(current: Scenario, picked: Scenario, *, opened: Scenario) -> Scenario:
    """Other conversations of the same file in the place of those that came with `opened`. All else stays."""
    if _has_users_system(current, opened):
        picked = picked.but(system=current.system, chats=with_own_system(picked))
    result = current.but(chats=picked.chats, system=picked.system, toolbox=picked.toolbox, picks_facts=True)
    still_said = (fact for fact in current.facts if is_said(result, fact.text))
    return result.but(facts=[fact.but(broken_at=(), not_broken_at=()) for fact in still_said])  # The turns have moved.


def regrouped(current: Scenario, opened: Scenario, before: Sequence[tuple[Chat, ...]]) -> list[tuple[Chat, ...]]:
    """The current chats, divided among the conversations that they were before any edit.

    An edit can split or join chats. Then those at either end that it left alone are still known, and the first
    conversation between them takes the rest.
    """
    chats = current.chats if _has_users_system(current, opened) else with_own_system(current)
    lengths = list(map(len, before))
    if before and len(chats) != sum(lengths):
        first, last, start, end = 0, len(before) - 1, 0, len(chats)
        while first < last and chats[start : start + lengths[first]] == before[first]:
            first, start = first + 1, start + lengths[first]
        while first < last and chats[max(end - lengths[last], start) : end] == before[last]:
            last, end = last - 1, end - lengths[last]
        lengths[first : last + 1] = [end - start, *[0] * (last - first)]
    return [chats[start:end] for start, end in pairwise(accumulate(lengths, initial=0))]
