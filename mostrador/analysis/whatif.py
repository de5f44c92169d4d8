"""What if: when a chat of given sizes is full and what it costs, and the sizes of a real one."""

from typing import NamedTuple

from mostrador.analysis.billing.bill import has_prices, total
from mostrador.analysis.results import Results
from mostrador.engine.record import prompt_room
from mostrador.engine.sized import SizedScenario
from mostrador.scenario import Settings
from mostrador.scenario.sizes import MOST_TURNS, Sizes


class Outcome(NamedTuple):
    first_loss: int | None
    tokens_sent: int
    cost: float | None  # Of one chat, in US dollars. None for a model with no listed price.


def compare_sizes(sizes: Sizes, settings: Settings) -> Results:
    counted = SizedScenario(sizes, settings)
    return Results(counted.scenario, counted=counted)


def outcome(results: Results, product: str) -> Outcome:
    bill, settings = total(results.charges(product)), results.settings
    cost = bill.cost(settings) if has_prices(settings) else None
    return Outcome(results.replay(product).first_loss, bill.sent, cost)


def full_if_it_went_on(results: Results, product: str) -> int:
    """For a chat of equal turns that has lost nothing, the turn that would be the first to."""
    last = results.replay(product).at()
    free = prompt_room(results.settings) - last.prompt_tokens
    return last.turn.number + free // int(last.chat.turn_tokens[-1]) + 1


def sizes_of(results: Results, like: Sizes) -> Sizes:
    """The sizes of a scenario's longest chat, with its average turn. The window and the model are those of `like`."""
    counted = results.counted
    chat = max(counted.chats, key=lambda each: each.sums[-1])
    asked = [turn.asked.tokens for turn in chat.turns if turn.asked]
    answered = [turn.answer.tokens for turn in chat.turns if turn.answer]
    between = chat.sums[-1] - sum(asked) - sum(answered)
    searched = sum(piece.tokens for piece in counted.library.pieces)
    whole = sum(piece.tokens for piece in counted.documents)
    return like.but(
        turns=min(len(chat.turns), MOST_TURNS),
        question=_mean(asked),
        answer=_mean(answered),
        results=round(between / len(chat.turns)),
        system=chat.pinned_tokens,
        tools=counted.framing.definitions(results.scenario.toolbox, (piece.message for piece in chat.pinned)),
        memories=sum(entry.piece.tokens for entry in counted.store.entries if entry.turn < chat.turns[0].number),
        document=whole or searched,
        searched=bool(searched) and not whole,
    )


def _mean(tokens: list[int]) -> int:
    return round(sum(tokens) / max(len(tokens), 1))
