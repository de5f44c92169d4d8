"""What new text does to the scenario that is already open: it edits it, or it replaces it."""

from mostrador.language.matching import is_said
from mostrador.scenario import Scenario


def _said(scenario: Scenario) -> list[str]:
    return [message.text.strip() for chat in scenario.chats for message in chat.messages if message.text.strip()]


def is_edit(current: Scenario, pasted: Scenario) -> bool:
    """Whether the pasted conversation is the current one with changes: they share half of the shorter."""
    before, after = _said(current), _said(pasted)
    return 2 * len({*before} & {*after}) >= min(len({*before}), len({*after})) > 0


def edited(current: Scenario, pasted: Scenario) -> Scenario:
    """The current scenario with the pasted chats. Facts that are no longer said stop being followed."""
    chats, system = pasted.chats, pasted.system or current.system
    if pasted.system and current.system and current.chats[0].opening:  # It was the chat's own, shown in the box.
        own = current.chats[0].opening[0].but(text=pasted.system)
        chats, system = tuple(chat.but(messages=(own, *chat.messages)) for chat in chats), current.system
    result = current.but(
        chats=chats, system=system, toolbox=pasted.toolbox if pasted.toolbox.tools else current.toolbox
    )
    return result.but(facts=[fact for fact in current.facts if is_said(result, fact.text)])


def replaced(current: Scenario, pasted: Scenario, *, opened: Scenario) -> Scenario:
    """The pasted scenario, with the settings and what the user typed. What came with `opened` goes."""
    settings = current.settings
    return pasted.but(
        system=pasted.system or ("" if current.system == opened.system else current.system),
        question="" if current.question == opened.question else current.question,
        memories=[
            *(memory for memory in current.memories if memory not in opened.memories),
            *pasted.memories,
        ],
        documents=[
            *(d for d in current.documents if d.text not in {old.text for old in opened.documents}),
            *pasted.documents,
        ],
        settings=settings.but(options={}) if settings.options == opened.settings.options else settings,
    )
