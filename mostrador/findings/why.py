"""Sentences about one fact: why it stands as it does, and what a fix would do."""

import re

from mostrador.facts.diagnosis import Diagnosis
from mostrador.facts.dilution import Dilution
from mostrador.facts.fixes import Fix
from mostrador.i18n import Words
from mostrador.language.words import WORD, fold, shorten, terms


def explanation(diagnosis: Diagnosis, window: int, words: Words) -> str:
    """One sentence that names the turn and the rule, and a second when the fact is out of date."""
    rank, cause = diagnosis.rank, diagnosis.cause
    key = f"cause.{cause}"
    if cause == "outranked" and rank:
        key = f"cause.outranked_{rank.among}"
    elif cause in ("remembered", "not_written") and diagnosis.said_at is None:
        key += "_stored"
    sentence = words(
        key,
        window=window,
        said=diagnosis.said_at or 0,
        lost=diagnosis.lost_at or (diagnosis.said_at or 0) + 1,
        place=rank.place if rank else 0,
        of=rank.of if rank else 0,
    )
    if diagnosis.replaced_by:
        key = "cause.stale" if diagnosis.stale else "cause.replaced"
        sentence += " " + words(key, text=shorten(diagnosis.replaced_by, 120))
    elif diagnosis.outdated:
        sentence += " " + words("cause.old_one_instead")
    return f"{sentence} {words('cause.inferred')}" if diagnosis.inferred else sentence


def fix_text(fix: Fix, words: Words) -> str:
    return words(f"fix.{fix.kind}", value=shorten(fix.value, 80) if isinstance(fix.value, str) else fix.value)


def fix_cost(fix: Fix, words: Words) -> str:
    key = "frees" if fix.tokens < 0 else "each_turn" if fix.kind in ("pin", "window", "remember") else "once"
    return words(f"fix.{key}", n=abs(fix.tokens))


def lost_words(original: str, remains: str) -> list[tuple[str, bool]]:
    """The original in runs of text, each marked True if it is a word that the summary has lost."""
    kept_words, kept_terms = set(WORD.findall(fold(remains))), set(terms(remains))
    return [
        (part, bool(place % 2) and fold(part) not in kept_words and kept_terms.isdisjoint(terms(part)))
        for place, part in enumerate(re.split(r"(\w+)", original))
    ]


def dilution_finding(measured: Dilution, words: Words) -> str:
    if not measured.tokens:
        return words("dilution.absent")
    sentence = words(
        "dilution.finding",
        share=measured.share * 100,
        n=measured.prompt_tokens,
        position=measured.position * 100,
    )
    return sentence if measured.fits else f"{sentence} {words('dilution.overflows')}"
