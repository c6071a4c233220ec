"""Which sums a move gives a child to do."""

from dataclasses import dataclass
from datetime import datetime

from sevens_out.practice.slips import Slip, diagnose
from sevens_out.practice.sums import Level, Sum
from sevens_out.rules.events import Banked, Event, Rolled, Totalled
from sevens_out.rules.game import Game

TRIES = 2


@dataclass(frozen=True, slots=True)
class Question:
    seat: int
    sum: Sum
    entry: int  # the game's entry that raised it, and whose undo withdraws it
    rolls: int  # how many rolls the turn had by then
    total_before: int  # the turn
    answers: tuple[int | None, ...] = ()  # None asks to be shown
    answered_at: datetime | None = None  # first

    @property
    def right(self) -> bool:
        return self.sum.answer in self.answers

    @property
    def right_first_time(self) -> bool:
        return self.answers[:1] == (self.sum.answer,)

    @property
    def over(self) -> bool:
        return self.right or None in self.answers or len(self.answers) >= TRIES

    @property
    def slips(self) -> set[Slip]:
        given = (answer for answer in self.answers if answer is not None)
        return {slip for answer in given if (slip := diagnose(self.sum, answer))}


def questions_for(before: Game, event: Event, after: Game, level: Level) -> list[Question]:
    turn = after.latest_turn
    if turn is None or not isinstance(event, Rolled | Totalled | Banked):
        return []
    had, has = before.settled.totals[turn.seat], after.totals[turn.seat]
    sums = []
    if isinstance(event, Rolled) and (points := after.rules.points(event.roll)):
        sums.append(Sum(Level.DICE, *event.roll.faces, points))
        if so_far := before.turn.points(before.rules):
            sums.append(Sum(Level.TURN, so_far, points, turn.points(after.rules)))
    if (turn.ending or after.finished) and 0 < had < has:
        sums.append(Sum(Level.GAME, had, has - had, has))
    return [
        Question(turn.seat, sum, after.entries, len(turn.rolls), had)
        for sum in sums
        if level.asks(sum.step)
    ]
