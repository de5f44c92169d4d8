"""How much of a request a fact is, and where in it. This measures room, and says nothing of attention."""

from typing import NamedTuple

from mostrador.facts.trail import Trail
from mostrador.language.words import locate
from mostrador.pantry import Pantry
from mostrador.record import Replay
from mostrador.replaying import replay_with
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


def dilution(replay: Replay, trail: Trail, turn: int) -> Dilution:
    record, framing = replay.at(turn), replay.pantry.framing
    holder, before = trail.holder(record), 0
    for piece in replay.pieces(record) if holder else ():
        if holder and piece.message is holder.message:
            ahead = piece.message.text[: (locate(piece.message.text, trail.needle) or (0, 0))[0]]
            tokens = min(framing.text(trail.text), piece.tokens)
            return Dilution(
                before + min(framing.text(ahead), piece.tokens - tokens),
                tokens,
                record.prompt_tokens,
                record.fits,
            )
        before += piece.tokens
    return Dilution(0, 0, record.prompt_tokens, record.fits)


def passage_or_whole(replay: Replay, text: str, turn: int, *, whole: bool) -> Dilution:
    """The same turn with the documents sent whole, or with only their best passage for the question."""
    scenario, framing = replay.pantry.scenario, replay.pantry.framing
    documents = [document.but(whole=whole) for document in scenario.documents]
    if not whole:
        library = Pantry(scenario.but(documents=documents), framing).library
        ranked = library.ranked(replay.at(turn).turn.query)
        best = [library.passages[place] for place in ranked[:1]]
        documents = [Document(name=documents[p.document].name, text=p.text, whole=True) for p in best]
    pantry = Pantry(scenario.but(documents=documents), framing)
    return dilution(replay_with(pantry, replay.settings, only=turn), Trail(pantry, text), turn)
