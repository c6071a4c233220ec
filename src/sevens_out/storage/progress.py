"""Running totals of the answers, so that a report need not read them all."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from sevens_out.model.times import Period
from sevens_out.storage.database import Database

_WITHIN = "day BETWEEN ? AND ?"
_KEY = "person, day, kind, skill, helped"


class Progress:
    def __init__(self, database: Database) -> None:
        self._db = database

    def asked(self) -> dict[str, int]:
        return dict(self._db.run("SELECT person, sum(asked) FROM progress GROUP BY person"))

    def by_day(self, period: Period) -> list[tuple[str, str, int, int]]:
        """Person, day, and how many were asked and right first time."""
        return self._db.run(
            "SELECT person, day, sum(asked), sum(right_first_time)"
            f" FROM progress WHERE {_WITHIN} AND asked GROUP BY person, day",
            *period.days,
        )

    def by_sum(self, period: Period) -> list[tuple[str, str, str, int, int, int, int]]:
        """Person, kind and skill, and how many were asked, right, helped and withdrawn."""
        return self._db.run(
            "SELECT person, kind, skill, sum(asked), sum(right_first_time), sum(asked * helped),"
            f" sum(withdrawn) FROM progress WHERE {_WITHIN} GROUP BY person, kind, skill",
            *period.days,
        )

    def slips(self, period: Period) -> list[tuple[str, str, int]]:
        """Person, slip and times, the commonest first."""
        return self._db.run(
            f"SELECT person, slip, sum(times) FROM slips WHERE {_WITHIN} GROUP BY person, slip"
            " ORDER BY 3 DESC, 2",
            *period.days,
        )

    @contextmanager
    def recounting(self, uuid: str, from_event: int = 0) -> Iterator[None]:
        """Keeps the totals true through any change to these questions of a game."""
        columns = f"{_KEY}, withdrawn, right_first_time, slips"
        sql = f"SELECT {columns} FROM answers WHERE uuid = ? AND event >= ?"
        before = self._db.run(sql, uuid, from_event)
        yield
        changed = Counter(self._db.run(sql, uuid, from_event))
        changed.subtract(before)
        for (*key, withdrawn, right, slips), more in changed.items():
            if more:
                standing, (person, day, *_) = 0 if withdrawn else more, key
                self._count_sums(key, standing, standing * right, more * withdrawn)
                for slip in slips.split() if standing else ():
                    self._count_slips((person, slip, day), standing)

    def _count_sums(self, key: list[object], asked: int, right: int, withdrawn: int) -> None:
        self._db.run(
            f"INSERT INTO progress VALUES (?, ?, ?, ?, ?, ?6, ?7, ?8) ON CONFLICT ({_KEY})"
            " DO UPDATE SET asked = asked + ?6, right_first_time = right_first_time + ?7,"
            " withdrawn = withdrawn + ?8",
            *(*key, asked, right, withdrawn),
        )
        self._db.run(
            f"DELETE FROM progress WHERE ({_KEY}) = (?, ?, ?, ?, ?)"
            " AND NOT (asked OR right_first_time OR withdrawn)",
            *key,
        )

    def _count_slips(self, key: tuple[str, str, str], times: int) -> None:
        self._db.run(
            "INSERT INTO slips VALUES (?, ?, ?, ?4) ON CONFLICT (person, slip, day) DO UPDATE"
            " SET times = times + ?4",
            *(*key, times),
        )
        self._db.run("DELETE FROM slips WHERE (person, slip, day) = (?, ?, ?) AND NOT times", *key)
