"""The Why page's panels: picking a fact, each product's three answers, the details and the fixes."""

from functools import partial
from html import escape

import streamlit as st

from components import charts, pieces, text, widgets
from components.desk import Desk, get_desk
from components.text import tag
from mostrador import editing
from mostrador.facts import picking
from mostrador.facts.diagnosis import Diagnosis
from mostrador.facts.fixes import Fix, find_fixes, turns_left
from mostrador.facts.trail import Standing
from mostrador.findings import why
from mostrador.language.words import shorten
from mostrador.scenario import Fact
from mostrador.scene import Scene

_QUESTIONS = ("stored", "selected", "fit")


def _follow(desk: Desk, sentence: str) -> None:
    following = desk.comparison.facts
    if sentence not in (known := [fact.text for fact in following]):
        desk.change(editing.follow(desk.scenario, following, Fact(text=sentence)))
    desk.look(fact=[*known, sentence].index(sentence))
    st.session_state.pop("typed_fact", None)


def _pick(desk: Desk, offered: list[str], typed: str | None) -> None:
    if not typed:
        return
    found = [typed] if typed in offered else picking.matches(desk.scenario, typed)
    if len(found) == 1:
        _follow(desk, found[0])
    else:
        st.session_state["typed_fact"] = typed, bool(found), found or picking.nearest(desk.scenario, typed)


def fact_picker(scene: Scene) -> bool:
    """Returns whether the choice is settled. While it is not, no verdict would be about what was typed."""
    desk, words = get_desk(), scene.words
    following = [fact.text for fact in scene.comparison.facts]
    likely = desk.remember("suggestions", scene.comparison.pantry, lambda: picking.suggestions(desk.scenario))
    offered = list(dict.fromkeys([*following, *likely]))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        widgets.bound(
            st.selectbox,
            words("why.fact"),
            "fact",
            scene.fact.text if scene.fact else None,
            partial(_pick, desk, offered),
            options=offered,
            accept_new_options=True,
            placeholder=words("why.placeholder"),
            filter_mode="contains",
        )
        if len(following) > 1:
            rest = [fact for fact in scene.comparison.facts if fact != scene.fact]
            widgets.button(words("why.unfollow"), "unfollow", lambda: desk.edit(facts=rest))
    if "typed_fact" in st.session_state:
        typed, said, candidates = st.session_state["typed_fact"]
        message = words("why.several" if said else "why.never_said", text=shorten(typed, 80))
        st.info(text.literal(f"{message} {words('why.nearest') if candidates and not said else ''}"))
        for place, candidate in enumerate(candidates):
            widgets.button(
                text.literal(shorten(candidate, 140)), f"candidate-{place}", partial(_follow, desk, candidate)
            )
        widgets.button(words("why.back"), "back", lambda: st.session_state.pop("typed_fact"), type="tertiary")
    return "typed_fact" not in st.session_state


def answers(scene: Scene, diagnoses: dict[str, Diagnosis]) -> None:
    words = scene.words
    labels = [words(f"why.{question}") for question in _QUESTIONS]
    header = tag(
        "tr",
        (tag("th", escape(label), scope="col") for label in (words("word.product"), *labels, words("why.verdict"))),
    )
    rows = []
    for product, found in diagnoses.items():
        standing: Standing = "stale" if found.stale else found.state
        cells = [
            tag(
                "td",
                tag("strong", words("word.yes")) if getattr(found, question) else words("word.no"),
                data_label=label,
            )
            for question, label in zip(_QUESTIONS, labels, strict=True)
        ]
        state = (
            ""
            if found.cause == "not_yet"
            else charts.mark(standing) + tag("strong", escape(words(f"standing.{standing}")) + ". ")
        )
        story = tag("td", [state, escape(why.explanation(found, scene.settings.window, words))])
        rows.append(tag("tr", [tag("th", escape(scene.name(product)), scope="row"), *cells, story]))
    st.html(tag("table", [tag("thead", header), tag("tbody", rows)], "m-answers"))


def fixes_for(scene: Scene, fact: Fact, found: Diagnosis) -> list[Fix]:
    key = (scene.comparison, scene.product, fact, scene.turn)
    return get_desk().remember(
        "fixes", key, lambda: find_fixes(scene.comparison, scene.product, fact, scene.turn, found)
    )


def _apply(fix: Fix) -> None:
    get_desk().change(fix.scenario, undo="fix")
    st.session_state["applied"] = fix


def fix_row(scene: Scene, fix: Fix, key: str, *, best: bool = False) -> None:
    words = scene.words
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        widgets.button(
            words("word.apply"),
            key,
            partial(_apply, fix),
            type="primary" if best else "secondary",
        )
        lead = tag("strong", escape(words("why.best_fix")) + ": ") if best else ""
        st.html(tag("p", [lead, escape(f"{why.fix_text(fix, words)} ({why.fix_cost(fix, words)}).")], "m-text"))


def best_fix(scene: Scene, fact: Fact, found: Diagnosis) -> None:
    desk, words = get_desk(), scene.words
    if desk.undo and desk.undo[0] == "fix":
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            widgets.button(words("word.undo"), "undo-fix", desk.take_back, icon=":material/undo:")
            applied = why.fix_text(st.session_state["applied"], words)
            text.say(words("why.applied", fix=applied[0].lower() + applied[1:]))
    elif found.cause == "not_yet":
        text.say(words("cause.not_yet"))
    elif found.replaced_by and not found.stale:  # Bringing back an outdated fact would fix nothing.
        widgets.button(words("why.follow_later"), "follow-later", partial(_follow, desk, found.replaced_by))
    elif found.state not in ("gone", "summarized") and not found.stale:
        text.say(words("why.no_fix_needed"))
    elif fixes := fixes_for(scene, fact, found):
        fix_row(scene, fixes[0], "apply-best", best=True)
    else:
        text.say(words("why.no_fix"))


def details(scene: Scene, fact: Fact, found: Diagnosis) -> None:
    words, replay = scene.words, scene.comparison.replay(scene.product)
    if found.remains:
        left = " ".join(found.remains)
        marked = "".join(
            tag("del", escape(part)) if lost else escape(part) for part, lost in why.lost_words(fact.text, left)
        )
        original, remains = st.columns(2)
        original.html(pieces.card("history", words("why.original"), marked))
        remains.html(pieces.card("history", words("why.remains"), escape(left)))
    elif rank := found.rank:
        text.say(words("why.beaten_by" if rank.winners else "why.too_big", place=rank.place, of=rank.of))
        layer = pieces.LAYER_OF[rank.among]
        cards = [
            pieces.card(layer, str(place), escape(shorten(winner, 300)))
            for place, winner in enumerate(rank.winners[:20], 1)
        ]
        st.html(pieces.scroller(words("why.tab_details"), cards))
    elif found.cause in ("in_chat", "in_summary") and replay.strategy.rule != "passed_over":
        left_for = turns_left(replay, scene.comparison.trail(fact.text), scene.record(scene.product))
        text.say(
            words(
                "why.lasts" if left_for is None else "why.turns_left" if left_for else "why.last_turn",
                n=left_for or 0,
            )
        )
    else:
        depends = found.fit and found.cause != "pinned"
        text.say(f"{why.explanation(found, scene.settings.window, words)} {words('why.depends') if depends else ''}")
