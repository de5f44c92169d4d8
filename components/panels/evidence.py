"""How Why leads for the user's own chat: what happened, why, and what to do."""

from functools import partial

import streamlit as st

from components.kit import browser, charts, text, widgets
from components.kit.text import tag
from components.panels import pointing, real_windows, verdicts
from components.state.session import get_session
from mostrador.analysis.facts.blame import Blame
from mostrador.analysis.facts.obedience import Obedience, obedience
from mostrador.analysis.facts.starter import starter, unsettled
from mostrador.language.text import shorten
from mostrador.scenario import Fact, editing
from mostrador.views.findings import rules
from mostrador.views.report import Report

_NEED_MARKDOWN = ("no_lists", "no_bullets", "no_tables", "no_headings", "no_bold")  # The names of checks.


def title(report: Report, fact: Fact) -> None:
    """What the answers did with the fact or, where that cannot be told, what a real window would do with it."""
    rule = obedience(report.facts, fact)
    observed = "" if report.is_our_story else rules.what_happened(report, rule)
    text.title(observed or real_windows.finding(report, fact) or report.tr("title.why"))
    if observed and (since := rules.what_came_next(report, rule)):
        text.say(since)
    read = get_session().work.intake
    if (
        observed
        and not rule.broken
        and read
        and read.format == "web_page"
        and any(c.name in _NEED_MARKDOWN for c in rule.checks)
    ):
        text.say(report.tr("rule.copied_page"))


def show(report: Report, fact: Fact) -> None:
    rule = obedience(report.facts, fact)
    turns = list(rule.verdicts)
    suspects = [*rule.broken, *(turn - 1 for turn in rule.reminders), report.results.turn_count]
    wanted = report.view.answer or suspects[0]
    shown = min(turns, key=lambda turn: abs(turn - wanted), default=0)
    if rules.rules(report):
        charts.answer_strip(report, shown)
    with st.container(key="evidence"):
        cards = st.columns(3, border=True, gap="xsmall")
    for card, name in zip(cards, ("happened", "why", "to_do"), strict=True):
        with card:
            text.finding(report.tr(f"rule.{name}"))
    with cards[0]:
        _what_happened(report, rule, shown)
    with cards[1]:
        _why(report, rule)
    with cards[2]:
        _what_to_do(report)


def _bubble(who: str, runs: list[tuple[str, bool]], css: str) -> str:
    words = tag("p", (tag("mark", run) if is_marked else run for run, is_marked in runs), dir="auto")
    return tag("div", [tag("small", who), words], f"m-excerpt {css}")


def _what_happened(report: Report, rule: Obedience, shown: int) -> None:
    session, tr = get_session(), report.tr
    who = tr("point.user", turn=rule.said_at[0]) if rule.said_at else ""
    text.show(_bubble(who, [(shorten(rule.fact.text, 200), True)], "m-rule"))
    if not shown:
        return
    verdict, turns = rule.verdicts[shown], list(rule.verdicts)
    answer = next(turn.answer for chat in report.results.counted.chats for turn in chat.turns if turn.number == shown)
    state = tr({True: "rule.kept", False: "rule.broken", None: "rule.untold"}[verdict.obeyed])
    runs = rules.excerpt(answer.message.text if answer else "", verdict)
    text.show(_bubble(f"{tr('point.assistant', turn=shown)} · {state}", runs, "m-answer"))
    tested = tr("rule.tested", checks=rules.what_is_tested(rule.checks, tr)) if rule.checks else tr("rule.untested")
    text.note(tested, "" if verdict.counted is None else tr("rule.count", n=verdict.counted))
    with st.container(horizontal=True, gap="small", vertical_alignment="center"):
        is_broken = verdict.obeyed is False
        change = partial(pointing.update, editing.marked(rule.fact, shown, broken=not is_broken), answer=shown)
        widgets.button(tr("rule.dismiss" if is_broken else "rule.mark"), "mark", change)
        for name, at in (("previous", turns.index(shown) - 1), ("next", turns.index(shown) + 1)):
            go = partial(session.change, answer=turns[at % len(turns)])
            widgets.button(tr(f"rule.{name}"), f"{name}-answer", go, type="tertiary", disabled=not 0 <= at < len(turns))


def _show_window(found: Blame) -> None:
    session = get_session()
    plain = {"strategy": "truncate", "memory": False, "retrieval": False, "large_steps": False}
    session.change(window=found.dropping_window, turn=found.first.turn, request=None, **plain)
    session.screen.next_page = "counter"


def _why(report: Report, rule: Obedience) -> None:
    tr = report.tr
    if not rule.broken:
        case = "no_break" if rule.is_told else "reminded_unchecked" if rule.reminders else "not_checked"
        text.say(tr(f"rule.{case}", turn=rule.reminders[0] if rule.reminders else 0))
        if rules.what_happened(report, rule) and (simulated := real_windows.finding(report, rule.fact)):
            text.say(simulated)
        return
    found, (evidence, conclusion) = rules.blamed(report, rule), rules.why(report, rule)
    text.say(evidence)
    if later := found.after_reminder:
        for each in (found.first, later):
            bar = tag("div", "", "m-distance", style=f"width:{100 * each.back / max(found.first.back, 1):.1f}%")
            text.show(tag("div", [tag("small", tr("rule.back", turn=each.turn, back=each.back)), bar]))
    text.show(tag("p", tag("strong", conclusion), "m-text"))
    if found.dropping_window:
        widgets.button(tr("rule.show_window"), "show-window", partial(_show_window, found))


def _what_to_do(report: Report) -> None:
    session, tr = get_session(), report.tr
    ours, of_a_log = starter(report.facts), "_log" if report.scenario.observed else ""
    written = report.scenario.starter or ours
    widgets.text_box(
        tr(f"rule.starter{of_a_log}"), "starter", written, lambda typed: session.change(starter=typed), height=130
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        browser.copy_box_button("starter", tr("rule.copy"), tr("share.copied"))
        if written != ours:
            widgets.button(tr("word.reset"), "reset-starter", partial(session.change, starter=""), type="tertiary")
    text.note(tr(f"rule.save_it{of_a_log}", n=report.results.count(written)))
    if doubtful := sorted(unsettled(report.facts), key=lambda fact: fact != report.fact):
        text.note(tr("rule.left_out", facts=tr.listing(tr("word.quoted", text=shorten(f.text, 80)) for f in doubtful)))
        verdicts.asks_if_it_changed(report, doubtful[0], report.results.turn_count, "starter")
