"""Why did it forget? Was it stored, was it selected, did it fit, and what would fix it?"""

import streamlit as st

from components import charts, store, text, turns, verdicts, widgets
from mostrador import evidence
from mostrador.charts.dilution import curves_chart, dilution_chart
from mostrador.charts.survival import survival_chart
from mostrador.facts.diagnosis import Diagnosis
from mostrador.findings import counter
from mostrador.scenario import Fact
from mostrador.scene import Scene


def go_to_clicked_turn() -> None:
    if points := st.session_state["survival"]["selection"]["points"]:
        turns.move(round(points[0]["x"]))


def all_fixes(scene: Scene, fact: Fact, found: Diagnosis) -> None:
    fixes = verdicts.fixes_for(scene, fact, found)
    for place, fix in enumerate(fixes):
        verdicts.fix_row(scene, fix, f"apply-{place}")
    text.note(
        scene.words("fix.proved" if fixes else "why.no_fix_needed" if found.state == "verbatim" else "why.no_fix")
    )


def dilution(scene: Scene, fact: Fact) -> None:
    words = scene.words
    measured, published = st.columns(2, gap="large")
    with measured:
        charts.show("dilution", dilution_chart(scene))
        if scene.comparison.trail(fact.text).documents:
            labels = {False: words("dilution.passage"), True: words("dilution.whole")}
            widgets.viewing(
                st.radio,
                "whole",
                words("dilution.send"),
                options=list(labels),
                format_func=labels.get,
                horizontal=True,
            )
        elif scene.comparison.scenario.documents:
            text.note(words("dilution.pick"))
    with published:
        chart = curves_chart(scene)
        charts.show("curves", chart)
        text.note(chart.note)
        models = "; ".join(
            f"{model}, {claimed} → {effective}" for model, (claimed, effective) in evidence.NOLIMA.items()
        )
        text.note(words("dilution.nolima", models=models))


def draw(scene: Scene) -> None:
    words, fact = scene.words, scene.fact
    if not verdicts.fact_picker(scene):
        return
    if not fact:
        text.say(words("why.none"))
        return
    diagnoses = {product: scene.diagnosis(product, fact) for product in scene.products}
    found = diagnoses[scene.product]
    verdicts.answers(scene, diagnoses)
    product, fix = st.columns([4, 5], vertical_alignment="center")
    with product:
        widgets.product_picker(words("why.for_product"), label_visibility="collapsed")
    with fix:
        verdicts.best_fix(scene, fact, found)
    turns.slider()
    for tab in widgets.tabs("why", [f"why.tab_{name}" for name in ("map", "details", "fixes", "memory", "dilution")]):
        match tab.removeprefix("why.tab_"):
            case "map":
                charts.show("survival", survival_chart(scene), on_select=go_to_clicked_turn, selection_mode="points")
                text.note(words("survival.click"))
            case "details":
                verdicts.details(scene, fact, found)
            case "fixes":
                all_fixes(scene, fact, found)
            case "memory":
                store.editor(scene)
            case "dilution":
                dilution(scene, fact)
    text.note(*counter.caveats(scene, scene.product), words("note.stand_ins"))


turns.follow(draw)
