"""The games of the lesson that is open. There is at most one such lesson."""

from datetime import UTC, datetime

from sevens_out.model.times import stamp
from sevens_out.storage.database import Database

_IN_THE_LESSON = "lesson_table IS NOT NULL"


class LessonTables:
    def __init__(self, database: Database) -> None:
        self._db = database

    def add(self, game: int, table: int) -> None:
        self._db.run("UPDATE games SET lesson_table = ? WHERE id = ?", table, game)

    def playing(self) -> dict[int, int]:
        """Each table's latest game, by the table's number."""
        sql = f"SELECT lesson_table, max(id) FROM games WHERE {_IN_THE_LESSON} GROUP BY 1"
        return dict(self._db.run(sql))

    def games(self) -> list[int]:
        return sorted(self._db.column(f"SELECT id FROM games WHERE {_IN_THE_LESSON}"))

    def rights(self, person: str) -> list[bool]:
        """Whether each of their sums in this lesson was right first time, the oldest first."""
        rows = self._db.column(
            "SELECT right_first_time FROM games CROSS JOIN questions USING (uuid)"
            f" WHERE {_IN_THE_LESSON} AND game = games.id AND +person = ?"
            " AND tries AND NOT withdrawn ORDER BY answered_at",
            person,
        )
        return list(map(bool, rows))

    def note_sitting_down(self, game: int) -> None:
        """A table is not idle for the time that it took to hand out the tablets."""
        self._db.run("UPDATE games SET played_at = ? WHERE id = ?", stamp(datetime.now(UTC)), game)

    def progress(self) -> str:
        """Changes with anything that happens in the lesson."""
        sql = f"SELECT total(id + revision) FROM games WHERE {_IN_THE_LESSON}"
        return str(self._db.value(sql))

    def close(self) -> None:
        self._db.run(
            f"UPDATE games SET lesson_table = NULL, shared = 0, closed = 1 WHERE {_IN_THE_LESSON}"
        )
