"""Each person's figures over all their games, kept as running totals."""

import json
from collections import Counter

from sevens_out.model.codec import dumps
from sevens_out.model.figures import Figures, figures_of
from sevens_out.model.state import State
from sevens_out.storage.database import Database

ERASED = ""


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
                (dumps(figures.counts), figures.best_turn, figures.longest_run, state.id, sitter_id)
                for sitter_id, figures in figures_of(state).items()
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
