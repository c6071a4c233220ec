"""Whole games played by rolling dice, many at once. It uses none of the exact tables."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sevens_out.rules.dice import ALL_ROLLS
from sevens_out.rules.errors import RuleError
from sevens_out.rules.house import Rules, check_table_size

MAX_GAMES = 10**9
_SEATS_AT_ONCE = 100_000  # keeps memory flat, and the games in the processor's cache
_ROLLS_BETWEEN_CLEARINGS = 12
Scores = NDArray[np.int16]


class Results(NamedTuple):
    games: int
    rolls: int
    wins: list[float]  # by seat, a shared win split evenly

    def margin(self, seat: int) -> float:
        """The share of wins is within this of the truth about 19 times in 20 (Agresti-Coull)."""
        share = (self.wins[seat] + 2) / (self.games + 4)
        return 1.96 * math.sqrt(share * (1 - share) / (self.games + 4))


class _Dice:
    """Rolls, as their points. A 7 is 0."""

    def __init__(self, rules: Rules, seed: int | None) -> None:
        # A bit generator's raw output is the one part of NumPy's randomness that never changes.
        self._bits = np.random.PCG64(None if seed is None else [abs(seed), int(seed < 0)])
        self._points = bytes(rules.points(ALL_ROLLS[byte % 36]) for byte in range(256))
        self._cocked = bytes(range(256 - 256 % 36, 256))  # these would favour the first rolls

    def roll(self, count: int) -> Scores:
        rolls = b""
        while len(rolls) < count:
            raw = self._bits.random_raw(count // 8 + count // 300 + 2).astype("<u8", copy=False)
            rolls += raw.tobytes().translate(self._points, self._cocked)
        return np.frombuffer(rolls, np.uint8, count).astype(np.int16)


class _Tables:
    """Many games side by side, one to a column, all rolling in step.

    The rows of `to_go` turn with the dice, so that row 0 is always the player rolling.
    Choices are multiplications by 0 or 1, which are far faster than picking out columns.
    """

    def __init__(self, players: int, games: int, rules: Rules) -> None:
        self._rules = rules
        self.to_go = np.full((players, games), rules.target, np.int16)
        self.seat = np.zeros(games, np.int16)
        self.playing = np.ones(games, bool)

    def roll(self, points: Scores) -> None:
        passes = (points == 0) & self.playing
        self.to_go[0] -= points * self.playing
        self._pass_dice(passes.astype(np.int16))
        if self._rules.equal_turns:
            self.playing &= ~(passes & (self.seat == 0) & (self.to_go.min(axis=0) <= 0))
        else:
            self.playing &= self.to_go[0] > 0

    def clear(self, new_games: int) -> tuple[int, NDArray[np.float64]]:
        """Count the games that are over and their wins by seat, and start others in their place."""
        players = len(self.to_go)
        over = np.flatnonzero(~self.playing)
        finals = self.to_go.take(over, axis=1)
        best = finals == finals.min(axis=0)
        seats = (self.seat[over] + np.arange(players)[:, None]) % players
        wins = np.bincount(seats.ravel(), (best / best.sum(axis=0)).ravel(), players)
        again = over[:new_games]
        self.to_go[:, again], self.seat[again], self.playing[again] = self._rules.target, 0, True
        if len(again) < len(over):
            self.to_go = self.to_go.compress(self.playing, axis=1)
            self.seat, self.playing = self.seat[self.playing], self.playing[self.playing]
        return len(over), wins.astype(np.float64)

    def _pass_dice(self, passes: Scores) -> None:
        turned = np.concatenate((self.to_go[1:], self.to_go[:1]))
        turned -= self.to_go
        turned *= passes
        self.to_go += turned
        self.seat += passes
        self.seat *= self.seat < len(self.to_go)


def simulate(
    games: int,
    players: int,
    rules: Rules,
    seed: int | None = None,
    progress: Callable[[float], None] = lambda _: None,
) -> Results:
    check_table_size(players)
    if not 1 <= games <= MAX_GAMES:
        raise RuleError(f"A simulation plays 1 to {MAX_GAMES:,} games, not {games:,}.")
    dice = _Dice(rules, seed)
    tables = _Tables(players, min(games, _SEATS_AT_ONCE // players), rules)
    wins, rolls, finished = np.zeros(players), 0, 0
    while at_once := len(tables.playing):
        for _ in range(_ROLLS_BETWEEN_CLEARINGS):
            rolls += int(np.count_nonzero(tables.playing))
            tables.roll(dice.roll(at_once))
        over, won = tables.clear(new_games=games - finished - at_once)
        finished, wins = finished + over, wins + won
        progress(finished / games)
    return Results(games, rolls, wins.tolist())
