"""The Tour: the words of `tour.toml` around the pictures of `steps.py`. Every number comes from the engine."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from mostrador.base.interruption import checkpoint
from mostrador.base.translation import LANGUAGES, Language
from mostrador.language.text import shorten
from mostrador.scenario.examples import OPENING
from mostrador.sharing.pages import HOME
from mostrador.sharing.snapshot import Snapshot
from mostrador.views.talk import scene
from mostrador.views.talk.holding import texts_on
from mostrador.views.talk.plot import Plot
from mostrador.views.talk.slides import Choice, Slide, Talk
from mostrador.views.talk.steps import PICTURES, Shown

_SCENE = "one_question"  # It has words of its own, since Three products shows it too.


@cache
def steps() -> list[dict[str, Any]]:
    found: list[dict[str, Any]] = tomllib.loads((files(__package__) / "tour.toml").read_text(encoding="utf-8"))["step"]
    return found


def number_of(step: int) -> int:
    """Its slide's, from 1. A step that the Tour does not have is its last slide."""
    return next((number for number, words in enumerate(steps(), 1) if words["step"] == step), len(steps()))


def tour(snapshot: Snapshot) -> Talk:
    """With the snapshot's story if its view asks for that, and otherwise with ours."""
    language = snapshot.view.lang or "en"
    if not snapshot.view.own_story:
        return _our_tour(language)
    plot = Plot(snapshot, language)
    pairs = zip(steps(), _our_tour(language).slides, strict=True)
    slides = [_slide(words, plot) or _borrowed(ours, plot) for words, ours in pairs]
    return Talk(slides, plot.tr, texts_on(slides, snapshot))


@cache
def _our_tour(language: Language) -> Talk:
    plot = Plot(Snapshot.of_example(OPENING, language), language)
    return Talk([slide for words in steps() if (slide := _slide(words, plot))], plot.tr)


def _borrowed(slide: Slide, plot: Plot) -> Slide:
    return slide._replace(choices=[choice._replace(note=plot.tr("story.borrowed")) for choice in slide.choices])


def _slide(words: dict[str, Any], plot: Plot) -> Slide | None:
    checkpoint()
    place = {"step": words["step"], "page": words.get("page", HOME)}
    if words["picture"] == _SCENE:
        report = plot.report().but(product="remembers", panel=scene.TAB)
        slide = scene.follow_one_question(report, report.product)
        return slide._replace(
            choices=[each._replace(snapshot=plot.snapshot(report)) for each in slide.choices], **place
        )
    if not (pictures := list(PICTURES[words["picture"]](plot))):
        return None
    note = (
        plot.tr(f"story.{plot.kind}", window=plot.scenario.settings.window, first=plot.said_at)
        if words.get("has_figures", True)
        else ""
    )
    choices = [
        Choice(
            _worded("label", own, plot, shown),
            _worded("text", own, plot, shown) or _worded("text", words, plot, shown),
            shown.picture,
            note,
            plot.snapshot(shown.report),
        )
        for own, shown in zip(words.get("choices", [{}]), pictures, strict=True)
    ]
    title, invitation, pointing, invites = (
        _worded(name, words, plot, pictures[0]) for name in ("title", "try", "pointing", "invites")
    )
    about = {name: words[name] for name in ("printed", "builds") if name in words}
    return Slide(title, choices, invitation, pointing, invites=invites, **place, **about)


def _worded(name: str, words: dict[str, Any], plot: Plot, shown: Shown) -> str:
    """The wording for this case, or for this kind of story, or else the general one."""
    keys = (f"{name}_{shown.case}", f"{name}_{plot.kind}", name)
    if not (pair := next((words[key] for key in keys if key in words), None)):
        return ""
    report, record = shown.report, shown.report.record()
    values = record.layers._asdict() | {
        "rule": shorten(plot.rule.text.rstrip("."), 60),
        "said_at": plot.said_at,
        "falls_at": plot.falls_at,
        "turn": report.turn,
        "window": report.settings.window,
        "used": record.total,
        "prompt": record.prompt_tokens,
    }
    return plot.tr.format(pair[LANGUAGES.index(plot.language)], **values | plot.names | dict(shown.values))
