"""The worked examples: one data file each, in both languages.

A link to an edited example holds only the edits, so an example's content is part of the link format.
To change one, add it under a new name and leave the old file in place.
"""

import itertools
import json
import re
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from mostrador.base.errors import InputError
from mostrador.base.translation import LANGUAGES, Language
from mostrador.scenario import Message, Scenario, Settings, ToolCall
from mostrador.scenario.examples.outlined import is_on_filler, told
from mostrador.scenario.values import CHANGE_NO_REQUEST

NAMES = ("lighthouse", "bakery", "new-chat", "long-document", "no-room", "big-system", "agent", "compaction")
OPENING = NAMES[0]
_NO_BEARING_ON_REPLIES = {"strategy", "memory", "retrieval", *CHANGE_NO_REQUEST}  # Each product has its own three.


class Example(NamedTuple):
    title: str
    lesson: str
    scenario: Scenario
    presets: dict[str, dict[str, Any]]  # Settings, by their label.
    replies: dict[str, str]  # Illustrative replies to the last question, by product. They are not part of a link.


@cache
def _data(name: str) -> dict[str, Any]:
    if name not in NAMES:
        raise InputError("error.example", name=name[:50], names=", ".join(NAMES))
    return tomllib.loads((files(__name__) / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def example(name: str, language: Language) -> Example:
    data = _data(name)
    fields = dict(data[language])
    title, lesson, labels = fields.pop("title"), fields.pop("lesson"), fields.pop("presets", ())
    replies = dict(fields.pop("replies", {}))
    if filler := fields.pop("filler", None):
        fields = _filled(fields, list(_lines(**filler)), filler["joint"])
    fields["chats"] = [
        {"date": chat.get("date"), "messages": list(_messages(chat["turns"]))} for chat in fields["chats"]
    ]
    scenario = Scenario.model_validate({**fields, "settings": data["settings"]})
    return Example(title, lesson, scenario, dict(zip(labels, data.get("presets", ()), strict=True)), replies)


def is_our_story(scenario: Scenario) -> bool:
    """Whether its chat starts as an example's or the filler's does. Only there is a simulation what really happened."""
    examples = (example(name, language).scenario for name in NAMES for language in LANGUAGES)
    opening = scenario.chats[0].messages[:2] if scenario.chats else None
    return is_on_filler(scenario) or any(opening == each.chats[0].messages[:2] for each in examples)


def written_replies(scenario: Scenario) -> dict[str, str]:
    """Those of the opening example or of an outline, while the scenario makes the requests that they answer."""
    stories = [(each.scenario, each.replies) for each in (example(OPENING, language) for language in LANGUAGES)]
    if outline := scenario.outline:
        by_product = zip(Settings().columns, outline.replies, strict=False)
        stories = [(told(outline), {product: reply.strip() for product, reply in by_product if reply.strip()})]
    same = (
        replies for story, replies in stories if scenario.question == story.question and _sent_alike(scenario, story)
    )
    return next(same, {})


def _sent_alike(one: Scenario, other: Scenario) -> bool:
    return _as_sent(one) == _as_sent(other)


def _as_sent(scenario: Scenario) -> dict[str, object]:
    settings = scenario.settings.model_dump(exclude=_NO_BEARING_ON_REPLIES)
    return {**dict(scenario), "settings": settings, "facts": (), "picks_facts": True, "starter": "", "answers": ()}


def _messages(turns: list[list[Any]]) -> Iterator[Message]:
    """A turn is its question, any tool calls with their results, and its answer."""
    for number, (question, *steps, answer) in enumerate(turns, 1):
        yield Message(role="user", text=question)
        for count, step in enumerate(steps, 1):
            call = ToolCall(
                id=f"call_{number}_{count}",
                name=step["tool"],
                arguments=json.dumps(step["input"], ensure_ascii=False),
            )
            yield Message(role="assistant", calls=(call,))
            yield Message(role="tool", name=call.name, call_id=call.id, text=step["result"])
        yield Message(role="assistant", text=answer)


def _lines(templates: list[str], joint: str, **choices: list[str]) -> Iterator[str]:
    """Filler: each combination of the choices, in the next template, with numbers that vary."""
    for index, values in enumerate(itertools.product(*choices.values())):
        yield templates[index % len(templates)].format(
            n=index + 1,
            small=index * 7 % 9 + 2,
            large=index * 37 % 80 + 110,
            **dict(zip(choices, values, strict=True)),
        )


def _filled(value: Any, lines: list[str], joint: str) -> Any:
    """Replace each `<filler 0:20>` with that slice of the generated lines."""
    if isinstance(value, dict):
        return {key: _filled(item, lines, joint) for key, item in value.items()}
    if isinstance(value, list):
        return [_filled(item, lines, joint) for item in value]
    if isinstance(value, str):
        return re.sub(r"<filler (\d+):(\d+)>", lambda m: joint.join(lines[int(m[1]) : int(m[2])]), value)
    return value
