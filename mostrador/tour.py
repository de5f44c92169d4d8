"""The guided tour. Its steps are in `tour.toml`; every number in their text comes from the engine."""

import tomllib
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any, NamedTuple

from mostrador.billing.bill import total
from mostrador.charts.dilution import measured
from mostrador.comparison import Comparison
from mostrador.findings.cost import money
from mostrador.i18n import LANGUAGES, Language
from mostrador.products import OWN
from mostrador.scene import Scene
from mostrador.sharing.snapshot import Snapshot
from mostrador.token_study import studied_text

_NUMBERS: dict[str, Callable[[Scene], object]] = {
    "window": lambda scene: scene.settings.window,
    "turn": lambda scene: scene.turn,
    "used": lambda scene: scene.record().total,
    "prompt": lambda scene: scene.record().prompt_tokens,
    "question": lambda scene: scene.record().layers.question,
    "reply": lambda scene: scene.record().layers.reply,
    "memory": lambda scene: scene.record().layers.memory,
    "retrieval": lambda scene: scene.record().layers.retrieval,
    "left_off": lambda scene: scene.record().left_off_tokens,
    "first_loss": lambda scene: scene.comparison.replay().first_loss,
    "words": lambda scene: len(studied_text(scene).split()),
    "tokens": lambda scene: scene.comparison.pantry.framing.text(studied_text(scene)),
    "share": lambda scene: measured(scene)[0].share * 100,
    "cached": lambda scene: scene.comparison.charges(OWN)[scene.turn - 1].cached,
    "cost": lambda scene: money(total(scene.comparison.charges(OWN)).cost(scene.settings), scene.words),
}


class Step(NamedTuple):
    title: str
    text: str
    invitation: str  # The one thing to try.
    choices: list[str]
    chart: str
    verdicts: bool  # Whether the step is about the tracked facts.
    page: str  # Where it opens in the playground.
    snapshot: Snapshot
    scene: Scene


@cache
def steps() -> list[dict[str, Any]]:
    found: list[dict[str, Any]] = tomllib.loads((files("mostrador") / "tour.toml").read_text(encoding="utf-8"))["step"]
    return found


def step(number: int, choice: int, language: Language) -> Step:
    data, side = steps()[min(number, len(steps())) - 1], LANGUAGES.index(language)
    chosen = data["choices"][min(choice, len(data["choices"]) - 1)]
    snapshot = Snapshot.of_example(data["example"], language)
    snapshot = snapshot._replace(
        scenario=snapshot.scenario.tuned(**data.get("settings", {}) | chosen.get("settings", {})),
        view=snapshot.view.but(**data.get("view", {}) | chosen.get("view", {})),
    )
    if "facts" in data:
        followed = [snapshot.scenario.facts[place] for place in data["facts"]]
        snapshot = snapshot._replace(scenario=snapshot.scenario.but(facts=followed))
    scene = Scene(Comparison(snapshot.scenario), snapshot.view.but(present=True))
    text = chosen.get("text", data["text"])[side]
    numbers = {name: _NUMBERS[name](scene) for _, name, _, _ in Formatter().parse(text) if name}
    labels = [each["label"][side] for each in data["choices"]]
    return Step(
        data["title"][side],
        scene.words.format(text, **numbers),
        data["try"][side],
        labels,
        data["chart"],
        "facts" in data,
        data["page"],
        snapshot,
        scene,
    )
