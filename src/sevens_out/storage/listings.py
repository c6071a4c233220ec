"""Finding games without replaying them."""

from datetime import UTC, datetime, timedelta

from sevens_out.model.saved_game import Listing
from sevens_out.model.times import stamp, time_from_json
from sevens_out.storage.database import Database

STILL_AT_THE_TABLE = timedelta(minutes=20)


class Listings:
    def __init__(self, database: Database) -> None:
        self._db = database

    def recent(
        self, *, finished: bool | None = None, most: int = -1, guest: int | None = None
    ) -> list[Listing]:
        """The most recently played first, without those that are known to be damaged.

        For a guest's device, only open tables that it may see and finished ones that it sat at.
        """
        if finished is None:
            both = [
                listing
                for over in (False, True)
                for listing in self.recent(finished=over, most=most, guest=guest)
            ]
            both.sort(key=lambda listing: (listing.played_at, listing.id), reverse=True)
            return both if most < 0 else both[:most]
        rows = self._db.run(
            """SELECT id, played_at, closed FROM games
            WHERE finished = ?1 AND damage IS NULL AND (
                ?2 IS NULL OR shared AND ?2 <= coalesce(last_guest, ?2)
                AND (NOT finished OR EXISTS (SELECT 1 FROM seats WHERE game = id AND device = ?2))
            ) ORDER BY played_at DESC, id DESC LIMIT ?3""",
            *(finished, guest, most),
        )
        names = "SELECT name FROM sitters WHERE game = ? AND present ORDER BY seat"
        return [
            Listing(id, finished, _time(at), self._db.column(names, id), bool(closed))
            for id, at, closed in rows
        ]

    def latest(self, *, finished: bool | None = None) -> int | None:
        return next((listing.id for listing in self.recent(finished=finished, most=1)), None)

    def played_at(self, id: int) -> datetime:
        return _time(self._db.value("SELECT played_at FROM games WHERE id = ?", id))

    def known_damaged(self) -> list[int]:
        """Those that migration could not read. Other damage shows when a game is loaded."""
        return self._db.column("SELECT id FROM games WHERE damage IS NOT NULL")

    def also_playing(self, id: int) -> dict[str, int]:
        """This game's people who are at another table right now, by name, with that table."""
        rows = self._db.run(
            """SELECT own.name, games.id FROM games
            CROSS JOIN sitters AS other ON other.game = games.id AND other.present
            CROSS JOIN sitters AS own ON own.game = ?1 AND own.seated AND +own.person = other.person
            CROSS JOIN people ON people.id = own.person AND NOT people.computer
            WHERE finished = 0 AND NOT closed AND played_at > ?2 AND games.id != ?1
            ORDER BY played_at, own.seat""",
            *(id, stamp(datetime.now(UTC) - STILL_AT_THE_TABLE)),
        )
        return dict(rows)


def _time(text: str) -> datetime:
    try:
        return time_from_json(text)
    except (ValueError, TypeError):  # only a copy, and no reason to lose sight of the game
        return datetime(2000, 1, 1, tzinfo=UTC)
