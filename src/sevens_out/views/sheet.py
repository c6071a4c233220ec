"""The score sheet. Its rows are made on demand, so that a roll costs the same late in a game."""

from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain
from typing import NamedTuple

from sevens_out.rules.game import Game
from sevens_out.rules.house import Rules
from sevens_out.rules.player import Player
from sevens_out.rules.turn import Tally, Turn
from sevens_out.views.turns import ShownTurn


class CellKind(Enum):
    TO_COME = auto()
    MISSED = auto()
    BEING_ASKED = auto()
    AFTER_THE_WIN = auto()
    AT_RISK = auto()
    SCORED = auto()


_MARKS = {
    CellKind.TO_COME: "",
    CellKind.MISSED: "-",
    CellKind.BEING_ASKED: "?",
    CellKind.AFTER_THE_WIN: "({})",
    CellKind.AT_RISK: "+{}",
    CellKind.SCORED: "{}",
}


class Cell(NamedTuple):
    kind: CellKind
    points: int | None = None

    def __str__(self) -> str:
        """As it is written on a sheet, in any language."""
        return _MARKS[self.kind].format(self.points)


class SheetRow(NamedTuple):
    round: int
    turns: tuple[ShownTurn | None, ...]  # by seat
    missed: tuple[bool, ...]  # by seat: passed over, as against still to play

    def cell(self, seat: int) -> Cell:
        turn = self.turns[seat]
        if turn is None:
            return Cell(CellKind.MISSED if self.missed[seat] else CellKind.TO_COME)
        if turn.being_asked:
            return Cell(CellKind.BEING_ASKED)
        if not turn.counts:
            return Cell(CellKind.AFTER_THE_WIN, turn.points)
        return Cell(CellKind.AT_RISK if turn.at_risk else CellKind.SCORED, turn.points)


@dataclass(frozen=True, slots=True)
class Sheet:
    """Questions are about the latest turn, so that one is kept only as it may be shown."""

    rules: Rules
    players: tuple[Player, ...]
    earlier: tuple[tuple[Turn, ...], ...]  # by round
    decider: Turn | None  # if it is one of those
    latest: ShownTurn | None
    reached: tuple[int, int]  # the open turn's round and seat

    @classmethod
    def of(cls, game: Game, latest: ShownTurn | None) -> "Sheet":
        earlier, decider = game.rounds, game.tally.decider
        if earlier and not game.turn.begun:
            earlier = (*earlier[:-1], earlier[-1][:-1])
        if decider and latest and decider.place == (latest.round, latest.seat):
            decider = None
        return cls(game.rules, game.players, earlier, decider, latest, game.turn.place)

    def turns(self, from_round: int = 1) -> list[ShownTurn]:
        turns = [self._show(turn) for turn in chain.from_iterable(self.earlier[from_round - 1 :])]
        return [*turns, self.latest] if self.latest and self.latest.round >= from_round else turns

    def turn_at(self, round: int, seat: int) -> ShownTurn | None:
        for turn in chain.from_iterable(self.earlier[round - 1 : round]):
            if turn.seat == seat:
                return self._show(turn)
        latest = self.latest
        return latest if latest and (latest.round, latest.seat) == (round, seat) else None

    def rows(self, rounds: int | None = None) -> list[SheetRow]:
        """All of them, or only the last few."""
        last = self.latest.round if self.latest else 0
        first = 1 if rounds is None else max(last - rounds + 1, 1)
        played = {(turn.round, turn.seat): turn for turn in self.turns(first)}
        rows = []
        for round in range(first, last + 1):
            places = [(round, seat) for seat in range(len(self.players))]
            missed = tuple(place < self.reached and place not in played for place in places)
            rows.append(SheetRow(round, tuple(map(played.get, places)), missed))
        return rows

    def _show(self, turn: Turn) -> ShownTurn:
        # Which turns count depends on the decider alone, and the totals could hold an answer.
        return ShownTurn.of(turn, self.players[turn.seat], Tally((), self.decider), self.rules)
