"""The standard game: the first to reach the target wins."""

from collections.abc import Sequence

import numpy as np

from sevens_out.odds.tables import Chances, still_short
from sevens_out.rules.house import Rules


def race_chances(scores: Sequence[int], to_roll: int, rules: Rules) -> Chances:
    """Dice have no memory, so the rest of an open turn is as good as a new one."""
    order = [*range(to_roll, len(scores)), *range(to_roll)]
    short = still_short(rules)[[rules.target - scores[seat] for seat in order]]
    # Lay every turn to come out in playing order. A turn wins if the game lasts until it,
    # and not past it.
    before = short[:, :-1]
    survives = np.divide(short[:, 1:], before, out=np.zeros_like(before), where=before > 0)
    lasts = np.concatenate(([1.0], survives.T.ravel())).cumprod()
    chances = np.empty(len(scores))
    chances[order] = (lasts[:-1] - lasts[1:]).reshape(-1, len(scores)).sum(axis=0)
    return chances
