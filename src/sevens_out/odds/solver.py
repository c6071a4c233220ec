"""Best play for two when a turn can be banked or lost, as Neller and Presser found it for Pig.

Chances depend only on how far each player is from the target. Banking brings the two distances'
sum down and a bust keeps it, so positions are solved in order of that sum, all of one sum together.
"""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sevens_out.odds.tables import Chances, scoring_steps

Distances = NDArray[np.int64]
_CONVERGED = 1e-13
_NEWTON_STEPS = 12


class Solution:
    def __init__(self, roll: Chances, wins: Chances) -> None:
        self.roll = roll
        self.wins = wins  # [mine, theirs]: my chance at the start of my turn, by our distances
        self.size = len(wins) - 1

    def choices(self, mine: int, theirs: int, at_risk: int) -> tuple[float, float]:
        """The mover's chance if they roll, and if they bank."""
        left = mine - at_risk
        values = self._values(np.array([mine]), theirs)[:, 0].real
        ahead = values[np.maximum(left - np.arange(1, len(self.roll)), 0)]
        rolling = self.roll[0] * (1 - self.wins[theirs, mine]) + self.roll[1:] @ ahead
        return float(rolling), float(1 - self.wins[theirs, left])

    def banks_against(self, theirs: int) -> NDArray[np.bool_]:
        """[mine, left]: whether to bank, in a turn that began `mine` away and is `left` away."""
        mine = np.arange(self.size + 1)
        cannot_bust: NDArray[np.bool_] = self._values(mine, theirs).imag[: self.size + 1] == 0
        return cannot_bust.T & (mine < mine[:, None])

    @cached_property
    def bank_bits(self) -> NDArray[np.uint8]:
        """[theirs, mine, left // 8]: every choice in the game, eight to a byte."""
        everyone = range(self.size + 1)
        return np.array([np.packbits(self.banks_against(t), 1, "little") for t in everyone])

    def _values(self, mine: Distances, theirs: int) -> NDArray[np.complex128]:
        against = np.full_like(mine, theirs)
        return _turn_values(self.roll, self.wins, mine, against, 1 - self.wins[against, mine])


def solve(
    roll: Chances, target: int, progress: Callable[[float], None] = lambda _: None
) -> Solution:
    """`roll` is the chance of each number of points from one roll; index 0 is the bust."""
    wins = np.zeros((target + 1, target + 1))
    wins[0] = 1
    for both in range(2, 2 * target + 1):
        mine = np.arange(max(1, both - target), min(target, both - 1) + 1)
        theirs = both - mine  # `mine` backwards, so reversing an array changes sides
        guess = wins[mine - 1, theirs] + wins[mine, theirs - 1] - wins[mine - 1, theirs - 1]
        wins[mine, theirs] = _settle(roll, wins, mine, theirs, guess.clip(0, 1))
        progress((both / target) ** 2 / 3 if both <= target else (2 * both / target - 1) / 3)
    return Solution(roll, wins)


def _settle(
    roll: Chances, wins: Chances, mine: Distances, theirs: Distances, guess: Chances
) -> Chances:
    """Each chance depends on its mirror image, through the bust. Find the pairs that agree."""
    steps = 0
    while True:
        start = _turn_values(roll, wins, mine, theirs, 1 - guess[::-1])[mine, np.arange(len(mine))]
        value, busts = start.real, start.imag
        if abs(value - guess).max() < _CONVERGED:
            return value
        steps += 1
        if steps > _NEWTON_STEPS:  # Newton's method may circle, where plain iteration never does
            guess = value
        else:  # while the choices stay as they are, the pair is two linear equations
            fixed = value + busts * guess[::-1]
            guess = (fixed - busts * fixed[::-1]) / (1 - busts * busts[::-1])


def _turn_values(
    roll: Chances, wins: Chances, mine: Distances, theirs: Distances, after_bust: Chances
) -> NDArray[np.complex128]:
    """[left, position]: the best chance in mid-turn, `left` from the target. `mine` must ascend.

    The imaginary part carries the chance that the turn will bust. Complex numbers compare by
    their real part, so one `maximum` picks the better move and keeps that chance with it.
    """
    scoring = scoring_steps(roll)
    step, most = scoring.shape
    furthest = int(mine[-1]) + step
    left = np.arange(1, furthest + 1)[:, None]
    banking = np.where(left < mine, 1 - wins[theirs, np.minimum(left, len(wins) - 1)], -1)
    busting = roll[0] * (after_bust + 1j)
    values = np.ones((most + furthest, len(mine)), complex)  # the first rows: target reached
    pairs = values.view(np.float64)
    starts = range(0, int(mine[-1]), step)
    for at, first in zip(starts, mine.searchsorted(np.array(starts) + 1).tolist(), strict=True):
        rolling = (scoring @ pairs[at : at + most, 2 * first :]).view(complex)
        rolling += busting[first:]
        np.maximum(
            rolling,
            banking[at : at + step, first:],
            out=values[at + most : at + most + step, first:],
        )
    return values[most - 1 :]
