"""Each person's figures over all their games: a cache, which is counted again if it is spoiled."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress

from sevens_out.model.codec import dumps
from sevens_out.model.fields import expect
from sevens_out.model.figures import Figures, counts_from_json, figures_of
from sevens_out.model.saved_game import Summary
from sevens_out.model.state import State
from sevens_out.storage.database import Database
from sevens_out.storage.errors import DamagedGameError, NoSuchGameError, StorageError

ERASED = ""  # in the place of a person's id: their rolls still say whether the dice are fair
_SPOILED = "?"


class Totals:
    def __init__(self, database: Database) -> None:
        self._db = database

    def by_person(self, load: Callable[[int], State]) -> tuple[dict[str, Figures], list[int]]:
        """Also the games that could not be counted, since `load` found them damaged."""
        try:
            self._counted()
        except ValueError:
            self._db.in_batches(TotalsWriter(self._db).recount())
        with suppress(StorageError):  # on a full disk they are replayed each time instead
            self._count_open_games(load)
        with self._db.reading():
            figures, damaged = defaultdict(Figures, self._counted()), []
            for id in self._db.column("SELECT id FROM games WHERE counted = 0"):
                try:
                    state = load(id)
                except DamagedGameError:
                    damaged.append(id)
                    continue
                for seat, more in enumerate(figures_of(state)):
                    figures[state.person_at(seat) or ERASED].add(more)
        return figures, damaged

    def _counted(self) -> dict[str, Figures]:
        rows = self._db.run(
            """SELECT person, counts,
                (SELECT max(best_turn) FROM sitters WHERE person = figures.person AND seated = 1),
                (SELECT max(longest_run) FROM sitters WHERE person = figures.person)
            FROM figures"""
        )
        return {id: _figures(counts, best or 0, run or 0) for id, counts, best, run in rows}

    def _count_open_games(self, load: Callable[[int], State]) -> None:
        """So that a game that was abandoned is replayed once, and not for every report."""

        def steps() -> Iterator[None]:
            for id in ids:
                with suppress(DamagedGameError, NoSuchGameError):
                    TotalsWriter(self._db).count_in(id, Summary.of(load(id)))
                yield

        if ids := self._db.column("SELECT id FROM games WHERE counted = 0 AND damage IS NULL"):
            self._db.in_batches(steps())


class TotalsWriter(Totals):
    """Each sitter keeps its game's share, so that a game can be counted out before it changes."""

    def count_in(self, game: int, summary: Summary) -> None:
        self.count_out(game)
        self._db.run_many(
            "UPDATE sitters SET counts = ?, best_turn = ?, longest_run = ?"
            " WHERE game = ? AND who = ?",
            (
                (dumps(share.counts), share.best_turn, share.longest_run, game, player.sitter_id)
                for player, share in zip(summary.players, summary.figures, strict=True)
            ),
        )
        self._db.run("UPDATE games SET counted = 1 WHERE id = ?", game)
        self.add_shares(game, 1)

    def count_out(self, game: int) -> None:
        if self.add_shares(game, -1):
            self._forget_shares(game)

    def add_shares(self, game: int, times: int) -> bool:
        """Add them to their people's totals, or with -1 take them away. False if it has none."""
        sql = "SELECT coalesce(person, ?), counts FROM sitters WHERE game = ? AND counts NOT NULL"
        shares = self._db.run(sql, ERASED, game)
        for person, share in shares:
            saved = self._db.value("SELECT counts FROM figures WHERE person = ?", person)
            try:
                total = counts_from_json(saved or "{}")
                total.update({key: times * n for key, n in counts_from_json(share).items()})
                saved = dumps({key: count for key, count in total.items() if count})
            except ValueError:  # no reason to stop a move, or a game being deleted
                saved = _SPOILED
            self._db.run("REPLACE INTO figures VALUES (?, ?)", person, saved)
        return bool(shares)

    def recount(self) -> Iterator[None]:
        """From the shares. A game whose share is spoiled is replayed by the next report."""
        has_one = "(seated OR counts NOT NULL OR best_turn NOT NULL)"
        for game in self._db.column(f"SELECT DISTINCT game FROM sitters WHERE {has_one}"):
            try:
                self._total(f"game = ? AND {has_one}", game)
            except ValueError:
                self.add_shares(game, -1)
                self._forget_shares(game)
            else:
                self._db.run("UPDATE games SET counted = 1 WHERE id = ? AND counted != 1", game)
            yield
        everyone = "SELECT DISTINCT coalesce(person, ?) FROM sitters"
        self._db.run(f"DELETE FROM figures WHERE person NOT IN ({everyone})", ERASED)
        for person in self._db.column(everyone, ERASED):
            total = self._total("person IS nullif(?, ?) AND counts NOT NULL", person, ERASED)
            self._db.run("REPLACE INTO figures VALUES (?, ?)", person, dumps(+total.counts))
            yield

    def _total(self, condition: str, *values: object) -> Figures:
        sql, total = "SELECT counts, best_turn, longest_run FROM sitters", Figures()
        for share in self._db.run(f"{sql} WHERE {condition}", *values):
            total.add(_figures(*share))
        return total

    def _forget_shares(self, game: int) -> None:
        self._db.run(
            "UPDATE sitters SET counts = NULL, best_turn = NULL, longest_run = NULL WHERE game = ?",
            game,
        )
        self._db.run("UPDATE games SET counted = 0 WHERE id = ?", game)


def _figures(counts: str, best_turn: object, longest_run: object) -> Figures:
    best, run = expect(best_turn, int, "best_turn"), expect(longest_run, int, "longest_run")
    return Figures(counts_from_json(counts), best, run)
