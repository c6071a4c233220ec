"""Bringing an older file up to date, in one transaction."""

import json
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from sevens_out.model.fields import Fields
from sevens_out.model.lesson import Lesson
from sevens_out.model.person import new_id
from sevens_out.model.saved_game import Checked
from sevens_out.model.settings import Choices, Setting
from sevens_out.model.times import local, stamp, time_from_json
from sevens_out.practice.ladder import Stage
from sevens_out.practice.sums import Level
from sevens_out.rules.names import clean_name
from sevens_out.storage.database import Database
from sevens_out.storage.errors import DamagedError
from sevens_out.storage.old.copy import keep_a_copy
from sevens_out.storage.old.format_1 import OldGame, Spellings
from sevens_out.storage.writing import Writer

_READING = 0.35  # its share of the time


class _Row(NamedTuple):
    id: int
    uuid: str
    started_at: str
    played_at: str
    revision: int
    shared: int
    rematch: int | None
    finished: int


def migrate(database: Database, progress: Callable[[float], None]) -> None:
    database.run("PRAGMA foreign_keys = OFF")  # or dropping a table would empty it row by row
    with database.writing():
        if database.format == 1:  # asked again, since another process may have got there first
            keep_a_copy(database)
            _rewrite(database, progress)
        elif database.format == 2:
            _add_the_ladder(database)
            _add_lessons(database)
    database.run("PRAGMA foreign_keys = ON")


def _add_the_ladder(database: Database) -> None:
    """Everyone's stage follows from their answers, but a child who counts may have none yet."""
    database.run("DROP VIEW answers")
    database.run("ALTER TABLE questions DROP COLUMN helped")
    database.run("DROP TABLE progress")  # which was split by that column too
    database.run("DROP INDEX games_of_lesson")
    database.run("ALTER TABLE games ADD COLUMN lesson TEXT")
    database.create_tables()
    list(Writer(database).answers.recount())
    database.run(
        "INSERT INTO starts SELECT id, ?, ? FROM people WHERE level = ?"
        " AND NOT EXISTS (SELECT 1 FROM questions WHERE person = people.id AND tries)",
        *(stamp(datetime.now(UTC)), Stage.COUNTING, Level.COUNT),
    )


def _add_lessons(database: Database) -> None:
    """Format 2 only marked a lesson's games. Those that had ended are grouped by day and class."""
    file, settings = Writer(database), dict(database.run("SELECT name, value FROM settings"))
    served = "lesson's group" in settings
    lessons: dict[object, Lesson] = {}
    for game, table, began, played, group in database.run(
        """SELECT id, lesson_table, started_at, played_at, (
            SELECT group_name FROM sitters JOIN people ON people.id = person WHERE game = games.id
        ) FROM games WHERE closed OR lesson_table NOT NULL ORDER BY id"""
    ):
        with suppress(ValueError, TypeError):  # a damaged game is named when it is opened
            began, ended = time_from_json(began), None if table else time_from_json(played)
            key = "open" if table else (local(began).date(), group)
            choices = (table and Choices.from_json(settings.get(Setting.LESSON))) or Choices()
            group = settings.get("lesson's group") if table else group
            lesson = lessons.setdefault(key, Lesson(new_id(), group, choices, began))
            file.lessons.put(
                lesson._replace(ended_at=ended), on_a_tablet=bool(table and not served)
            )
            file.lessons.add_game(game, lesson.id, table)


def _rewrite(database: Database, progress: Callable[[float], None]) -> None:
    rows = [
        _Row(*row)
        for row in database.run(f"SELECT {', '.join(_Row._fields)} FROM games ORDER BY id")
    ]
    games: dict[int, OldGame] = {}
    damaged: dict[int, list[str]] = {}  # with who was playing, so that they can be erased
    for done, row in enumerate(rows):
        progress(_READING * done / len(rows))
        try:
            games[row.id] = _read(database, row)
        except (ValueError, TypeError, DamagedError):
            damaged[row.id] = _names(database, row.id)
    seats = database.run("SELECT game, seat, device FROM seats")
    last_id = database.value("SELECT seq FROM sqlite_sequence WHERE name = 'games'")
    for table in ("seats", "events", "games"):
        database.run(f"DROP TABLE {table}")
    database.create_tables()
    database.run("INSERT INTO sqlite_sequence VALUES ('games', ?)", last_id or 0)
    database.run_many("INSERT INTO seats VALUES (?, ?, ?)", seats)
    file = Writer(database)
    spellings = Spellings(list(games.values()))
    for person in spellings.people:
        file.people.add(person)
    for done, row in enumerate(rows):
        progress(_READING + (1 - _READING) * done / len(rows))
        database.run(
            f"INSERT INTO games (setup, damage, {', '.join(_Row._fields)})"
            f" VALUES ('', ?{', ?' * len(row)})",
            *(None if row.id in games else "it could not be read in the old file", *row),
        )
        for seat, name in enumerate(damaged.get(row.id, [])):
            file.games.add_sitter(row.id, seat, name, file.people.meet(name))
        if row.id in games:
            file.games.put(Checked.of(games.pop(row.id).saved(spellings.id_of)), row.id)
            database.run(
                "UPDATE games SET revision = ?, played_at = ? WHERE id = ?",
                row.revision,
                row.played_at,
                row.id,
            )


def _read(database: Database, row: _Row) -> OldGame:
    setup, length = database.run("SELECT setup, length FROM games WHERE id = ?", row.id)[0]
    events = database.run("SELECT at, body FROM events WHERE game = ? ORDER BY number", row.id)
    if len(events) != length:
        raise ValueError("entries are missing")
    game = OldGame(row.uuid, time_from_json(row.started_at), Fields.parse(setup))
    for at, body in events:
        game.add(time_from_json(at), Fields.parse(body))
    game.close()
    return game


def _names(database: Database, id: int) -> list[str]:
    try:
        return list(
            map(clean_name, json.loads(database.value("SELECT names FROM games WHERE id = ?", id)))
        )
    except (ValueError, TypeError, AttributeError, DamagedError):
        return []
