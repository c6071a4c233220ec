"""The data file, read with nothing but SQLite."""

import json
import sqlite3
from contextlib import closing


class DataFile:
    def __init__(self, home):
        self._path = home / "sevens-out.sqlite3"

    def rows(self, sql, *values):
        with closing(sqlite3.connect(self._path)) as database:
            return database.execute(sql, values).fetchall()

    def column(self, sql, *values):
        return [value for (value,) in self.rows(sql, *values)]

    def settings(self):
        return dict(self.rows("SELECT name, value FROM settings"))

    def id_of(self, name):
        (id,) = self.column("SELECT id FROM people WHERE name = ?", name)
        return id

    def group(self, group):
        sql = "SELECT name, level FROM people WHERE group_name = ?"
        return dict(self.rows(sql, group))

    def figures(self):
        rows = self.rows("SELECT name, counts FROM figures JOIN people ON id = person")
        return {name: json.loads(counts) for name, counts in rows}

    def seats_held(self, game):
        return self.column("SELECT seat FROM seats WHERE game = ? ORDER BY seat", game)

    def lesson(self):
        """The names at each game of the open lesson, table by table."""
        games = self.column(
            "SELECT id FROM games WHERE lesson_table AND NOT closed ORDER BY lesson_table"
        )
        sql = "SELECT name FROM sitters WHERE game = ? AND present ORDER BY seat"
        return {game: self.column(sql, game) for game in games}
