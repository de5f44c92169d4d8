"""A real model's answers and summaries. The model is called only from a click."""

import time
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from html import escape

import streamlit as st

from components.kit import text, widgets
from components.panels import pieces
from components.state import visitor
from components.state.session import SessionState, get_session
from mostrador.base import config
from mostrador.base.allowance import Allowance
from mostrador.base.errors import InputError
from mostrador.live import asking
from mostrador.live.endpoint import Endpoint
from mostrador.scenario import Written
from mostrador.views.report import Report

_CALLS = Allowance()


def _spend(calls: int) -> None:
    visitor.spend(
        _CALLS,
        calls,
        each=config.number("CALLS_PER_VISITOR", 30),
        in_all=config.number("CALLS_PER_SERVER", 300),
    )


def _endpoint(report: Report) -> Endpoint | None:
    endpoint = Endpoint.configured()
    if endpoint:
        text.note(report.tr("live.where", model=endpoint.model, host=endpoint.host))
    else:
        st.markdown(report.tr("live.none"))
    return endpoint


def answers(report: Report) -> None:
    session, tr = get_session(), report.tr
    endpoint = _endpoint(report)
    if endpoint:
        widgets.button(
            tr("live.ask"),
            "ask",
            partial(_start, session, endpoint, report),
            place="live",
            type="primary",
            disabled="asking" in st.session_state,
        )
    text.notices("live")
    columns = st.columns(len(report.columns))
    if "asking" in st.session_state:
        _stream(session, report, [column.empty() for column in columns])
    for place, (column, product) in enumerate(zip(columns, report.columns, strict=True)):
        with column:
            if answer := asking.saved_answer(report.comparison, product, report.turn):
                key = "live.our_count" if answer.prompt_tokens is None else "live.counts"
                counts = tr(
                    key,
                    model=answer.model,
                    theirs=answer.prompt_tokens or 0,
                    ours=report.record(product).prompt_tokens,
                )
                st.html(pieces.card("reply", report.name(product), escape(answer.text)))
                text.note(counts + f" · {tr('live.cut_short')}" * answer.cut_short)
            text.notices(f"live-{place}")


def _start(session: SessionState, endpoint: Endpoint, report: Report) -> None:
    """The calls run beside the script, so that touching a widget meanwhile does not lose them."""
    replays = [report.comparison.replay(product) for product in report.columns]
    _spend(sum(replay.at(report.turn).sent for replay in replays))
    so_far = [""] * len(replays)
    pool = ThreadPoolExecutor(len(replays))
    calls = [
        pool.submit(asking.ask, endpoint, replay, report.turn, partial(so_far.__setitem__, place))
        for place, replay in enumerate(replays)
    ]
    pool.shutdown(wait=False)
    st.session_state["asking"] = calls, so_far


def _stream(session: SessionState, report: Report, slots: list[st.delta_generator.DeltaGenerator]) -> None:
    calls: list[Future[Written]]
    calls, so_far = st.session_state["asking"]
    while not all(call.done() for call in calls):
        for slot, product, partial_answer in zip(slots, report.columns, so_far, strict=True):
            slot.html(pieces.card("reply", report.name(product), escape(partial_answer) + " ▌"))
        time.sleep(0.1)
    del st.session_state["asking"]
    scenario, problems = session.scenario, {}
    for place, call in enumerate(calls):
        try:
            scenario = asking.with_written(scenario, "answers", call.result())
        except InputError as error:
            problems[f"live-{place}"] = [error]
    session.change(scenario)
    session.notices = problems
    st.rerun()


def summary(report: Report, product: str, place: int) -> None:
    session, tr, packed = get_session(), report.tr, report.record(product).packed
    if not packed.summary:
        text.note(tr("products.no_summary"))
        return
    fold, where = packed.summary, f"summary-{place}"
    label = f"{tr('layer.summary')} · {tr('word.tokens', n=fold.tokens)} · {tr('products.folds', n=fold.folds)}"
    st.html(pieces.card("history", label, pieces.highlighted(report, fold.text)))
    if written := fold.written:
        text.note(
            tr("live.by_model" if written.model else "live.by_user", model=written.model),
            "" if fold.text.endswith(written.text.strip()) else tr("live.trimmed", n=fold.budget),
        )
        widgets.button(tr("live.built_in"), f"built-in-{place}", lambda: session.edit(summaries=()))
    with st.expander(tr("live.other_summary"), type="compact"):
        pasted = widgets.key_for(f"pasted-summary-{place}")
        st.text_area(tr("live.paste"), key=pasted)
        widgets.button(
            tr("live.use_pasted"),
            f"use-summary-{place}",
            partial(_use_pasted, session, fold.digest, pasted),
            place=where,
        )
        if endpoint := Endpoint.configured():
            text.note(tr("live.where", model=endpoint.model, host=endpoint.host))
            widgets.button(
                tr("live.summarize"),
                f"summarize-{place}",
                partial(_summarize, session, endpoint, product),
                place=where,
            )
    text.notices(where)


def _use_pasted(session: SessionState, digest: str, key: str) -> None:
    if pasted := st.session_state[key].strip():
        session.change(asking.with_written(session.scenario, "summaries", Written(digest=digest, text=pasted)))


def _summarize(session: SessionState, endpoint: Endpoint, product: str) -> None:
    """Each summary changes what the next fold reads, so they are written, and kept, one at a time."""
    with st.spinner(session.tr("live.summarizing")):
        while fold := next(
            (f for f in asking.folds(session.comparison.replay(product), session.report.turn) if not f.written), None
        ):
            _spend(1)
            session.change(asking.with_written(session.scenario, "summaries", asking.write_summary(endpoint, fold)))
