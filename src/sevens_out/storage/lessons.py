"""The games of the lesson that is open. There is at most one such lesson."""

from sevens_out.storage.database import Database

_IN_THE_LESSON = "lesson_table IS NOT NULL"


class LessonTables:
    def __init__(self, database: Database) -> None:
        self._db = database

    def playing(self) -> dict[int, int]:
        """Each table's latest game, by the table's number."""
        sql = f"SELECT lesson_table, max(id) FROM games WHERE {_IN_THE_LESSON} GROUP BY 1"
        return dict(self._db.run(sql))

    def revisions(self) -> dict[int, int]:
        """Of all its games, by id."""
        sql = f"SELECT id, CAST(revision AS INT) FROM games WHERE {_IN_THE_LESSON}"
        return dict(sorted(self._db.run(sql)))

    def rights(self, person: str | None) -> list[bool]:
        """Whether each of their sums in this lesson was right first time, the oldest first."""
        rows = self._db.column(
            "SELECT right_first_time FROM games CROSS JOIN questions USING (uuid)"
            f" WHERE {_IN_THE_LESSON} AND game = games.id AND +person = ?"
            " AND tries AND NOT withdrawn ORDER BY answered_at",
            person,
        )
        return list(map(bool, rows))


class LessonWriter(LessonTables):
    def close(self) -> None:
        self._db.run(
            f"UPDATE games SET lesson_table = NULL, shared = 0, closed = 1 WHERE {_IN_THE_LESSON}"
        )
