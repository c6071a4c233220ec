"""Questions as they were asked, with their answers. These belong to people, and outlive games."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from sevens_out.model import codec
from sevens_out.model.fields import Fields
from sevens_out.model.saved_game import LooseAnswer
from sevens_out.model.times import Period, local, stamp
from sevens_out.practice.learner import REMEMBERED, Learner
from sevens_out.practice.questions import Help, Question, Status
from sevens_out.practice.slips import Slip
from sevens_out.practice.sums import SumSkill
from sevens_out.storage.database import Database
from sevens_out.storage.progress import Progress

_COLUMNS = (
    "event, place, body, answered_at, day, tries, withdrawn, right_first_time,"
    " kind, skill, helped, slips"
)
_PERSON_OF = "(SELECT person FROM sitters WHERE game = ?1 AND who = ?3)"
_THEIRS = "person = ? AND day BETWEEN ? AND ? AND NOT withdrawn"


class Answers:
    def __init__(self, database: Database) -> None:
        self._db = database
        self._recounting = Progress(database).recounting

    def of_game(self, uuid: str, game: int) -> list[Question]:
        sql = "SELECT body FROM questions WHERE uuid = ? AND game = ? ORDER BY event, id"
        return [_question(body) for body in self._db.column(sql, uuid, game)]

    def save(self, uuid: str, game: int, questions: Sequence[Question]) -> None:
        """New ones, and newer versions of old ones."""
        if not questions:
            return
        names = _COLUMNS.split(", ")
        updated = ", ".join(f"{name} = excluded.{name}" for name in ["person", *names])
        with self._recounting(uuid, min(question.event for question in questions)):
            self._db.run_many(
                f"INSERT INTO questions (game, uuid, person, {_COLUMNS})"
                f" VALUES (?1, ?2, {_PERSON_OF}{', ?' * len(names)})"
                f" ON CONFLICT (uuid, event, place, game) DO UPDATE SET {updated}",
                ((game, uuid, question.sitter_id, *_row(question)) for question in questions),
            )

    def release(self, uuid: str, game: int, *, keep: bool = True) -> None:
        """Part a game from its questions. Those that were answered can stay with their people."""
        with self._recounting(uuid):
            self._db.run(
                "DELETE FROM questions WHERE uuid = ? AND game = ?"
                " AND (NOT ? OR NOT tries OR person IS NULL)",
                *(uuid, game, keep),
            )
            self._db.run("UPDATE questions SET game = NULL WHERE uuid = ? AND game = ?", uuid, game)

    def drop_loose_copies(self, uuid: str) -> None:
        """A game that comes back takes its answers back."""
        loose = "uuid = ? AND game IS NULL"
        if self._db.value(f"SELECT 1 FROM questions WHERE {loose} LIMIT 1", uuid):
            with self._recounting(uuid):
                self._db.run(
                    f"""DELETE FROM questions AS q WHERE {loose} AND EXISTS (
                        SELECT 1 FROM questions AS twin WHERE twin.game IS NOT NULL
                        AND (twin.uuid, twin.event, twin.place) = (q.uuid, q.event, q.place)
                        AND twin.answered_at = q.answered_at AND twin.tries >= q.tries)""",
                    uuid,
                )

    def add_loose(self, answer: LooseAnswer) -> bool:
        """Whether it was new."""
        event, place, _, answered_at, _, tries, *_ = row = _row(answer.question)
        if self._db.value(
            "SELECT 1 FROM questions WHERE (uuid, event, place, answered_at) = (?, ?, ?, ?)"
            " AND tries >= ?",
            *(answer.uuid, event, place, answered_at, tries),
        ):
            return False
        with self._recounting(answer.uuid, answer.question.event):
            self._db.run(
                f"INSERT INTO questions (uuid, person, {_COLUMNS}) VALUES (?, ?{', ?' * len(row)})",
                *(answer.uuid, answer.person, *row),
            )
        return True

    def loose(self, *, also_of: Sequence[int] = ()) -> Iterator[LooseAnswer | None]:
        """Those of deleted games, and of these games. None stands for one that can't be read."""
        games = ", ".join(map(str, also_of))
        rows = self._db.run(
            "SELECT uuid, person, CAST(body AS BLOB) FROM questions WHERE tries"
            " AND person IS NOT NULL"
            f" AND (game IS NULL OR game IN ({games})) ORDER BY id"
        )
        for uuid, person, body in rows:
            try:
                yield LooseAnswer(uuid, person, _question(body))
            except ValueError:
                yield None

    def a_game_of(self, person: str) -> str | None:
        """The UUID of some game in which they were asked."""
        uuid: str | None = self._db.value(
            "SELECT uuid FROM questions WHERE person = ? LIMIT 1", person
        )
        return uuid

    def transfer(self, uuid: str, person: str, heir: str | None) -> None:
        """Give their questions in one game to somebody else, or with no heir erase them."""
        theirs = "WHERE uuid = ?1 AND +person = ?2"  # the plus makes SQLite search by game
        with self._recounting(uuid):
            if heir is None:
                self._db.run(f"DELETE FROM questions {theirs}", uuid, person)
            else:
                self._db.run(f"UPDATE questions SET person = ?3 {theirs}", uuid, person, heir)

    def learner(self, person: str | None) -> Learner:
        """Worked out afresh, so that it follows every undo, merge and import."""
        sql = (
            "SELECT body FROM answers WHERE person = ? AND NOT withdrawn"
            " ORDER BY answered_at DESC, id DESC LIMIT ?"
        )
        return Learner.of(_readable(reversed(self._db.column(sql, person, REMEMBERED))))

    def of_person(self, person: str, period: Period) -> list[Question]:
        """Those that count, the oldest first."""
        sql = f"SELECT body FROM answers WHERE {_THEIRS} ORDER BY answered_at, id"
        return list(_readable(self._db.column(sql, person, *period.days)))

    def latest_wrong(
        self, person: str, period: Period, like: Slip | SumSkill, most: int
    ) -> list[Question]:
        """With this slip, or of this skill. The newest first."""
        fits = "skill = ?" if isinstance(like, SumSkill) else "instr(slips, ?)"
        sql = (
            f"SELECT body FROM answers WHERE {_THEIRS} AND NOT right_first_time AND {fits}"
            " ORDER BY answered_at DESC LIMIT ?"
        )
        return list(_readable(self._db.column(sql, person, *period.days, like, most)))


def _question(body: str | bytes) -> Question:
    return codec.question_from_json(Fields.parse(body))


def _readable(bodies: Iterable[str]) -> Iterator[Question]:
    """Damage to one game's answers is no reason to stop another game, or a report."""
    for body in bodies:
        with suppress(ValueError):
            yield _question(body)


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
        question.help is not Help.NONE,
        " ".join(sorted(question.slips)),
    )
