"""Which games are open to guests, and which device holds which seat."""

import hashlib
import os
from collections.abc import Sequence

from sevens_out.model.seating import HOST, Seating
from sevens_out.storage.database import Database


class Devices:
    def __init__(self, database: Database) -> None:
        self._db = database

    def admit(self) -> str:
        """Register a new device, and return the secret by which it will be known."""
        secret = os.urandom(24).hex()
        self._db.run("INSERT INTO devices (secret_hash) VALUES (?)", _hashed(secret))
        return secret

    def device(self, secret: str) -> int | None:
        id: int | None = self._db.value(
            "SELECT id FROM devices WHERE secret_hash = ?", _hashed(secret)
        )
        return id

    def knows(self, device: int | None) -> bool:
        return bool(self._db.run("SELECT 1 FROM devices WHERE id = ?", device))

    def dismiss_devices(self) -> None:
        self._db.run("DELETE FROM devices")

    def close_tables_to_newcomers(self) -> None:
        self._db.run(
            "UPDATE games SET last_guest = (SELECT coalesce(max(id), 0) FROM devices)"
            " WHERE shared AND last_guest IS NULL AND lesson_table IS NULL"
        )

    def seating(self, game: int) -> Seating:
        with self._db.reading():
            rows = self._db.run(
                "SELECT shared, last_guest, by_guests, rematch, lesson_table, closed FROM games"
                " WHERE id = ?",
                game,
            )
            seats = self._db.run(
                "SELECT seat, coalesce(device, ?) FROM seats WHERE game = ?", HOST, game
            )
        if not rows:
            return Seating()
        shared, last_guest, by_guests, rematch, table, closed = rows[0]
        return Seating(
            bool(shared),
            last_guest,
            bool(by_guests),
            rematch,
            table,
            bool(closed),
            frozenset(seats),
        )

    def games_of(self, device: int | None) -> set[int]:
        return set(self._db.column("SELECT game FROM seats WHERE device = ?", device))

    def share(self, game: int, shared: bool = True, *, by_guests: bool = False) -> None:
        self._db.run(
            "UPDATE games SET shared = ?, last_guest = NULL, by_guests = by_guests OR ?"
            " WHERE id = ?",
            *(shared, by_guests, game),
        )

    def seat(self, game: int, seat: int, device: int | None) -> None:
        """With no device, the seat is free."""
        if device is None:
            self._db.run("DELETE FROM seats WHERE game = ? AND seat = ?", game, seat)
        else:
            self._db.run("REPLACE INTO seats VALUES (?, ?, nullif(?, ?))", game, seat, device, HOST)

    def carry_over(self, game: int, rematch: int, old_seats: Sequence[int]) -> None:
        """Give a rematch the devices of the game before it, which follow if that is over."""
        seating = self.seating(game)
        self._db.run(
            "UPDATE games SET shared = ?, last_guest = ?, by_guests = ?, lesson_table = ?"
            " WHERE id = ?",
            *(seating.shared, seating.last_guest, seating.by_guests, seating.lesson_table, rematch),
        )
        for seat, old_seat in enumerate(old_seats):
            self.seat(rematch, seat, seating.devices.get(old_seat))
        self._db.run("UPDATE games SET rematch = ? WHERE id = ? AND finished", rematch, game)

    def latest_rematch(self, game: int) -> tuple[int, bool]:
        """The last of the games that followed this one, or itself; and whether that is finished."""
        id, finished = self._db.run(
            """WITH RECURSIVE chain AS (
                SELECT id, rematch, finished FROM games WHERE id = ?
                UNION SELECT next.id, next.rematch, next.finished
                FROM games AS next JOIN chain ON next.id = chain.rematch
            ) SELECT id, finished FROM chain ORDER BY id DESC LIMIT 1""",
            game,
        )[0]
        return id, bool(finished)


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
