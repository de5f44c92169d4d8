"""Asking the model for a product's answer or its summaries, and keeping what it wrote with the scenario."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from mostrador.analysis.comparison import Comparison
from mostrador.base.errors import InputError
from mostrador.base.translation import Translator
from mostrador.engine.products import OWN
from mostrador.engine.record import Replay
from mostrador.live.endpoint import Endpoint
from mostrador.recall.summarizer import Summary
from mostrador.scenario import Scenario, Written
from mostrador.scenario.request_body import digest

# Raise this when the summarizer or the memory writer changes what requests hold.
SIMULATION = 2


def request_digest(replay: Replay, turn: int) -> str:
    return digest(replay.request(turn), replay.settings.reply)


def saved_answer(scenario: Scenario, replay: Replay, turn: int) -> Written | None:
    if not scenario.answers:
        return None
    key = request_digest(replay, turn)
    return next((answer for answer in scenario.answers if answer.digest == key), None)


def _complete(
    endpoint: Endpoint, request: Mapping[str, Any], most: int, show: Callable[[str], None], **about: Any
) -> Written:
    text, tokens, finish = "", None, None
    for chunk in endpoint.stream(request, most):
        text, tokens, finish = text + chunk.text, chunk.prompt_tokens or tokens, chunk.finish or finish
        show(text)
    if not text.strip():
        raise InputError("live.empty")
    return Written(text=text.strip(), model=endpoint.model, prompt_tokens=tokens, cut_short=finish == "length", **about)


def ask(endpoint: Endpoint, replay: Replay, turn: int, show: Callable[[str], None] = lambda text: None) -> Written:
    """Send the turn's exact request. `show` is given the answer so far, as it grows."""
    if not replay.at(turn).sent:
        raise InputError("live.does_not_fit")
    most = replay.settings.reply + replay.settings.reasoning
    return _complete(endpoint, replay.request(turn), most, show, digest=request_digest(replay, turn), turn=turn)


def folds(replay: Replay, turn: int) -> Iterator[Summary]:
    """The folds that this turn's summary rests on, oldest first."""
    chat = replay.at(turn).chat
    return (fold for record in replay.records[:turn] if record.chat is chat for fold in record.packed.folds)


def write_summary(endpoint: Endpoint, fold: Summary) -> Written:
    """Show the model what the built-in summarizer was shown."""
    said = "\n\n".join(f"{piece.message.role}: {piece.message.text}" for piece in fold.read)
    task = Translator(fold.language)("summary.prompt", words=max(fold.budget * 3 // 5, 5))
    request = {"messages": [{"role": "user", "content": f"{task}\n\n{said}"}]}
    return _complete(endpoint, request, fold.budget, lambda text: None, digest=fold.digest)


def with_written(scenario: Scenario, field: str, written: Written) -> Scenario:
    """`field` is "answers" or "summaries"."""
    others = [old for old in getattr(scenario, field) if old.digest != written.digest]
    return scenario.but(**{field: [*others, written.but(simulation=SIMULATION)]})


def _matched(comparison: Comparison) -> set[str]:
    """The digest of each saved answer's or summary's request that some product still sends."""
    scenario = comparison.scenario
    if not scenario.answers and not scenario.summaries:
        return set()
    replays = [comparison.replay(product) for product in (*scenario.settings.columns, OWN)]
    folded = {fold.digest for replay in replays for record in replay.records for fold in record.packed.folds}
    turns = {answer.turn for answer in scenario.answers if 1 <= answer.turn <= comparison.turn_count}
    return folded | {request_digest(replay, turn) for replay in replays for turn in turns}


def from_earlier_versions(comparison: Comparison, saved: Sequence[Written]) -> list[Written]:
    """Those whose request is no longer made, because our summary or memory has changed since they were written."""
    matched = _matched(comparison)
    return [each for each in saved if each.digest not in matched and each.simulation < SIMULATION]


def without_outdated(comparison: Comparison) -> Scenario:
    """The scenario without the answers and summaries whose request the user's own edits have changed."""
    scenario, matched = comparison.scenario, _matched(comparison)
    if not scenario.answers and not scenario.summaries:
        return scenario

    def kept(saved: Sequence[Written]) -> list[Written]:
        return [each for each in saved if each.digest in matched or each.simulation < SIMULATION]

    return scenario.but(answers=kept(scenario.answers), summaries=kept(scenario.summaries))
