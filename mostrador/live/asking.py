"""Asking the model for a product's answer or its summaries, and keeping what it wrote with the scenario."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from threading import Event
from typing import Any

from mostrador.analysis.results import Results
from mostrador.base.errors import InputError
from mostrador.base.translation import Translator
from mostrador.engine.products import OWN
from mostrador.engine.record import Replay
from mostrador.live.background import Job
from mostrador.live.completion import Completion
from mostrador.live.endpoint import Endpoint
from mostrador.recall.summarizer import Summary
from mostrador.scenario import Message, Scenario, Written
from mostrador.scenario.request_body import digest, request_body
from mostrador.scenario.values import whole_characters

# Raise this when the summarizer or the memory writer changes what requests hold.
SIMULATION = 3

_LEAST_SHARE_COUNTED = 0.75
_SMALLEST_CUT_TOKENS = 100


def request_digest(replay: Replay, turn: int) -> str:
    """Of the request before its system messages are joined, which is what released links and files hold."""
    return digest(replay.request(turn), replay.settings.reply)


def saved_answer(scenario: Scenario, replay: Replay, turn: int) -> Written | None:
    if not scenario.answers:
        return None
    key = request_digest(replay, turn)
    return next((answer for answer in scenario.answers if answer.digest == key), None)


def with_one_system_message(messages: Iterable[Message]) -> list[Message]:
    """The system messages joined into a first one, since common servers refuse or drop any other."""
    system: list[str] = []
    others: list[Message] = []
    for message in messages:
        if message.role in ("system", "developer"):
            system.append(message.text)
        else:
            others.append(message)
    return [Message(role="system", text="\n\n".join(system)), *others] if system else others


def _sent_messages(replay: Replay, turn: int) -> list[Message]:
    return with_one_system_message(piece.message for piece in replay.at(turn).request.pieces())


def sent_request(replay: Replay, turn: int) -> dict[str, Any]:
    return request_body(_sent_messages(replay, turn), replay.at(turn).request.toolbox)


def sent_tokens(replay: Replay, turn: int) -> int:
    """Our count of the request as it is sent."""
    request = replay.at(turn).request
    return request.framing.request(_sent_messages(replay, turn), request.toolbox)


def answer_room(replay: Replay) -> int:
    return replay.settings.reply + replay.settings.reasoning


def prompt_was_cut(theirs: int | None, ours: int) -> bool:
    """Whether the server counted too few tokens for another tokenizer to be the likely reason.

    A smaller gap is enough when its count stops at a power of two, as servers' windows do.

    >>> prompt_was_cut(1700, 1800), prompt_was_cut(900, 1800), prompt_was_cut(4096, 4500)
    (False, True, True)
    """
    if not theirs or ours - theirs < _SMALLEST_CUT_TOKENS:
        return False
    return theirs < ours * _LEAST_SHARE_COUNTED or (theirs >= 512 and theirs.bit_count() == 1)


async def _write(endpoint: Endpoint, request: Mapping[str, Any], most: int, job: Job, **about: Any) -> Written:
    completion = job.completion = Completion()
    await endpoint.complete(request, most, completion)
    written = Written(
        text=whole_characters(completion.text.strip()),
        model=endpoint.model,
        prompt_tokens=completion.prompt_tokens,
        cut_short=completion.finish == "length",
        **about,
    )
    job.written.append(written)
    return written


def ask(endpoint: Endpoint, replay: Replay, turn: int, abandoned: Event | None = None) -> Job:
    """Start asking for the answer to a turn's request."""
    fits, request, key = replay.at(turn).sent, sent_request(replay, turn), request_digest(replay, turn)

    async def work(job: Job) -> None:
        if not fits:
            raise InputError("live.does_not_fit")
        await _write(endpoint, request, answer_room(replay), job, digest=key, turn=turn)

    return Job(work, abandoned)


def folds(replay: Replay, turn: int) -> Iterator[Summary]:
    """The folds that this turn's summary rests on, oldest first."""
    chat = replay.at(turn).chat
    return (fold for record in replay.records[:turn] if record.chat is chat for fold in record.packed.folds)


def summary_request(fold: Summary) -> dict[str, Any]:
    """Shows the model what the built-in summarizer was shown."""
    said = "\n\n".join(f"{piece.message.role}: {piece.message.text}" for piece in fold.read)
    task = Translator(fold.language)("summary.prompt", words=max(fold.budget * 3 // 5, 5))
    return {"messages": [{"role": "user", "content": f"{task}\n\n{said}"}]}


def summarize(
    endpoint: Endpoint,
    scenario: Scenario,
    product: str,
    turn: int,
    spend: Callable[[int], None],
    abandoned: Event | None = None,
) -> Job:
    """Start writing a product's summaries. Each changes what the next fold reads, so they go one at a time."""

    async def work(job: Job) -> None:
        results = Results(scenario)
        while fold := next((each for each in folds(results.replay(product), turn) if not each.written), None):
            spend(1)
            written = await _write(endpoint, summary_request(fold), fold.budget, job, digest=fold.digest)
            results = Results(with_written(results.scenario, "summaries", written), results)

    return Job(work, abandoned)


def is_requested(results: Results, written: Written) -> bool:
    """Whether some product still makes the request that this answer or summary was written for."""
    replays = (results.replay(product) for product in results.scenario.settings.columns)
    if written.turn:
        return written.turn <= results.turn_count and any(
            request_digest(replay, written.turn) == written.digest for replay in replays
        )
    return any(
        fold.digest == written.digest for replay in replays for record in replay.records for fold in record.packed.folds
    )


def with_written(scenario: Scenario, field: str, written: Written) -> Scenario:
    """`field` is "answers" or "summaries"."""
    others = [old for old in getattr(scenario, field) if old.digest != written.digest]
    return scenario.but(**{field: [*others, written.but(simulation=SIMULATION)]})


def _matched(results: Results) -> set[str]:
    """The digest of each saved answer's or summary's request that some product still sends."""
    scenario = results.scenario
    if not scenario.answers and not scenario.summaries:
        return set()
    replays = [results.replay(product) for product in (*scenario.settings.columns, OWN)]
    folded = {fold.digest for replay in replays for record in replay.records for fold in record.packed.folds}
    turns = {answer.turn for answer in scenario.answers if 1 <= answer.turn <= results.turn_count}
    return folded | {request_digest(replay, turn) for replay in replays for turn in turns}


def from_earlier_versions(results: Results, saved: Sequence[Written]) -> list[Written]:
    """Those whose request is no longer made, because our summary or memory has changed since they were written."""
    matched = _matched(results)
    return [each for each in saved if each.digest not in matched and each.simulation < SIMULATION]


def without_outdated(results: Results) -> Scenario:
    """The scenario without the answers and summaries whose request the user's own edits have changed."""
    scenario, matched = results.scenario, _matched(results)
    if not scenario.answers and not scenario.summaries:
        return scenario

    def kept(saved: Sequence[Written]) -> list[Written]:
        return [each for each in saved if each.digest in matched or each.simulation < SIMULATION]

    return scenario.but(answers=kept(scenario.answers), summaries=kept(scenario.summaries))
