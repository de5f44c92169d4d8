"""Sentences about one turn's counter, and the one-line verdict of each product."""

from typing import NamedTuple

from mostrador.billing.models import REAL_WINDOW, is_estimate
from mostrador.facts.trail import Standing
from mostrador.i18n import Words
from mostrador.language.words import shorten
from mostrador.products import OWN, THREE
from mostrador.record import Record, Replay
from mostrador.scenario import Fact
from mostrador.scene import Scene

# Each has a mark of its own, so that no meaning rests on color. The worst come first.
MARKS: dict[Standing, str] = {
    "stale": "!",
    "summarized": "≈",
    "gone": "✕",
    "remembered": "↺",
    "retrieved": "¶",
    "verbatim": "✓",
}
_MOST_NAMED = 3


class Group(NamedTuple):
    standing: Standing
    text: str


def fact_name(fact: Fact, words: Words, characters: int = 44) -> str:
    return shorten(fact.label, characters) if fact.label else words("word.quoted", text=shorten(fact.text, characters))


def counter_finding(scene: Scene, product: str = OWN) -> str:
    words, replay, record = scene.words, scene.comparison.replay(product), scene.record(product)
    window = replay.settings.window
    if not record.sent:
        cause = "everything" if replay.strategy.name == "reject" and record.turn.question else "essentials"
        cause = (
            "framework"
            if replay.strategy.framework
            else "document"
            if replay.pantry.documents and cause != "everything"
            else cause
        )
        return words(f"finding.overflow_{cause}", over=max(record.total - window, 1), window=window)
    return f"{words('finding.used', used=record.total, window=window)} {_what_went(replay, record, words)}"


def _what_went(replay: Replay, record: Record, words: Words) -> str:
    pieces, gaps = record.thread.pieces, list(record.gaps())
    if record.clipped is not None:
        return words("finding.clipped")
    if record.packed.cleared:
        return words("finding.cleared", n=record.packed.cleared)
    if not gaps:
        if record.left_off_tokens:
            return words("finding.system_dropped")
        return words("finding.new_chat" if record.thread.turns[0].number > 1 else "finding.all_fits")
    if len(gaps) > 1:
        return words("finding.scattered", n=len({piece.turn for a, b in gaps for piece in pieces[a:b]}))
    first, last = pieces[gaps[0][0]].turn, pieces[gaps[0][1] - 1].turn
    what = "summarized" if record.packed.summary and record.packed.summary.piece else "left_off"
    return words(f"finding.{what}_{'one' if first == last else 'many'}", first=first, last=last)


def reply_note(scene: Scene, product: str = OWN) -> str:
    """How much of the reply room the real answer used, where it is known."""
    record, settings = scene.record(product), scene.settings
    used, thought = record.answer_tokens, record.turn.answer_reasoning
    if used is None or not record.sent:
        return ""
    room = min(settings.reply + settings.reasoning, settings.window - record.prompt_tokens)
    room = max(room - max(thought, settings.reasoning), 0) if used + thought > room else settings.reply
    return scene.words("finding.reply_cut" if used > room else "finding.reply_used", used=used, room=room)


def verdict(scene: Scene, product: str) -> list[Group]:
    """The tracked facts, grouped by how they stand."""
    comparison, words, record = scene.comparison, scene.words, scene.record(product)
    if not record.sent:
        return [Group("gone", words("verdict.refused", over=max(record.total - scene.settings.window, 1)))]
    names: dict[Standing, list[str]] = {}
    for fact in comparison.facts:
        standing = comparison.standing(fact, record)
        outdated_and_gone = standing == "gone" and comparison.correction(fact, scene.turn)  # That is no loss.
        if standing and not outdated_and_gone:
            names.setdefault(standing, []).append(fact_name(fact, words, 44 if len(comparison.facts) == 1 else 24))
    groups = []
    for standing in MARKS:
        if found := names.get(standing):
            more = f" +{len(found) - _MOST_NAMED}" if len(found) > _MOST_NAMED else ""
            groups.append(Group(standing, f"{words(f'standing.{standing}')}: {', '.join(found[:_MOST_NAMED])}{more}"))
    return groups


def verdict_line(scene: Scene, product: str) -> str:
    return "   ".join(f"{MARKS[group.standing]} {group.text}" for group in verdict(scene, product))


def product_habit(scene: Scene, product: str) -> str:
    """What the product does, in a few words."""
    if product in THREE:
        return scene.words(f"habit.{product}")
    strategy = scene.comparison.replay(product).strategy
    return strategy.framework.title if strategy.framework else scene.words.get(f"habit.{strategy.name}", "")


def everything_fits(scene: Scene) -> bool:
    return all(record.fits and not record.left_off_tokens for record in map(scene.record, scene.columns))


def window_that_differs(scene: Scene) -> int | None:
    """A window that holds this turn, but only about two thirds of the history before it."""
    record = scene.record(scene.columns[0])
    history = record.thread.tokens(0, record.turn.question)
    return max(record.total - max(history // 3, 1), 16) if history else None


def products_finding(scene: Scene) -> str:
    records = [scene.record(product) for product in scene.columns]
    alike = all(record.layers == records[0].layers for record in records)
    if not any(record.sent for record in records):
        case = "refuse"
    elif everything_fits(scene):
        case = "same" if alike else "bring"
    else:
        case = "lose_alike" if alike else "differ"
    return scene.words(f"finding.products_{case}", window=scene.settings.window)


def assumptions(scene: Scene) -> str:
    settings, words = scene.settings, scene.words
    parts = [
        settings.model,
        words(
            "note.assumptions",
            tokenizer=settings.tokenizer,
            window=settings.window,
            turn=scene.turn,
            last=scene.comparison.turn_count,
        ),
        words("note.estimated") if is_estimate(settings) or scene.comparison.scenario.toolbox.tools else "",
    ]
    return " · ".join(filter(None, parts))


def caveats(scene: Scene, product: str = OWN) -> list[str]:
    """What keeps the picture honest: estimates, and a simulated window that a real model's would dwarf."""
    record, settings, words = scene.record(product), scene.settings, scene.words
    would_fit = record.left_off_tokens and record.total + record.left_off_tokens <= REAL_WINDOW > settings.window
    notes = {
        "note.real_window": would_fit,
        "note.estimate": is_estimate(settings),
        "note.tools": scene.comparison.scenario.toolbox.tools or record.layers.tools,
    }
    return [words(key, window=REAL_WINDOW) for key, applies in notes.items() if applies]
