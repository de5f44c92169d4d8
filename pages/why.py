"""Why did it forget? What happened, why, and what to do. Then: was it stored, was it selected, did it fit?"""

import streamlit as st

from components.kit import charts, picture, text, widgets
from components.panels import evidence, observed, pointing, real_windows, store, verdicts
from components.state.session import get_session
from mostrador.analysis.evidence import NOLIMA
from mostrador.analysis.facts.diagnosis import Diagnosis
from mostrador.engine.products import OWN
from mostrador.scenario import Fact
from mostrador.views.charts.dilution import curves_chart, dilution_chart
from mostrador.views.findings import notes
from mostrador.views.report import Report


def all_fixes(report: Report, fact: Fact, found: Diagnosis) -> None:
    if not found.replaced_by and verdicts.asks_if_it_changed(report, fact, report.turn, "all"):
        return
    fixes = verdicts.fixes_for(report, fact)
    for index, fix in enumerate(fixes):
        verdicts.fix_row(report, fix, f"apply-{index}")
    text.note(report.tr("fix.proved" if fixes else "real.on_counter" if found.state == "verbatim" else "why.no_fix"))


def dilution(report: Report, fact: Fact) -> None:
    tr = report.tr
    measured, published = st.columns(2, gap="large")
    with measured:
        chart = dilution_chart(report)
        if chart.layout["annotations"]:
            charts.show("dilution", chart)
        else:  # With no fact to point at, the bar would be blank.
            text.finding(chart.title)
        if report.facts.tracked(fact.text).documents:
            labels = {False: tr("dilution.passage"), True: tr("dilution.whole")}
            widgets.viewing(widgets.choice, "whole", tr("dilution.send"), labels=labels, look="radio", horizontal=True)
        elif report.scenario.documents:
            text.note(tr("dilution.pick"))
    with published:
        chart = curves_chart(report)
        charts.show("curves", chart)
        text.note(chart.note)
        models = "; ".join(f"{model}, {claimed} → {effective}" for model, (claimed, effective) in NOLIMA.items())
        text.note(tr("dilution.nolima", models=models))


def draw(report: Report) -> None:
    tr, fact = report.tr, report.fact
    pointing.reader(report)
    if not fact:
        text.title(report.story(OWN).headline(report.step))
        pointing.invitation(report)
        return
    evidence.title(report, fact)
    verdicts.fact_picker(report, fact)
    if not report.is_our_story:
        evidence.show(report, fact)
    if report.timeline.is_log:
        observed.compaction(report)
    found = report.diagnosis(report.product, fact)
    verdicts.answers(report, fact)
    product, fix = st.columns([4, 5], vertical_alignment="center")
    with product:
        widgets.product_picker(tr("why.for_product"))
    with fix:
        verdicts.best_fix(report, fact, found)
    picture.show(report, key="slider")
    real_windows.ladder(report, fact)
    for tab in widgets.tabs("why", [f"why.tab_{name}" for name in ("map", "details", "fixes", "memory", "dilution")]):
        match tab.removeprefix("why.tab_"):
            case "map":
                charts.survival_map(report)
                text.note(tr("survival.click"))
            case "details":
                verdicts.details(report, fact, found)
            case "fixes":
                all_fixes(report, fact, found)
            case "memory":
                store.editor(report)
            case "dilution":
                dilution(report, fact)
    text.note(*notes.on_the_counter(report, report.product), notes.STAND_INS)


draw(get_session().replayed())
