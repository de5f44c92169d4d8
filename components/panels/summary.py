"""A product's summary, and putting a real one in its place: pasted, or written by a model."""

from functools import partial

from components.adapter.sessions import visitor_left
from components.kit import text, widgets
from components.panels import model_jobs, pieces
from components.state import visitor
from components.state.session import SessionState, get_session
from mostrador.live import asking
from mostrador.live.endpoint import Endpoint
from mostrador.scenario import Written
from mostrador.views.report import Report


def show(report: Report, product: str, index: int) -> None:
    session, tr, fold = get_session(), report.tr, report.record(product).summary
    job = model_jobs.get_jobs().summaries.get(product)
    running = bool(job and job.running)
    if not fold:
        text.note(tr("products.no_summary"))
        return
    where = f"summary-{index}"
    folds = list(asking.folds(report.replay(product), report.turn))
    label = f"{tr('layer.summary')} · {tr('word.tokens', n=fold.tokens)} · {tr('products.folds', n=fold.folds)}"
    text.show(pieces.card("history", label, pieces.highlighted(report, fold.text)))
    if written := fold.written:
        text.note(
            tr("live.by_model" if written.model else "live.by_user", model=written.model),
            "" if fold.text.endswith(written.text.strip()) else tr("live.trimmed", n=fold.budget),
        )
        widgets.button(tr("live.built_in"), f"built-in-{index}", lambda: session.change(summaries=()))
    with widgets.expander(tr("live.other_summary")):
        widgets.text_box(tr("live.paste"), f"pasted-summary-{index}", "", partial(_use_pasted, session, fold.digest))
        widgets.button(tr("live.use_pasted"), f"use-summary-{index}")  # Leaving the box is what sends its text.
        if endpoint := Endpoint.configured():
            text.note(tr("live.where", model=endpoint.model, host=endpoint.host))
            widgets.button(
                tr("live.summarize"),
                f"summarize-{index}",
                partial(_summarize, session, endpoint, product),
                area=where,
                disabled=running or all(each.written for each in folds),
            )
    name = report.name(product)
    if job and running:
        widgets.button(tr("live.cancel"), f"cancel-summary-{index}", job.cancel)
        model_jobs.follow(job, "history", tr("live.summarizing"))
    elif job and job.error and not all(each.written for each in folds):
        model_jobs.problem(name, job.error)
    for each in folds:
        if each.written and model_jobs.warn_if_cut(name, each.written, sum(piece.tokens for piece in each.read)):
            break
    if job and job.completion.sent:
        model_jobs.request_panel(tr("live.last_sent"), f"sent-summary-{index}", lambda: job.completion.sent)
    text.notices(where)


def _use_pasted(session: SessionState, digest: str, typed: str) -> None:
    if pasted := typed.strip():
        session.change(asking.with_written(session.scenario, "summaries", Written(digest=digest, text=pasted)))


def _summarize(session: SessionState, endpoint: Endpoint, product: str) -> None:
    jobs = model_jobs.get_jobs().summaries
    if product not in jobs or not jobs[product].running:
        spend, turn = visitor.model_call_spender(), session.report.turn
        jobs[product] = asking.summarize(endpoint, session.scenario, product, turn, spend, visitor_left())
