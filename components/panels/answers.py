"""A real model's answer to each product's request. The model is called only from a click."""

from functools import partial

import streamlit as st

from components.adapter.sessions import visitor_left
from components.kit import text, widgets
from components.panels import model_jobs, pieces
from components.state import visitor
from components.state.session import SessionState, get_session
from mostrador.engine.record import Replay
from mostrador.live import asking
from mostrador.live.endpoint import Endpoint
from mostrador.views.report import Report


def _endpoint(report: Report) -> Endpoint | None:
    endpoint = Endpoint.configured()
    if endpoint:
        text.note(report.tr("live.where", model=endpoint.model, host=endpoint.host))
    else:
        text.how_to(report.tr("live.none"))
    return endpoint


def show(report: Report) -> None:
    running = {digest: job for digest, job in model_jobs.get_jobs().answers.items() if job.running}
    tr, endpoint = report.tr, _endpoint(report)
    if endpoint:
        with st.container(horizontal=True):
            label = tr("live.ask" if _unanswered(report, endpoint) else "live.ask_again")
            start = partial(_start, get_session(), endpoint)
            widgets.button(label, "ask", start, area="live", type="primary", disabled=bool(running))
            if running:
                widgets.button(tr("live.cancel"), "cancel-answers", _cancel)
    text.notices("live")
    digests = [asking.request_digest(report.replay(product), report.turn) for product in report.columns]
    for index, column in enumerate(st.columns(len(report.columns))):
        with column:
            product, digest = report.columns[index], digests[index]
            if digest in running:
                model_jobs.follow(running[digest], "reply", report.name(product))
            else:
                _answer(report, product, digest)
            if (first := digests.index(digest)) < index:
                text.note(tr("live.same_request", product=report.name(report.columns[first])))
            elif endpoint and report.record(product).sent:
                _request(report, endpoint, index, digest)
    for digest in running.keys() - digests:
        model_jobs.follow(running[digest], "reply", tr("live.other_request"))
    pieces.from_earlier_versions(report, "reply", report.scenario.answers)


def _answer(report: Report, product: str, digest: str) -> None:
    tr, name, replay = report.tr, report.name(product), report.replay(product)
    job = model_jobs.get_jobs().answers.get(digest)
    if answer := asking.saved_answer(report.scenario, replay, report.turn):
        ours = asking.sent_tokens(replay, report.turn)
        key = "live.our_count" if answer.prompt_tokens is None else "live.counts"
        counts = tr(key, model=answer.model, theirs=answer.prompt_tokens or 0, ours=ours)
        text.show(pieces.card("reply", name, answer.text))
        text.note(counts + f" · {tr('live.cut_short')}" * answer.cut_short)
        model_jobs.warn_if_cut(name, answer, ours)
    if job and job.error:
        model_jobs.problem(name, job.error)


def _request(report: Report, endpoint: Endpoint, index: int, digest: str) -> None:
    """A saved answer does not hold its request's parameters, so only this visit's can be shown as sent."""
    product, job = report.columns[index], model_jobs.get_jobs().answers.get(digest)
    replay = report.replay(product)

    def body() -> object:
        sent = job.completion.sent if job else None
        return sent or endpoint.body(asking.sent_request(replay, report.turn), asking.answer_room(replay))

    label = report.tr("live.sent" if job else "live.to_send", product=report.name(product))
    model_jobs.request_panel(label, f"sent-answer-{index}", body, report.tr("live.one_system"))


def _requests(report: Report) -> dict[str, Replay]:
    """By digest, so that products with the same request share one call."""
    return {asking.request_digest(replay, report.turn): replay for replay in map(report.replay, report.columns)}


def _unanswered(report: Report, endpoint: Endpoint) -> dict[str, Replay]:
    answered = {answer.digest for answer in report.scenario.answers if answer.model == endpoint.model}
    return {digest: replay for digest, replay in _requests(report).items() if digest not in answered}


def _start(session: SessionState, endpoint: Endpoint) -> None:
    report, jobs = session.report, model_jobs.get_jobs().answers
    if any(job.running for job in jobs.values()):
        return
    requests = _unanswered(report, endpoint) or _requests(report)
    visitor.model_call_spender()(sum(replay.at(report.turn).sent for replay in requests.values()))
    for digest, replay in requests.items():
        jobs[digest] = asking.ask(endpoint, replay, report.turn, visitor_left())


def _cancel() -> None:
    for job in model_jobs.get_jobs().answers.values():
        job.cancel()
