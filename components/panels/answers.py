"""A real model's answer to each product's request. The model is called only from a click."""

import time
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from html import escape

import streamlit as st

from components.kit import text, widgets
from components.panels import pieces
from components.state import visitor
from components.state.session import SessionState, get_session
from mostrador.base.errors import InputError
from mostrador.live import asking
from mostrador.live.endpoint import Endpoint
from mostrador.scenario import Written
from mostrador.views.report import Report


def _endpoint(report: Report) -> Endpoint | None:
    endpoint = Endpoint.configured()
    if endpoint:
        text.note(report.tr("live.where", model=endpoint.model, host=endpoint.host))
    else:
        st.markdown(report.tr("live.none"))
    return endpoint


def show(report: Report) -> None:
    session, tr = get_session(), report.tr
    endpoint = _endpoint(report)
    if endpoint:
        widgets.button(
            tr("live.ask"),
            "ask",
            partial(_start, session, endpoint, report),
            area="live",
            type="primary",
            disabled="asking" in st.session_state,
        )
    text.notices("live")
    columns = st.columns(len(report.columns))
    if "asking" in st.session_state:
        _stream(session, report, [column.empty() for column in columns])
    for index, (column, product) in enumerate(zip(columns, report.columns, strict=True)):
        with column:
            if answer := asking.saved_answer(report.scenario, report.replay(product), report.turn):
                key = "live.our_count" if answer.prompt_tokens is None else "live.counts"
                counts = tr(
                    key,
                    model=answer.model,
                    theirs=answer.prompt_tokens or 0,
                    ours=report.record(product).prompt_tokens,
                )
                st.html(pieces.card("reply", report.name(product), escape(answer.text)))
                text.note(counts + f" · {tr('live.cut_short')}" * answer.cut_short)
            text.notices(f"live-{index}")
    pieces.from_earlier_versions(report, "reply", report.scenario.answers)


def _start(session: SessionState, endpoint: Endpoint, report: Report) -> None:
    """The calls run beside the script, so that touching a widget meanwhile does not lose them."""
    replays = [report.replay(product) for product in report.columns]
    visitor.spend_model_calls(sum(replay.at(report.turn).sent for replay in replays))
    so_far = [""] * len(replays)
    pool = ThreadPoolExecutor(len(replays))
    calls = [
        pool.submit(asking.ask, endpoint, replay, report.turn, partial(so_far.__setitem__, index))
        for index, replay in enumerate(replays)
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
    for index, call in enumerate(calls):
        try:
            scenario = asking.with_written(scenario, "answers", call.result())
        except InputError as error:
            problems[f"live-{index}"] = [error]
    session.change(scenario)
    session.notices = problems
    st.rerun()
