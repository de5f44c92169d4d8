"""A visitor's calls to the model: showing them while they run, and keeping what they wrote."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field

import streamlit as st

from components.kit import text, widgets
from components.panels import pieces
from components.state.session import get_session
from mostrador.base.errors import InputError
from mostrador.counting.layers import Layer
from mostrador.live import asking
from mostrador.live.background import Job
from mostrador.scenario import Written
from mostrador.scenario.values import whole_characters

_REDRAW_SECONDS = 0.4
_MOST_SHOWN_CHARS = 60_000


@dataclass
class Jobs:
    answers: dict[str, Job] = field(default_factory=dict)  # By the request's digest.
    summaries: dict[str, Job] = field(default_factory=dict)  # By product.


def get_jobs() -> Jobs:
    jobs: Jobs = st.session_state.setdefault("model_jobs", Jobs())
    return jobs


def keep_finished() -> None:
    """Move what the model has finished into the scenario. While it writes, draw the page again as soon as it has more.

    This is done on every page, so the tab stores an answer wherever the user has gone meanwhile. What was written for
    a request that has since been edited away waits in its job, in case of an Undo.
    """
    session, jobs = get_session(), get_jobs()
    by_field = [(name, job) for name in ("answers", "summaries") for job in getattr(jobs, name).values()]
    # Looked at first, so that a job which ends just now is either kept or still watched.
    running = [job for _, job in by_field if job.running]
    for name, job in by_field:
        while job.written and asking.is_requested(session.report.results, job.written[0]):
            try:
                session.change(asking.with_written(session.scenario, name, job.written.pop(0)))
            except InputError as error:
                job.cancel()
                job.error = error
    waiting = {job: len(job.written) for job in running}

    @st.fragment(run_every=_REDRAW_SECONDS)
    def watch() -> None:
        if any(not job.running or len(job.written) > count for job, count in waiting.items()):
            st.rerun()

    if waiting:
        watch()


def follow(job: Job, layer: Layer, label: str) -> None:
    """Show the text as it grows. Only this card is drawn again meanwhile, so the rest of the page stays usable."""

    @st.fragment(run_every=_REDRAW_SECONDS)
    def growing_card() -> None:
        text.show(pieces.card(layer, label, whole_characters(job.completion.text) + " ▌"))

    with st.container():
        growing_card()


def problem(product: str, error: InputError) -> None:
    text.problem(InputError("live.about", product=product, problem=error.explain(get_session().tr)))


def warn_if_cut(product: str, written: Written, ours: int) -> bool:
    if cut := asking.prompt_was_cut(written.prompt_tokens, ours):
        problem(product, InputError("live.prompt_cut", theirs=written.prompt_tokens, ours=ours))
    return cut


def request_panel(label: str, name: str, body: Callable[[], object], note: str = "") -> None:
    panel = widgets.expander(label, name)
    if panel.open:
        with panel:
            whole = json.dumps(body(), ensure_ascii=False, indent=2)
            text.note(note)
            text.code(whole[:_MOST_SHOWN_CHARS], "json", height=380)
            if len(whole) > _MOST_SHOWN_CHARS:
                label = get_session().tr("live.download")
                widgets.download(label, f"download-{name}", lambda: whole, "request.json")
