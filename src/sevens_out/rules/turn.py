"""One player's turn: their rolls, or a total that stands for them."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import accumulate

from sevens_out.rules.dice import Roll
from sevens_out.rules.house import Rules


class Ending(Enum):
    SEVEN = auto()
    BANK = auto()
    TOTAL = auto()
    LEFT = auto()
    WIN = auto()


@dataclass(frozen=True, slots=True)
class Turn:
    """A turn knows its owner, so that no correction can hand it to someone else."""

    round: int
    seat: int
    rolls: tuple[Roll, ...] = ()
    total: int | None = None
    ending: Ending | None = None

    @property
    def place(self) -> tuple[int, int]:
        """Where it stands on the sheet. Turns are played in this order."""
        return self.round, self.seat

    @property
    def begun(self) -> bool:
        return bool(self.rolls) or self.total is not None

    def running(self, rules: Rules) -> list[int]:
        """The turn's points after each roll."""
        return list(accumulate(map(rules.points, self.rolls)))

    def is_bust(self, rules: Rules) -> bool:
        lost = self.ending in (Ending.SEVEN, Ending.LEFT) or self.total == 0
        return rules.push_your_luck and lost

    def points(self, rules: Rules) -> int:
        if self.total is not None:
            return self.total
        return 0 if self.is_bust(rules) else sum(map(rules.points, self.rolls))

    def winning_part(self, to_go: int, rules: Rules) -> "Turn | None":
        """The turn up to the roll that scores `to_go`, if it gets that far."""
        if self.total is not None:
            return replace(self, ending=Ending.WIN) if self.total >= to_go else None
        for count, points in enumerate(self.running(rules), 1):
            if points >= to_go:
                return replace(self, rolls=self.rolls[:count], ending=Ending.WIN)
        return None
