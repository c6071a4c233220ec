"""Questions as they were asked, with their answers. These belong to people, and outlive games."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache

from sevens_out.model import codec
from sevens_out.model.fields import Fields
from sevens_out.model.person import checked_id
from sevens_out.model.saved_game import LooseAnswer
from sevens_out.model.times import Period, local, stamp
from sevens_out.practice.questions import Question, Status
from sevens_out.rules.errors import UnreadableError
from sevens_out.storage.database import Database
from sevens_out.storage.progress import Alike, add_to_progress

# All but the body are copied from it, so that answers can be counted without reading it.
_COLUMNS = (
    "event, place, body, answered_at, day, tries, withdrawn, right_first_time, kind, skill, slips"
)
_VALUES = ", ".join("?" for _ in _COLUMNS.split(","))
_SAME_QUESTION = "(twin.uuid, twin.event, twin.place) = (q.uuid, q.event, q.place)"
_SAME_ANSWER = f"{_SAME_QUESTION} AND twin.answered_at = q.answered_at"
# Each answer once, though two copies of a game share their early ones. Which of two stands goes
# by what they hold, so that every device picks the same.
ANSWERS = f"""(SELECT * FROM questions AS q WHERE answered_at NOT NULL AND person NOT NULL
    AND NOT EXISTS (SELECT 1 FROM questions AS twin WHERE {_SAME_ANSWER} AND
    (twin.withdrawn, -twin.tries, twin.body, twin.id) < (q.withdrawn, -q.tries, q.body, q.id)))"""
_CACHES = ("progress", "slips")
_IN_THE_LESSON = "uuid IN (SELECT uuid FROM games WHERE lesson = ?)"
_WITHOUT_ITS_GAME = "NOT EXISTS (SELECT 1 FROM games WHERE (games.id, games.uuid) = (game, q.uuid))"


class Answers:
    def __init__(self, database: Database) -> None:
        self._db = database

    def of_game(self, uuid: str, game: int) -> list[Question]:
        """Raises a ValueError if one is spoiled."""
        sql = "SELECT event, body FROM questions WHERE uuid = ? AND game = ? ORDER BY event, id"
        found = [(event, _question(body)) for event, body in self._db.run(sql, uuid, game)]
        if any(event != question.event for event, question in found):
            raise UnreadableError("One of its questions doesn't belong to it.")
        return [question for _, question in found]

    def loose(self, *, also_of: Sequence[int] = ()) -> Iterator[LooseAnswer | None]:
        """Those of deleted games, and of these games. None stands for one that can't be read."""
        games = ", ".join(map(str, also_of))
        return self._read(f"{_WITHOUT_ITS_GAME} OR game IN ({games})")

    def since(self, person: str | None, time: str) -> list[Question]:
        """The oldest first."""
        return self._that_count(person, "answered_at > ?", time)

    def of_person(self, person: str, period: Period, lesson: str | None = None) -> list[Question]:
        """The oldest first. A lesson stands in the place of the period."""
        if lesson:
            return self._that_count(person, _IN_THE_LESSON, lesson)
        return self._that_count(person, "day BETWEEN ? AND ?", *period.days)

    def withdrawn_in(self, lesson: str, person: str) -> int:
        sql = f"SELECT count(*) FROM {ANSWERS} WHERE person = ? AND {_IN_THE_LESSON} AND withdrawn"
        return int(self._db.value(sql, person, lesson))

    def latest_wrong(self, person: str, most: int) -> list[Question]:
        """The newest first."""
        sql = (
            f"SELECT body FROM {ANSWERS} WHERE person = ? AND NOT (withdrawn OR right_first_time)"
            " ORDER BY answered_at DESC LIMIT ?"
        )
        return list(_readable(self._db.column(sql, person, most)))

    def _that_count(self, person: str | None, when: str, *values: object) -> list[Question]:
        sql = f"SELECT body FROM {ANSWERS} WHERE person = ? AND {when} AND NOT withdrawn"
        return list(_readable(self._db.column(f"{sql} ORDER BY answered_at, id", person, *values)))

    def _read(self, condition: str) -> Iterator[LooseAnswer | None]:
        """The answered ones among these."""
        rows = self._db.run(
            "SELECT CAST(uuid AS TEXT), (SELECT id FROM people WHERE id = person), body"
            f" FROM questions AS q WHERE {condition} ORDER BY id"
        )
        for uuid, person, body in rows:
            try:
                question = _question(body)
                if question.answers:
                    owner = checked_id(str(person))
                    yield LooseAnswer(codec.uuid_from_json(uuid), owner, question)
            except ValueError:
                yield None


class AnswerWriter(Answers):
    def save(self, uuid: str, game: int, questions: Sequence[Question]) -> None:
        """New ones, and newer versions of old ones."""
        if not questions:
            return
        updated = ", ".join(
            f"{name} = excluded.{name}" for name in ["person", *_COLUMNS.split(",")]
        )
        with self._counting(uuid, min(question.event for question in questions)):
            self._db.run_many(
                f"INSERT INTO questions (game, uuid, person, {_COLUMNS}) VALUES (?1, ?2,"
                f" (SELECT person FROM sitters WHERE game = ?1 AND who = ?3), {_VALUES})"
                f" ON CONFLICT (uuid, event, place, game) DO UPDATE SET {updated}",
                ((game, uuid, question.sitter_id, *_row(question)) for question in questions),
            )
            self._drop_loose_copies("uuid = ?", uuid)

    def release(self, uuid: str, game: int, *, keep: bool = True) -> None:
        """Part a game from its questions. Those that were answered can stay with their people."""
        with self._counting(uuid):
            self._db.run(
                "DELETE FROM questions WHERE uuid = ? AND game = ?"
                " AND (NOT ? OR NOT tries OR person IS NULL)",
                *(uuid, game, keep),
            )
            self._db.run("UPDATE questions SET game = NULL WHERE uuid = ? AND game = ?", uuid, game)
            self._drop_loose_copies("uuid = ?", uuid)

    def add_loose(self, answer: LooseAnswer) -> bool:
        """Whether it was new."""
        event, place, body, answered_at, _, tries, withdrawn, *_ = row = _row(answer.question)
        if self._db.value(
            "SELECT 1 FROM questions WHERE (uuid, event, place, answered_at) = (?, ?, ?, ?) AND"
            " iif(game, tries >= ?5, (withdrawn, -tries, body) <= (?6, -?5, ?7))",
            *(answer.uuid, event, place, answered_at, tries, withdrawn, body),
        ):
            return False
        with self._counting(answer.uuid, answer.question.event):
            self._db.run(
                f"INSERT INTO questions (uuid, person, {_COLUMNS}) VALUES (?, ?, {_VALUES})",
                *(answer.uuid, answer.person, *row),
            )
        return True

    def a_game_of(self, person: str) -> str | None:
        """The UUID of some game in which they were asked."""
        sql = "SELECT uuid FROM questions WHERE person = ? LIMIT 1"
        uuid: str | None = self._db.value(sql, person)
        return uuid

    def transfer(self, uuid: str, person: str, heir: str | None) -> None:
        """Give their questions in one game to somebody else, or with no heir erase them."""
        theirs = "WHERE uuid = ?1 AND +person = ?2"  # the plus makes SQLite search by game
        with self._counting(uuid):
            if heir is None:
                self._db.run(f"DELETE FROM questions {theirs}", uuid, person)
            else:
                self._db.run(f"UPDATE questions SET person = ?3 {theirs}", uuid, person, heir)

    def mend_loose(self) -> Iterator[None]:
        """Whatever has lost its game is a loose answer, or else it is nothing. Then `recount`."""
        ids = self._db.column(f"SELECT id FROM questions AS q WHERE {_WITHOUT_ITS_GAME}")
        for id in ids:
            this = f"id = {id} AND {_WITHOUT_ITS_GAME}"
            sound = list(filter(None, self._read(this)))
            self._db.run(f"DELETE FROM questions AS q WHERE {this}")
            self._db.run_many(
                f"INSERT INTO questions (id, uuid, person, {_COLUMNS}) VALUES (?, ?, ?, {_VALUES})",
                ((id, uuid, person, *_row(question)) for uuid, person, question in sound),
            )
            yield
        for id in ids:
            self._drop_loose_copies("id = ?", id)
            yield

    def recount_from_bodies(self) -> Iterator[None]:
        """Slow, but it trusts nothing that was copied. A spoiled one can no longer be counted."""
        for id in self._db.column("SELECT id FROM questions"):
            body = self._db.value("SELECT body FROM questions WHERE id = ?", id)
            try:
                values = _row(_question(body or ""))[3:]
            except ValueError:
                values = (None, None, 0, 0, 0, "", "", "")
            self._db.run(
                f"UPDATE questions SET ({_COLUMNS.partition('body,')[2]})"
                f" = ({', '.join('?' for _ in values)}) WHERE id = ?",
                *(*values, id),
            )
            yield
        yield from self.recount()

    def recount(self) -> Iterator[None]:
        """Each step is one person's day, so moves between steps are counted exactly once."""
        self._db.run("DELETE FROM learners")
        for cache in _CACHES:
            self._db.run(
                f"DELETE FROM {cache} AS c WHERE NOT EXISTS"
                " (SELECT 1 FROM questions WHERE (person, day) = (c.person, c.day))"
            )
            yield
        its_day = (
            "person = (SELECT person FROM questions WHERE id = ?1)"
            " AND day = (SELECT day FROM questions WHERE id = ?1)"
        )
        for id in self._db.column("SELECT min(id) FROM questions GROUP BY person, day"):
            for cache in _CACHES:
                self._db.run(f"DELETE FROM {cache} WHERE {its_day}", id)
            add_to_progress(self._db, self._counts(its_day, id))
            yield

    @contextmanager
    def _counting(self, uuid: str, from_event: int = 0) -> Iterator[None]:
        """Keeps the running totals true through any change to these questions of a game."""
        chosen = "uuid = ? AND event >= ?", uuid, from_event
        before = self._counts(*chosen)
        yield
        changed = self._counts(*chosen)
        changed.subtract(before)
        add_to_progress(self._db, changed)
        days = {(alike.person, alike.day) for alike, more in changed.items() if more}
        self._db.run_many("DELETE FROM learners WHERE person = ? AND day >= ?", days)

    def _counts(self, condition: str, *values: object) -> Counter[Alike]:
        rows = self._db.run(
            "SELECT person, CAST(day AS TEXT), kind, skill, withdrawn != 0,"
            f" right_first_time != 0, CAST(slips AS TEXT), count(*) FROM {ANSWERS}"
            f" WHERE {condition} AND day NOT NULL AND person IN (SELECT id FROM people)"
            " GROUP BY 1, 2, 3, 4, 5, 6, 7",
            *values,
        )
        return Counter({Alike(*alike): count for *alike, count in rows})

    def _drop_loose_copies(self, condition: str, *values: object) -> None:
        """A game takes back its own answers, once it has got as far with them."""
        self._db.run(
            f"""DELETE FROM questions AS q WHERE {condition} AND game IS NULL AND EXISTS (
                SELECT 1 FROM questions AS twin
                WHERE {_SAME_ANSWER} AND twin.game NOT NULL AND twin.tries >= q.tries)""",
            *values,
        )


def _question(body: str | bytes) -> Question:
    return codec.question_from_json(Fields.parse(body))


# A class's answers of one day are read again after every move.
_recent_question = lru_cache(2000)(_question)


def _readable(bodies: Iterable[str]) -> Iterator[Question]:
    """Damage to one game's answers is no reason to stop another game, or a report."""
    for body in bodies:
        with suppress(ValueError):
            yield _recent_question(body)


def _row(question: Question) -> tuple[object, ...]:
    at = question.answered_at
    return (
        question.event,
        f"{question.rolls} {question.sum.step}",
        codec.dumps(codec.question_to_json(question)),
        at and stamp(at),
        at and str(local(at).date()),
        len(question.answers),
        question.status is Status.WITHDRAWN,
        question.right_first_time,
        question.sum.kind,
        question.sum.skill,
        " ".join(sorted(question.slips)),
    )
