"""A speaker's own story: their outline, told over the neutral turns of `filler.toml`.

A link holds only the outline, so how it is told is part of the link format.
"""

import datetime
import tomllib
from functools import cache
from importlib.resources import files
from itertools import cycle
from typing import Any

from mostrador.base.errors import InputError
from mostrador.base.translation import LANGUAGES, Language
from mostrador.scenario import Chat, Document, Fact, Memory, Message, Outline, Scenario, Settings
from mostrador.scenario.values import MOST_RULES, REPLY_CHARS, SENTENCE_CHARS

_NOTED_ON, _CHAT_ON = datetime.date(2026, 3, 2), datetime.date(2026, 9, 14)


@cache
def _filler() -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "filler.toml").read_text(encoding="utf-8"))


def _sentence(text: str) -> str:
    line = " ".join(text.split())
    return line if line[-1] in ".!?…" else f"{line}."


def checked_outline(typed: dict[str, Any]) -> Outline:
    """An outline from a form or a command line, or a refusal that says what to change."""
    rules, replies = [rule for rule in typed["rules"] if rule.strip()], list(typed.get("replies", ()))
    texts = [typed["project"], *rules, typed["was"], typed["now"]]
    if not any(map(str.strip, texts)):
        raise InputError("outline.empty")
    if len(rules) > MOST_RULES:
        raise InputError("outline.rules", limit=MOST_RULES)
    if bool(typed["was"].strip()) != bool(typed["now"].strip()):
        raise InputError("outline.half_a_fact")
    if typed["was"].strip() and _sentence(typed["was"]).casefold() == _sentence(typed["now"]).casefold():
        raise InputError("outline.same_fact")
    for limit, group in ((SENTENCE_CHARS, texts), (REPLY_CHARS, replies)):
        if long := next((text for text in group if len(text) > limit), ""):
            raise InputError("outline.long", text=long[:30], limit=limit)
    if wordless := next((text for text in texts if text.strip() and not any(map(str.isalnum, text))), ""):
        raise InputError("outline.wordless", text=wordless[:30])
    return Outline.checked(typed | {"rules": rules, "replies": replies if any(map(str.strip, replies)) else ()})


def unless_given(language: Language) -> Outline:
    return Outline.model_validate(_filler()[language]["unless_given"])


def told(outline: Outline) -> Scenario:
    """The rules open the chat. The fact is a note from months before, and the second turn changes it."""
    words, given = _filler()[outline.language], unless_given(outline.language)
    project = " ".join(outline.project.split()) or given.project
    rules = list(dict.fromkeys(_sentence(rule) for rule in outline.rules if rule.strip())) or list(given.rules)
    was, now = (_sentence(getattr(outline, name).strip() or getattr(given, name)) for name in ("was", "now"))
    *middle, (last_but_one, short_answer), last = words["turns"]
    long_turns = [
        (" ".join([*rules, words["opening"].format(project=project)]), words["first_answer"]),
        (f"{now} {words['change']}", words["second_answer"]),
        *middle,
    ]
    turns = [(asked, f"{answer} {end}") for (asked, answer), end in zip(long_turns, cycle(words["closings"]))]
    turns += [(f"{words['recent']} {last_but_one}", short_answer), last]
    messages = [
        message
        for asked, answer in turns
        for message in (Message(role="user", text=asked), Message(role="assistant", text=f"{words['label']} {answer}"))
    ]
    standing = [Fact(text=text, replaced_by="", is_rule=True) for text in (*rules, words["recent"])]
    return Scenario(
        system=words["system"],
        chats=(Chat(messages=tuple(messages), date=_CHAT_ON),),
        question=words["question"].format(project=project),
        memories=(Memory(text=was, date=_NOTED_ON),),
        documents=(Document(name=words["document_name"], text=words["document"]),),
        facts=(*standing[:-1], Fact(text=was, replaced_by=now), standing[-1]),
        outline=outline,
        settings=Settings.model_validate(_filler()["settings"]),
    )


def is_on_filler(scenario: Scenario) -> bool:
    """Whether its first answer is the filler's, which stays so when the story is edited."""
    first_answer = scenario.chats[0].messages[1:2] if scenario.chats else ()
    starts = tuple(f"{_filler()[each]['label']} {_filler()[each]['first_answer']}" for each in LANGUAGES)
    return any(message.text.startswith(starts) for message in first_answer)
