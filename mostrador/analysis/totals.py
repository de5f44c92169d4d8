"""What the figures of many conversations add up to: one row for each setup, and the worst conversation."""

import math
from typing import TYPE_CHECKING, NamedTuple, SupportsFloat

from mostrador.analysis.many import Figures, Place, Tally
from mostrador.base.errors import InputError

if TYPE_CHECKING:
    import pandas as pd


class SetupTotals(NamedTuple):
    """A figure is None where there is nothing to take it from: no prompt sent, no loss, no instruction or no price."""

    losing: int  # Conversations in which some turn leaves something off or does not fit.
    losing_share: float
    median_prompt: float | None
    p95_prompt: float | None
    median_first_loss: int | None  # Among the conversations that lose something.
    instructions: int
    instructions_kept: int  # On the counter word for word, at their conversation's last turn.
    refused_turns: int
    refuses_more: bool  # Than another setup. A turn that is not sent costs nothing, so its cost is not given.
    cost_per_1000: float | None


class Totals(NamedTuple):
    conversations: int
    setups: tuple[SetupTotals, ...]
    unpriced: int  # Conversations that are left out of every setup's cost, for lack of a price in one.
    worst: Place  # If none loses anything, the one with the largest prompt.

    @property
    def has_losses(self) -> bool:
        return any(setup.losing for setup in self.setups)


def add_up(tally: Tally) -> Totals:
    import pandas as pd  # It takes half a second to import, which the other commands need not pay.

    if not tally.places:
        raise tally.skipped[0].problem if tally.skipped else InputError("read.no_messages")
    frames = [pd.DataFrame(figures, columns=Figures._fields, dtype=float) for figures in tally.figures]
    prompts = [pd.Series(sent, dtype="int32") for sent in tally.prompts]
    # The worst has the most turns with a loss over all setups; then the fewest instructions kept.
    together = pd.concat(frames).groupby(level=0).sum()
    together["instructions_lost"] = together.instructions - together.instructions_kept
    worst = together.nlargest(1, ["losing_turns", "instructions_lost", "largest_prompt"]).index[0]
    costs = pd.DataFrame([frame.cost for frame in frames]).dropna(how="all")
    is_priced = costs.notna().all()
    fewest = min(frame.refused_turns.sum() for frame in frames)
    setups = (_setup_totals(*each, is_priced, fewest) for each in zip(frames, prompts, strict=True))
    return Totals(len(tally.places), tuple(setups), int((~is_priced).sum()), tally.places[int(worst)])


def _setup_totals(
    frame: "pd.DataFrame", prompts: "pd.Series[int]", is_priced: "pd.Series[bool]", fewest_refused: float
) -> SetupTotals:
    losses, refused = frame.first_loss.dropna(), int(frame.refused_turns.sum())
    refuses_more = bool(refused > fewest_refused)
    return SetupTotals(
        losing=len(losses),
        losing_share=len(losses) / len(frame),
        median_prompt=_known(prompts.median(), decimals=2),
        p95_prompt=_known(prompts.quantile(0.95), decimals=2),
        median_first_loss=int(losses.quantile(0.5, interpolation="lower")) if len(losses) else None,
        instructions=int(frame.instructions.sum()),
        instructions_kept=int(frame.instructions_kept.sum()),
        refused_turns=refused,
        refuses_more=refuses_more,
        cost_per_1000=None if refuses_more else _known(frame.cost[is_priced].mean() * 1000, decimals=8),
    )


def _known(value: SupportsFloat, *, decimals: int) -> float | None:
    return None if math.isnan(value) else round(float(value), decimals)
