"""How much of a request a fact is, and where in it. This measures room, and says nothing of attention."""

from typing import NamedTuple

from mostrador.analysis.facts.tracking import TrackedFact
from mostrador.engine.record import Record, Replay
from mostrador.engine.replay import replay_with
from mostrador.language.text import locate
from mostrador.scenario import Document


class Dilution(NamedTuple):
    before: int  # Tokens of the request that stand before the fact.
    tokens: int  # The fact's own; 0 when the request does not hold it word for word.
    prompt_tokens: int
    fits: bool

    @property
    def share(self) -> float:
        return self.tokens / self.prompt_tokens

    @property
    def position(self) -> float:
        return (self.before + self.tokens / 2) / self.prompt_tokens


def dilution(tracked: TrackedFact, record: Record) -> Dilution:
    framing = record.chat.framing
    holder, before = tracked.holder(record), 0
    for piece in record.request.pieces() if holder else ():
        if holder and piece.message == holder.message:
            ahead = piece.message.text[: (locate(piece.message.text, tracked.needle) or (0, 0))[0]]
            tokens = min(framing.text(tracked.text), piece.tokens)
            return Dilution(
                before + min(framing.text(ahead), piece.tokens - tokens),
                tokens,
                record.prompt_tokens,
                record.fits,
            )
        before += piece.tokens
    return Dilution(0, 0, record.prompt_tokens, record.fits)


def passage_or_whole(replay: Replay, text: str, record: Record, *, whole: bool) -> Dilution:
    """The same turn with the documents sent whole, or with only their best passage for the question."""
    scenario = replay.counted.scenario
    documents = [document.but(whole=whole) for document in scenario.documents]
    if not whole:
        library = replay.counted.changed(scenario.but(documents=documents)).library
        ranked = library.ranked(record.turn.query)
        best = [library.passages[index] for index in ranked[:1]]
        documents = [Document(name=documents[p.document].name, text=p.text, whole=True) for p in best]
    counted = replay.counted.changed(scenario.but(documents=documents))
    return dilution(
        TrackedFact(counted, text), replay_with(counted, replay.settings, only=record.turn.number).beside(record)
    )
