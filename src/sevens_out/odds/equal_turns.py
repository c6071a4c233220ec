"""Equal turns: the round in which the target is reached is played out, and the best total wins."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from sevens_out.odds.tables import NEGLIGIBLE, Chances, roll_chances, still_short, turn_chances
from sevens_out.rules.house import Rules


def last_round_chances(scores: Sequence[int], to_roll: int, rules: Rules) -> Chances:
    """The target has been reached: those from `to_roll` on have a turn left, the others none."""
    turn = turn_chances(rules)
    best = max(scores)
    level = np.zeros((len(scores), len(turn)))
    for seat, score in enumerate(scores):
        finals = (turn if seat >= to_roll else np.ones(1))[best - score :]
        level[seat, : len(finals)] = finals
    return _shares(level, 1 - level.sum(axis=1), NEGLIGIBLE)


def equal_turns_chances(
    scores: Sequence[int], to_roll: int, rules: Rules, tolerance: float = NEGLIGIBLE
) -> Chances:
    """Nobody has reached the target yet. Add up the wins of each round that could be the last."""
    short = still_short(rules)
    # By seat and round, counting this one as 1. Those who have had their turn wait a round.
    stays = np.array([short[rules.target - score] for score in scores])
    lands = np.array([_landings(rules.target - score, rules) for score in scores])
    stays[:to_roll, 1:], lands[:to_roll, 1:] = (
        stays[:to_roll, :-1].copy(),
        lands[:to_roll, :-1].copy(),
    )
    runs_on = _runs_on(rules, tolerance)
    undecided = stays.prod(axis=0)
    chances = np.zeros(len(scores))
    for round in np.flatnonzero(-np.diff(undecided) > tolerance) + 1:
        chances += _shares(lands[:, round] @ runs_on, stays[:, round], tolerance)
    return chances


def _landings(to_go: int, rules: Rules) -> Chances:
    """[t, over]: the chance of first reaching the target in turn t, and `over` points past it."""
    roll, short = roll_chances(rules), still_short(rules)
    most = len(roll) - 1
    lands = np.zeros((short.shape[1], most))
    for gap in range(1, min(most, to_go) + 1):
        # A turn ends `gap` short exactly when it stands there and then rolls a 7.
        stands_there = (short[to_go - gap + 1] - short[to_go - gap]) / roll[0]
        lands[1:, : most - gap + 1] += np.outer(stands_there[1:], roll[gap:])
    return lands


@lru_cache(maxsize=8)
def _runs_on(rules: Rules, tolerance: float) -> Chances:
    """[over, final]: from `over` past the target, the chance that the turn ends `final` past it."""
    turn = turn_chances(rules)
    turn = turn[turn[::-1].cumsum()[::-1] > tolerance]
    most = len(roll_chances(rules)) - 1
    return np.array([np.pad(turn, (over, most - over)) for over in range(most)])


def _shares(level: Chances, lower: Chances, tolerance: float) -> Chances:
    """Each seat's expected share of the win.

    level[seat, x] is the chance of ending on the x-th total that could win, and lower[seat] of
    ending below them all. A tie with k others is worth 1 / (k + 1), the integral of u ** k from
    0 to 1, so a seat's share at x is the integral of the others' product of (below + u * level).
    """
    below = lower[:, None] + level.cumsum(axis=1) - level
    shares = np.zeros(len(level))
    for u, weight in _gauss_points(_most_ties(level, tolerance) // 2 + 1):
        not_above = np.maximum(below + u * level, 1e-300)
        shares += weight * (level / not_above) @ not_above.prod(axis=0)
    return shares


def _most_ties(level: Chances, tolerance: float) -> int:
    """k others tie at one total with a chance of at most (the sum of their chances) ** k / k!."""
    expected, bound = level.sum(axis=0).max(), 1.0
    for ties in range(len(level) - 1):
        bound *= expected / (ties + 1)
        if bound < tolerance:
            return ties
    return len(level) - 1


@cache
def _gauss_points(count: int) -> list[tuple[float, float]]:
    """Points and weights that integrate any polynomial below degree 2 * count over 0 to 1."""
    points, weights = np.polynomial.legendre.leggauss(count)
    return list(zip((points + 1) / 2, weights / 2, strict=True))
