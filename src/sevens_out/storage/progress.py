"""Running totals of the answers: a cache, so that a report need not read them all."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from sevens_out.model.scores import Counted, Score
from sevens_out.model.times import Period
from sevens_out.practice.slips import Slip
from sevens_out.practice.sums import Kind, SumSkill
from sevens_out.storage.database import Database

_WITHIN = "day BETWEEN ? AND ?"
_KEY = "person, day, kind, skill"


def _counts(*columns: str) -> str:
    return " AND ".join(f"typeof({c}) = 'integer' AND {c} BETWEEN 0 AND 1e9" for c in columns)


def _among(keys: Iterable[str]) -> str:
    return f"IN {tuple(map(str, keys))}"


_A_DAY = "day IS date(day) AND day >= '0001'"
_SOUND_COUNTS = _counts("asked", "right_first_time", "withdrawn")
_SOUND = {
    "progress": f"{_SOUND_COUNTS} AND right_first_time <= asked AND {_A_DAY}"
    f" AND kind {_among(Kind)} AND skill {_among(SumSkill)}",
    "slips": f"{_counts('times')} AND slip {_among(Slip)} AND {_A_DAY}",
}


class Alike(NamedTuple):
    """Answers that are counted together."""

    person: str
    day: str
    kind: str
    skill: str
    withdrawn: bool
    right: bool
    slips: str


class Progress:
    def __init__(self, database: Database, recount: Callable[[], Iterator[None]]) -> None:
        self._db = database
        self._recount = recount

    def of(self, period: Period, *, days: bool = True) -> dict[str, Counted]:
        """By person."""
        if any(self._db.run(f"SELECT 1 FROM {t} WHERE NOT ({ok})") for t, ok in _SOUND.items()):
            self._db.in_batches(self._recount())
        found: dict[str, Counted] = defaultdict(Counted)
        with self._db.reading():
            for id, day, asked, right, _ in self._by("day", period) if days else ():
                if asked:
                    found[id].by_day[day] = Score(asked, right)
            for id, kind, skill, asked, right, withdrawn in self._by("kind, skill", period):
                found[id].add(Kind(kind), SumSkill(skill), Score(asked, right), withdrawn)
            for id, slip, times in self._db.run(
                f"SELECT person, slip, sum(times) FROM slips WHERE {_WITHIN}"
                " GROUP BY person, slip ORDER BY 3 DESC, 2",
                *period.days,
            ):
                found[id].slips[Slip(slip)] = times
        return found

    def _by(self, columns: str, period: Period) -> list[Any]:
        return self._db.run(
            f"SELECT person, {columns}, sum(asked), sum(right_first_time), sum(withdrawn)"
            f" FROM progress WHERE {_WITHIN} GROUP BY person, {columns}",
            *period.days,
        )


def add_to_progress(database: Database, answers: Counter[Alike]) -> None:
    """A count below 0 takes them away. A spoiled row stays as it is, for a report to notice."""
    sums, slips = [], []
    for (*key, withdrawn, right, made), more in answers.items():
        standing, (person, day, *_) = 0 if withdrawn else more, key
        sums += [(*key, standing, standing * right, more * withdrawn)] if more else []
        slips += [(person, slip, day, standing) for slip in made.split() if standing]
    database.run_many(
        f"INSERT INTO progress VALUES (?, ?, ?, ?, ?5, ?6, ?7) ON CONFLICT ({_KEY})"
        " DO UPDATE SET asked = asked + ?5, right_first_time = right_first_time + ?6,"
        f" withdrawn = withdrawn + ?7 WHERE {_SOUND_COUNTS}",
        sums,
    )
    database.run_many(
        "INSERT INTO slips VALUES (?, ?, ?, ?4) ON CONFLICT (person, slip, day)"
        f" DO UPDATE SET times = times + ?4 WHERE {_counts('times')}",
        slips,
    )
    if any(more < 0 for more in answers.values()):
        database.run_many(
            f"DELETE FROM progress WHERE ({_KEY}) = (?, ?, ?, ?) AND asked = 0 AND withdrawn = 0",
            (row[:4] for row in sums),
        )
        database.run_many(
            "DELETE FROM slips WHERE (person, slip, day) = (?, ?, ?) AND times = 0",
            (row[:3] for row in slips),
        )
