"""The guided tour. Its steps are in `tour.toml`; every number in their text comes from the engine."""

import tomllib
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any, NamedTuple

from mostrador.analysis.billing.bill import total
from mostrador.base.translation import LANGUAGES, Language
from mostrador.engine.products import OWN
from mostrador.sharing.snapshot import Snapshot
from mostrador.views.charts.dilution import measured
from mostrador.views.findings.cost import money
from mostrador.views.report import Report
from mostrador.views.token_study import studied_text
from mostrador.views.tour_quotes import Quote, quotes

_NUMBERS: dict[str, Callable[[Report], object]] = {
    "window": lambda report: report.settings.window,
    "turn": lambda report: report.turn,
    "used": lambda report: report.record().total,
    "prompt": lambda report: report.record().prompt_tokens,
    "question": lambda report: report.record().layers.question,
    "reply": lambda report: report.record().layers.reply,
    "memory": lambda report: report.record().layers.memory,
    "retrieval": lambda report: report.record().layers.retrieval,
    "left_off": lambda report: report.record().left_off_tokens,
    "first_loss": lambda report: report.replay().first_loss,
    "words": lambda report: len(studied_text(report).split()),
    "tokens": lambda report: report.results.count(studied_text(report)),
    "share": lambda report: measured(report)[0].share * 100,
    "cached": lambda report: report.results.cached_tokens(OWN, report.record()),
    "cost": lambda report: money(total(report.results.charges(OWN)).cost(report.settings), report.tr),
}


class Step(NamedTuple):
    number: int  # As in the address. The opening story is 0.
    progress: str
    title: str
    text: str
    invitation: str  # The one thing to try.
    choices: list[str]
    chart: str
    quotes: list[Quote]  # The text beside the picture. With none, the chat is there.
    page: str  # Where it opens in the playground.
    snapshot: Snapshot
    report: Report


@cache
def steps() -> list[dict[str, Any]]:
    found: list[dict[str, Any]] = tomllib.loads((files(__package__) / "tour.toml").read_text(encoding="utf-8"))["step"]
    return found


def last_step() -> int:
    return len(steps()) - 1


def step(number: int, choice: int, language: Language) -> Step:
    number = min(number, last_step())
    data, side = steps()[number], LANGUAGES.index(language)
    chosen = data["choices"][min(choice, len(data["choices"]) - 1)]
    snapshot = Snapshot.of_example(data["example"], language)
    snapshot = snapshot._replace(
        scenario=snapshot.scenario.tuned(**data.get("settings", {}) | chosen.get("settings", {})),
        view=snapshot.view.but(**data.get("view", {}) | chosen.get("view", {})),
    )
    if "facts" in data:
        followed = [snapshot.scenario.facts[index] for index in data["facts"]]
        snapshot = snapshot._replace(scenario=snapshot.scenario.but(facts=followed))
    if "sample" in data:
        snapshot = snapshot._replace(view=snapshot.view.but(text=data["sample"][side]))
    if chosen.get("repeat"):
        question = " ".join((*(fact.text for fact in snapshot.scenario.facts), snapshot.scenario.question))
        snapshot = snapshot._replace(scenario=snapshot.scenario.but(question=question))
    report = Report.of(snapshot.scenario, snapshot.view.but(present=True))
    text = chosen.get("text", data["text"])[side]
    numbers = {name: _NUMBERS[name](report) for _, name, _, _ in Formatter().parse(text) if name}
    labels = [each["label"][side] for each in data["choices"]]
    return Step(
        number,
        report.tr("word.of", n=number, last=last_step()) if number else report.tr("tour_step.story"),
        data["title"][side],
        report.tr.format(text, **numbers),
        data["try"][side],
        labels,
        data["chart"],
        quotes(report, data.get("quotes", ())),
        data["page"],
        snapshot,
        report,
    )
