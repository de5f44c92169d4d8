"""The Why page's panels: picking a fact, each product's three answers, the details and the fixes."""

from functools import partial

import streamlit as st

from components.kit import browser, charts, text, widgets
from components.kit.text import tag
from components.panels import pieces, pointing
from components.state.session import get_session
from mostrador.analysis.facts.diagnosis import Diagnosis
from mostrador.analysis.facts.fixes import Fix, find_fixes, turns_left
from mostrador.analysis.facts.starter import unsettled
from mostrador.language.text import shorten
from mostrador.scenario import Fact
from mostrador.views.findings import why
from mostrador.views.report import Report

_QUESTIONS = ("stored", "selected", "fit")


def _relabel(fact: Fact, label: str) -> None:
    pointing.update(fact.but(label=label.strip()))


def fact_picker(report: Report, fact: Fact) -> None:
    session, tr = get_session(), report.tr
    labels = {
        index: f"{index + 1} · {shorten(report.facts.label(each), 44)}"
        for index, each in enumerate(report.facts.followed)
    }
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        if len(labels) > 1:
            chosen, pick = report.facts.followed.index(fact), lambda index: session.change(fact=index or 0, answer=None)
            widgets.choice(
                tr("why.fact"), "fact", chosen, labels, pick, look="pills", wrap=True, label_visibility="collapsed"
            )
        pointing.open_button(type="tertiary")
        with widgets.popover(tr("rule.edit"), type="tertiary"):
            widgets.line(tr("why.label"), "fact-label", report.facts.label(fact), partial(_relabel, fact), max_chars=60)
            pointing.changed_button(fact.text, "changed")
            widgets.button(tr("point.unfollow"), "unfollow", partial(pointing.unfollow, fact.text))


def _what_is_left(report: Report, product: str, fact: Fact, found: Diagnosis) -> str:
    """The fact in the words that this product sends."""
    if found.state in ("gone", "unknown"):
        return report.tr("why.nothing_left") if found.state == "gone" else ""
    holder = report.facts.tracked(fact.text).holder(report.record(product))
    words = (
        report.results.counted.store.entries[holder.position].text
        if holder and holder.source == "memory"
        else fact.text
    )
    return report.tr("why.quoted", text=shorten(" ".join(found.remains) or words, 240))


def _card(report: Report, product: str, fact: Fact) -> str:
    tr, found = report.tr, report.diagnosis(product, fact)
    status = found.status
    name, said = report.name(product), found.cause != "not_yet"
    state = tag("span", [charts.mark(status), tag("strong", tr(f"status.{status}"))]) if said else ""
    left = tag("p", _what_is_left(report, product, fact, found), "m-left") if said else ""
    stored, fit = (tr("word.yes" if answer else "word.no") for answer in (found.stored, found.fit))
    fit = tr(f"status.{status}") if found.state == "unknown" else fit
    questions = [
        tag("div", [tag("dt", tr(f"why.{question}")), tag("dd", answer)])
        for question, answer in zip(_QUESTIONS, (stored, why.selected_answer(found, tr), fit), strict=True)
    ]
    header = tag("header", [tag("strong", name), state])
    reason = text.small(why.explanation(found, report.window(product), tr))
    return tag("div", [header, left, reason, tag("dl", questions)], "m-fate", role="group", aria_label=name)


def answers(report: Report, fact: Fact) -> None:
    """The fact, and a card for each product with what it has left of it."""
    key = "why.what_is_left" if report.is_our_story else "rule.simulated"
    text.finding(report.tr(key, text=shorten(fact.text, 160), turn=report.turn))
    text.show(tag("div", (_card(report, product, fact) for product in report.distinct_products), "m-fates"))


def fixes_for(report: Report, fact: Fact) -> list[Fix]:
    replay, record = report.replay(report.product), report.record(report.product)
    find = partial(find_fixes, report.facts, fact, replay, record)
    return get_session().screen.cached("fixes", (replay, fact, record.step), find)


def _apply(fix: Fix) -> None:
    get_session().change(fix.scenario)
    st.session_state["applied"] = fix


def fix_row(report: Report, fix: Fix, key: str, *, best: bool = False) -> None:
    tr = report.tr
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        widgets.button(
            tr("word.apply"),
            key,
            partial(_apply, fix),
            type="primary" if best else "secondary",
        )
        lead = tag("strong", tr("why.best_fix") + ": ") if best else ""
        text.show(tag("p", [lead, f"{why.fix_text(fix, tr)} ({why.fix_cost(fix, tr)})."], "m-text"))
        if isinstance(fix.value, str):
            browser.copy_button(f"copy-{key}", fix.value, tr("rule.copy"), tr("share.copied"), show=False)


def asks_if_it_changed(report: Report, fact: Fact, turn: int, key: str) -> bool:
    """A fix repeats the fact. So where a later sentence may have replaced it, that is settled first."""
    later = report.facts.possible_changes(fact, turn)
    if later:
        text.say(report.tr("why.may_have_changed", text=shorten(fact.text, 80)))
        with st.container(horizontal=True):
            for index, sentence in enumerate([*later, ""]):
                label = (
                    report.tr("word.quoted", text=shorten(sentence, 120)) if sentence else report.tr("point.unchanged")
                )
                widgets.button(label, f"changed-{key}-{index}", partial(pointing.mark_changed, fact.text, sentence))
    return bool(later)


def best_fix(report: Report, fact: Fact, found: Diagnosis) -> None:
    session, tr = get_session(), report.tr
    if (fix := st.session_state.get("applied")) and fix.scenario is session.scenario:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            widgets.button(tr("history.undo"), "undo-fix", session.undo, icon=":material/undo:")
            applied = why.fix_text(fix, tr)
            text.say(tr("why.applied", fix=applied[0].lower() + applied[1:]))
    elif found.cause == "not_yet":
        text.say(tr("cause.not_yet"))
    elif found.replaced_by and not found.stale:  # Bringing back an outdated fact would fix nothing.
        widgets.button(tr("why.follow_later"), "follow-later", partial(pointing.follow, found.replaced_by))
    elif found.observed:
        text.say(tr("observed.no_fix"))
    elif not report.is_our_story and fact in unsettled(report.facts):
        text.say(tr("why.asked_above"))
    elif not found.replaced_by and asks_if_it_changed(report, fact, report.turn, "best"):
        pass
    elif fixes := fixes_for(report, fact):
        fix_row(report, fixes[0], "apply-best", best=True)
    else:
        text.say(tr("real.on_counter" if found.fit and found.state != "summarized" else "why.no_fix"))


def details(report: Report, fact: Fact, found: Diagnosis) -> None:
    tr, replay, record = report.tr, report.replay(report.product), report.record(report.product)
    if found.remains:
        left = " ".join(found.remains)
        marked = text.joined(tag("del", part) if lost else part for part, lost in why.lost_words(fact.text, left))
        for column, name, words in zip(st.columns(2), ("original", "remains"), (marked, left), strict=True):
            with column:
                text.show(pieces.card("history", tr(f"why.{name}"), words))
    elif rank := found.rank:
        text.say(tr("why.beaten_by" if rank.winners else "why.too_big", rank=rank.written, of=rank.of))
        layer = pieces.LAYER_OF[rank.among]
        cards = [
            pieces.card(layer, str(index), shorten(winner, 300)) for index, winner in enumerate(rank.winners[:20], 1)
        ]
        text.show(pieces.scroller(tr("why.tab_details"), cards))
    elif found.cause in ("in_chat", "in_summary") and record.rule != "passed_over" and not found.observed:
        left_for = turns_left(replay, report.facts.tracked(fact.text), record)
        text.say(
            tr(
                "why.lasts" if left_for is None else "why.turns_left" if left_for else "why.last_turn",
                n=left_for or 0,
            )
        )
    else:
        depends = found.fit and found.cause != "pinned"
        text.say(f"{why.explanation(found, report.window(report.product), tr)} {tr('why.depends') if depends else ''}")
