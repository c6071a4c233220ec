"""A turn as a screen shows it, with the points of each roll worked out."""

from typing import NamedTuple

from sevens_out.practice.sums import Step
from sevens_out.rules.dice import Roll
from sevens_out.rules.house import Rules
from sevens_out.rules.player import Player
from sevens_out.rules.turn import Ending, Tally, Turn


class ShownRoll(NamedTuple):
    roll: Roll
    doubled: bool
    points: int | None  # None while it is being asked
    running: int | None  # the turn so far, likewise


class ShownTurn(NamedTuple):
    round: int
    seat: int
    player: Player
    rolls: tuple[ShownRoll, ...]
    points: int
    ending: Ending | None
    bust: bool
    bankable: bool  # its points are kept only by banking them, or by winning
    counts: bool
    entry: str  # as it would be typed

    @classmethod
    def of(cls, turn: Turn, player: Player, tally: Tally, rules: Rules) -> "ShownTurn":
        counted = tally.counted(turn, rules)
        scored = counted or turn
        rolls = tuple(
            ShownRoll(roll, rules.doubles(roll), rules.points(roll), running)
            for roll, running in zip(turn.rolls, turn.running(rules), strict=True)
        )
        return cls(
            turn.round,
            turn.seat,
            player,
            rolls,
            scored.points(rules),
            scored.ending,
            bust=scored.is_bust(rules),
            bankable=rules.push_your_luck,
            counts=counted is not None,
            entry=" ".join(map(str, turn.rolls)) or f"={turn.total}",
        )

    @property
    def at_risk(self) -> bool:
        return self.bankable and not self.ending

    @property
    def being_asked(self) -> bool:
        return bool(self.rolls) and self.rolls[-1].running is None

    def as_far_as(self, step: Step, rolls: int) -> "ShownTurn":
        """The turn while a child does this step of the roll with this number."""
        if step is Step.GAME:
            return self
        *earlier, last = self.rolls[:rolls]
        points = None if step is Step.DICE else last.points
        return self._replace(
            rolls=(*earlier, last._replace(points=points, running=None)),
            points=sum(roll.points or 0 for roll in earlier),
            ending=None,
            bust=False,
        )
