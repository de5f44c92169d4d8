"""A snapshot with markup, a formula and a control character in every text, found by walking its model."""

import json

from mostrador.scenario import OBSERVED, Scenario, View
from mostrador.sharing.snapshot import Snapshot
from tests.making import small_talk
from tests.scenario.walking import bare, fields, least

PLANTED = "=1+1 ![](/zz)</script><img src=/zz><a href=/zz>$a$\x1b"
# These name something of ours, so with anything else in them a link is refused, or opens with a notice.
NAMES = [
    (Scenario, ("settings", "strategy")),
    (Scenario, ("settings", "tokenizer")),
    (Scenario, ("settings", "setups", 0, "strategy")),
    (Scenario, ("settings", "setups", 0, "tokenizer")),
    (View, ("compare", 0)),
]


def plant(value, kind, path):
    """The value with the text at this path planted, in each item of a list. What is missing on the way is added."""
    kind = bare(kind)
    if not path:
        return f"{PLANTED} {value or ''}".strip()
    step, rest = path[0], path[1:]
    if step == "key":
        return {PLANTED: least(kind.__args__[1])}
    if step == 0 and kind.__origin__ is dict:
        return {key: plant(item, kind.__args__[1], rest) for key, item in value.items()}
    if step == 0:
        return [plant(item, kind.__args__[0], rest) for item in value or [None]]
    value = value or (least(kind) | {name: "" for name, each in least(kind).items() if each == "a"})
    return value | {step: plant(value.get(step), kind.model_fields[step].annotation, rest)}


def planted(*, log=False, name=None):
    """With `log`, it shows its log. `name` is one of `NAMES`, which are otherwise left as they are."""
    said = ["Never use lists. I live in Oslo.", "Fine.", *small_talk(12)]
    messages = [{"role": ("user", "assistant")[index % 2], "text": text} for index, text in enumerate(said)]
    messages[3:3] = [{"role": "assistant"}, {"role": "tool"}]
    values = {
        Scenario: {
            "chats": [{"messages": messages}],
            "facts": [{"text": "Never use lists"}],
            "observed": {"requests": [{"end": end} for end in (1, 5, 9, 29)], "compactions": [{"at": 8}]},
            "settings": {"strategy": OBSERVED if log else "truncate", "columns": ["", "", ""]},
        },
        View: {"lang": "en"},
    }
    for model in values:
        for path, kind in fields(model):
            if kind is str and ((model, path) not in NAMES or (model, path) == name):
                values[model] = plant(values[model], model, path)
    scenario = values[Scenario]
    scenario["toolbox"]["tools"][0]["parameters"] = json.dumps({"description": PLANTED})
    scenario["settings"]["columns"][1:] = ["summarizes", "remembers"]
    return Snapshot(Scenario.checked(scenario), View.checked(values[View]))
