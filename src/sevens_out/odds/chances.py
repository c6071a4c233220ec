"""Each seat's chance of winning, from any position."""

from collections.abc import Sequence
from numbers import Integral

import numpy as np

from sevens_out.odds.best_play import advise
from sevens_out.odds.equal_turns import equal_turns_chances, last_round_chances
from sevens_out.odds.tables import NEGLIGIBLE, Chances, still_short
from sevens_out.rules.errors import RuleError
from sevens_out.rules.house import Rules, check_table_size


def win_chances(
    scores: Sequence[int], to_roll: int = 0, rules: Rules | None = None, *, at_risk: int = 0
) -> list[float]:
    """Each seat's exact chance of winning, with a shared win split evenly.

    Seats count from 0, and `scores` include the open turn. A position that can't occur raises
    a RuleError. Under push your luck `scores` are the banks, `at_risk` is the open turn, and both
    players play their best; with more than two there is no exact answer.
    """
    rules = rules or Rules()
    check_position(scores, to_roll, rules, at_risk)
    return chances_at(scores, to_roll, rules, at_risk=at_risk, decided=max(scores) >= rules.target)


def chances_at(
    scores: Sequence[int],
    to_roll: int,
    rules: Rules,
    *,
    at_risk: int,
    decided: bool,
    tolerance: float = NEGLIGIBLE,
) -> list[float]:
    """Unchecked. `decided` says that the target was reached, if only by someone who has left."""
    if rules.push_your_luck:
        return _push_chances(scores, to_roll, at_risk, rules)
    if not rules.equal_turns:
        if decided:
            return [float(score >= rules.target) for score in scores]
        chances = race_chances(scores, to_roll, rules)
    elif decided:
        chances = last_round_chances(scores, to_roll, rules)
    else:
        chances = equal_turns_chances(scores, to_roll, rules, tolerance)
    return [min(max(chance, 0.0), 1.0) for chance in chances.tolist()]


def _push_chances(banks: Sequence[int], to_roll: int, at_risk: int, rules: Rules) -> list[float]:
    if len(banks) == 1:
        return [1.0]
    chance = min(max(advise(banks, to_roll, at_risk, rules).chance, 0.0), 1.0)
    return [chance if seat == to_roll else 1 - chance for seat in range(2)]


def check_position(scores: Sequence[int], to_roll: int, rules: Rules, at_risk: int) -> None:
    check_table_size(len(scores))
    if rules.push_your_luck and len(scores) > 2:
        raise RuleError(
            "Push your luck has no exact odds for more than two players. "
            "The simulate command gives an estimate."
        )
    if at_risk and not rules.push_your_luck:
        raise RuleError("Points are at risk only under push your luck. Add them to the score.")
    if not isinstance(to_roll, Integral) or not 0 <= to_roll < len(scores):
        raise RuleError(
            "The seat to roll must be one of the {seats} at the table.", seats=len(scores)
        )
    for score in (*scores, at_risk):
        if not isinstance(score, Integral) or not rules.can_score(score):
            raise RuleError(
                "A score of {score} can't occur: use 0, or {lowest} and up.",
                score=repr(score),
                lowest=rules.lowest_roll,
            )
    there = [seat for seat, score in enumerate(scores) if score >= rules.target]
    if rules.equal_turns and there and there[-1] > to_roll:
        raise RuleError(
            "That can't occur: a seat that is still to play this round has {target} or "
            "more, so the game ended with the round before. Check whose turn it is.",
            target=rules.target,
        )
    if not rules.equal_turns and (len(there) > 1 or (there and at_risk)):
        raise RuleError(
            "That can't occur: the game ends when one player reaches {target}. "
            "Lower a score, or raise the target.",
            target=rules.target,
        )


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
