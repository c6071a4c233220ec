"""Push your luck: roll, or bank?"""

from collections.abc import Sequence
from typing import NamedTuple

from sevens_out.odds.best_play import solution
from sevens_out.rules.house import Rules


class Advice(NamedTuple):
    rolling: float  # the mover's chance if they roll now, and both play their best after that
    banking: float | None  # None with nothing to bank
    exact: bool  # only a game of two is; any other is played as if against the leader alone

    @property
    def bank(self) -> bool:
        return self.banking is not None and self.banking >= self.rolling

    @property
    def move(self) -> str:
        return "bank" if self.bank else "roll"

    @property
    def chance(self) -> float:
        return max(self.rolling, self.banking or 0)


def advise(banks: Sequence[int], to_roll: int, at_risk: int, rules: Rules) -> Advice:
    leader = max((bank for seat, bank in enumerate(banks) if seat != to_roll), default=0)
    mine, theirs = rules.target - banks[to_roll], rules.target - leader
    if theirs <= 0 or at_risk >= mine:
        return Advice(float(theirs > 0), float(theirs > 0), exact=True)
    rolling, banking = solution(rules).choices(mine, theirs, at_risk)
    return Advice(rolling, banking if at_risk else None, exact=len(banks) == 2)


def when_to_bank(other: int, rules: Rules) -> list[tuple[int, int, int]]:
    """Against that score, each (bank, low, high) where one banks with low <= at risk < high."""
    banks = solution(rules).banks_against(rules.target - other)
    found = []
    for bank in range(rules.target):
        mine = rules.target - bank
        by_risk = [False, *banks[mine, mine - 1 : 0 : -1].tolist(), False]
        edges = [risk for risk in range(1, mine + 1) if by_risk[risk] != by_risk[risk - 1]]
        found += [(bank, low, high) for low, high in zip(edges[::2], edges[1::2], strict=True)]
    return found
