"""Each person's figures over all their games, kept as running totals."""

import json
from collections import Counter
from dataclasses import dataclass, field

from sevens_out.practice.sums import Step
from sevens_out.storage.codec import dumps
from sevens_out.storage.database import Database
from sevens_out.storage.state import State

ERASED = ""


@dataclass
class Figures:
    """`counts` has games, finished, turns and points, and keys that are built below."""

    counts: Counter[str] = field(default_factory=Counter)
    best_turn: int = 0
    longest_run: int = 0  # scoring rolls in one turn

    def add(self, other: "Figures") -> None:
        self.counts.update(other.counts)
        self.best_turn = max(self.best_turn, other.best_turn)
        self.longest_run = max(self.longest_run, other.longest_run)

    def each(self, word: str) -> list[tuple[list[int], int]]:
        """The numbers in every key that begins with this word, each with its count."""
        keys = (key.split() for key in self.counts if key.startswith(f"{word} "))
        return [(list(map(int, key[1:])), self.counts[" ".join(key)]) for key in keys]


def figures_of(state: State) -> dict[int | None, Figures]:
    """By `Player.who`, from the sheet as it stands: nothing undone or replaced is counted."""
    game, rules, asked = state.game, state.game.rules, state.practice.question
    seats = [Figures(Counter(games=1)) for _ in game.players]
    if state.finished:
        house = rules.equal_turns, rules.no_doubles, rules.push_your_luck  # in the saved order
        table = " ".join(str(int(number)) for number in (len(seats), rules.target, *house))
        for seat, figures in enumerate(seats):
            figures.counts.update(["finished", f"sat {seat} {table}"])
        for seat in game.winning_seats:
            seats[seat].counts[f"won {len(game.winning_seats)}"] += 1
    being_added = game.latest_turn if asked and asked.sum.step is not Step.GAME else None
    for turn in game.turns():
        figures, dice = seats[turn.seat], game.players[turn.seat].dice
        shown = turn.rolls[: asked.rolls] if asked and turn is being_added else turn.rolls
        figures.counts.update(f"{dice} {min(r.faces)} {max(r.faces)}" for r in shown)
        counted = game.tally.counted(turn, rules)
        if counted and counted.ending and turn is not being_added:
            points, run = counted.points(rules), sum(not roll.is_seven for roll in turn.rolls)
            figures.add(Figures(Counter(turns=1, points=points), points, run))
    return {player.who: figures for player, figures in zip(game.players, seats, strict=True)}


class Totals:
    """A game is counted in when it is won, and out again before it changes."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def by_person(self) -> dict[str, Figures]:
        rows = self._db.run(
            """SELECT person, counts,
                (SELECT max(best_turn) FROM sitters WHERE person = figures.person AND seated = 1),
                (SELECT max(longest_run) FROM sitters WHERE person = figures.person)
            FROM figures"""
        )
        return {id: Figures(_counts(counts), best or 0, run or 0) for id, counts, best, run in rows}

    def uncounted(self) -> list[int]:
        return self._db.column("SELECT id FROM games WHERE counted = 0")

    def count_in(self, state: State) -> None:
        self.count_out(state.id)
        self._db.run_many(
            "UPDATE sitters SET counts = ?, best_turn = ?, longest_run = ? WHERE game = ?"
            " AND who = ?",
            (
                (dumps(figures.counts), figures.best_turn, figures.longest_run, state.id, who)
                for who, figures in figures_of(state).items()
            ),
        )
        self._db.run("UPDATE games SET counted = 1 WHERE id = ?", state.id)
        self.add_game(state.id, 1)

    def count_out(self, game: int) -> None:
        if self._db.value("SELECT counted FROM games WHERE id = ?", game):
            self.add_game(game, -1)
            self._db.run(
                "UPDATE sitters SET counts = NULL, best_turn = NULL, longest_run = NULL"
                " WHERE game = ?",
                game,
            )
            self._db.run("UPDATE games SET counted = 0 WHERE id = ?", game)

    def add_game(self, game: int, times: int) -> None:
        """Add what was counted of a game to its people's totals, or with -1 take it away."""
        sql = (
            "SELECT coalesce(person, ?), counts FROM sitters WHERE game = ? AND counts IS NOT NULL"
        )
        for person, counts in self._db.run(sql, ERASED, game):
            total = _counts(self._db.value("SELECT counts FROM figures WHERE person = ?", person))
            total.update({key: times * count for key, count in _counts(counts).items()})
            self._db.run("REPLACE INTO figures VALUES (?, ?)", person, dumps(+total))


def _counts(text: str | None) -> Counter[str]:
    try:
        return Counter(json.loads(text or "{}"))
    except ValueError:  # damage here must not stop a game being deleted
        return Counter()
