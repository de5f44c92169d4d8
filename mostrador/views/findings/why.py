"""Sentences about one fact: why it stands as it does, and what a fix would do."""

import re

from mostrador.analysis.facts.diagnosis import Diagnosis
from mostrador.analysis.facts.dilution import Dilution
from mostrador.analysis.facts.fixes import Fix
from mostrador.base.translation import Translator
from mostrador.language.text import WORD, normalize, shorten, terms


def explanation(diagnosis: Diagnosis, window: int, tr: Translator) -> str:
    """One sentence that names the turn and the rule, and more if the fact is out of date or its memory was changed."""
    rank, cause = diagnosis.rank, diagnosis.cause
    key = f"cause.{cause}"
    if cause == "outranked" and rank:
        key = f"cause.{'outranked' if diagnosis.cap is None else 'capped'}_{rank.among}"
    elif cause in ("remembered", "not_written") and diagnosis.said_at is None:
        key += "_stored"
    elif cause == "folded" and diagnosis.observed:
        key = "cause.no_trace"
    sentence = tr(
        key,
        window=window,
        said=diagnosis.said_at or 0,
        lost=diagnosis.lost_at or (diagnosis.said_at or 0) + 1,
        rank=rank.written if rank else 0,
        of=rank.of if rank else 0,
        cap=diagnosis.cap or 0,
    )
    more = [
        tr("cause.last_brought", turn=diagnosis.last_brought) if diagnosis.last_brought else "",
        tr("cause.edited", text=shorten(diagnosis.edited_to, 120)) if diagnosis.edited_to else "",
        tr("cause.deleted") if diagnosis.deleted else "",
        _replacement(diagnosis, tr),
        closest(diagnosis.closest, tr) if diagnosis.status == "inexact" else "",
    ]
    return " ".join(filter(None, (sentence, *more)))


def closest(sentence: str, tr: Translator) -> str:
    return tr("line.closest", text=shorten(sentence, 220)) if sentence else tr("line.nothing_close")


def _replacement(diagnosis: Diagnosis, tr: Translator) -> str:
    if not diagnosis.replaced_by:
        return tr("cause.old_one_instead") if diagnosis.outdated else ""
    later = tr("cause.replaced", text=shorten(diagnosis.replaced_by, 120))
    if not diagnosis.stale:
        return later
    return f"{later} {tr('cause.both_are_on' if diagnosis.correction_is_on else 'cause.correction_is_off')}"


def selected_answer(diagnosis: Diagnosis, tr: Translator) -> str:
    """A bare "Yes" would puzzle beside a message that was thrown away, so it says what became of it."""
    if not diagnosis.selected:
        return tr("word.no")
    return tr("why.selected_then_cut" if diagnosis.state == "gone" else "word.yes")


def fix_text(fix: Fix, tr: Translator) -> str:
    return tr(f"fix.{fix.kind}", value=shorten(fix.value, 80) if isinstance(fix.value, str) else fix.value)


def fix_cost(fix: Fix, tr: Translator) -> str:
    key = "frees" if fix.tokens < 0 else "each_turn" if fix.kind in ("pin", "window", "remember") else "once"
    return tr(f"fix.{key}", n=abs(fix.tokens))


def lost_words(original: str, remains: str) -> list[tuple[str, bool]]:
    """The original in runs of text, each marked True if it is a word that the summary has lost."""
    kept_words, kept_terms = set(WORD.findall(normalize(remains))), set(terms(remains))
    return [
        (part, bool(index % 2) and normalize(part) not in kept_words and kept_terms.isdisjoint(terms(part)))
        for index, part in enumerate(re.split(r"(\w+)", original))
    ]


def dilution_finding(measured: Dilution, tr: Translator) -> str:
    if not measured.tokens:
        return tr("dilution.absent")
    sentence = tr(
        "dilution.finding",
        tokens=measured.tokens,
        n=measured.prompt_tokens,
        position=measured.position * 100,
    )
    return sentence if measured.fits else f"{sentence} {tr('dilution.overflows')}"
