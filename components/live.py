"""A real model's answers and summaries. The model is called only from a click."""

import time
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from html import escape

import streamlit as st

from components import pieces, text, visitor, widgets
from components.desk import Desk, get_desk
from mostrador import config
from mostrador.allowance import Allowance
from mostrador.errors import InputError
from mostrador.live import asking
from mostrador.live.endpoint import Endpoint
from mostrador.scenario import Written
from mostrador.scene import Scene

_CALLS = Allowance()


def _spend(calls: int) -> None:
    visitor.spend(
        _CALLS,
        calls,
        each=config.number("CALLS_PER_VISITOR", 30),
        in_all=config.number("CALLS_PER_SERVER", 300),
    )


def _endpoint(scene: Scene) -> Endpoint | None:
    endpoint = Endpoint.configured()
    if endpoint:
        text.note(scene.words("live.where", model=endpoint.model, host=endpoint.host))
    else:
        st.markdown(scene.words("live.none"))
    return endpoint


def answers(scene: Scene) -> None:
    desk, words = get_desk(), scene.words
    endpoint = _endpoint(scene)
    if endpoint:
        widgets.button(
            words("live.ask"),
            "ask",
            partial(_start, desk, endpoint, scene),
            place="live",
            type="primary",
            disabled="asking" in st.session_state,
        )
    text.notices("live")
    columns = st.columns(len(scene.columns))
    if "asking" in st.session_state:
        _stream(desk, scene, [column.empty() for column in columns])
    for place, (column, product) in enumerate(zip(columns, scene.columns, strict=True)):
        with column:
            if answer := asking.saved_answer(scene.comparison, product, scene.turn):
                key = "live.our_count" if answer.prompt_tokens is None else "live.counts"
                counts = words(
                    key,
                    model=answer.model,
                    theirs=answer.prompt_tokens or 0,
                    ours=scene.record(product).prompt_tokens,
                )
                st.html(pieces.card("reply", scene.name(product), escape(answer.text)))
                text.note(counts + f" · {words('live.cut_short')}" * answer.cut_short)
            text.notices(f"live-{place}")


def _start(desk: Desk, endpoint: Endpoint, scene: Scene) -> None:
    """The calls run beside the script, so that touching a widget meanwhile does not lose them."""
    replays = [scene.comparison.replay(product) for product in scene.columns]
    _spend(sum(replay.at(scene.turn).sent for replay in replays))
    so_far = [""] * len(replays)
    pool = ThreadPoolExecutor(len(replays))
    calls = [
        pool.submit(asking.ask, endpoint, replay, scene.turn, partial(so_far.__setitem__, place))
        for place, replay in enumerate(replays)
    ]
    pool.shutdown(wait=False)
    st.session_state["asking"] = calls, so_far


def _stream(desk: Desk, scene: Scene, slots: list[st.delta_generator.DeltaGenerator]) -> None:
    calls: list[Future[Written]]
    calls, so_far = st.session_state["asking"]
    while not all(call.done() for call in calls):
        for slot, product, partial_answer in zip(slots, scene.columns, so_far, strict=True):
            slot.html(pieces.card("reply", scene.name(product), escape(partial_answer) + " ▌"))
        time.sleep(0.1)
    del st.session_state["asking"]
    scenario, problems = desk.scenario, {}
    for place, call in enumerate(calls):
        try:
            scenario = asking.with_written(scenario, "answers", call.result())
        except InputError as error:
            problems[f"live-{place}"] = [error]
    desk.change(scenario)
    desk.notices = problems
    st.rerun()


def summary(scene: Scene, product: str, place: int) -> None:
    desk, words, packed = get_desk(), scene.words, scene.record(product).packed
    if not packed.summary:
        text.note(words("products.no_summary"))
        return
    fold, where = packed.summary, f"summary-{place}"
    label = (
        f"{words('layer.summary')} · {words('word.tokens', n=fold.tokens)} · {words('products.folds', n=fold.folds)}"
    )
    st.html(pieces.card("history", label, pieces.highlighted(scene, fold.text)))
    if written := fold.written:
        text.note(
            words("live.by_model" if written.model else "live.by_user", model=written.model),
            "" if fold.text.endswith(written.text.strip()) else words("live.trimmed", n=fold.budget),
        )
        widgets.button(words("live.built_in"), f"built-in-{place}", lambda: desk.edit(summaries=()))
    with st.expander(words("live.other_summary"), type="compact"):
        pasted = widgets.key_for(f"pasted-summary-{place}")
        st.text_area(words("live.paste"), key=pasted)
        widgets.button(
            words("live.use_pasted"),
            f"use-summary-{place}",
            partial(_use_pasted, desk, fold.digest, pasted),
            place=where,
        )
        if endpoint := Endpoint.configured():
            text.note(words("live.where", model=endpoint.model, host=endpoint.host))
            widgets.button(
                words("live.summarize"),
                f"summarize-{place}",
                partial(_summarize, desk, endpoint, product),
                place=where,
            )
    text.notices(where)


def _use_pasted(desk: Desk, digest: str, key: str) -> None:
    if pasted := st.session_state[key].strip():
        desk.change(asking.with_written(desk.scenario, "summaries", Written(digest=digest, text=pasted)))


def _summarize(desk: Desk, endpoint: Endpoint, product: str) -> None:
    """Each summary changes what the next fold reads, so they are written, and kept, one at a time."""
    with st.spinner(desk.words("live.summarizing")):
        while fold := next(
            (f for f in asking.folds(desk.comparison.replay(product), desk.scene.turn) if not f.written), None
        ):
            _spend(1)
            desk.change(asking.with_written(desk.scenario, "summaries", asking.write_summary(endpoint, fold)))
