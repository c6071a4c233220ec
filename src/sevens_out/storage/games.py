"""Saved games: a set-up and a log of events each, and the names that they have seated."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from itertools import zip_longest
from typing import Any
from uuid import UUID, uuid4

from sevens_out.model import codec
from sevens_out.model.fields import Fields
from sevens_out.model.saved_game import Logged, SavedGame, Sitter, levels_of
from sevens_out.model.state import Change, Happening, Setup, State
from sevens_out.model.times import stamp, time_from_json
from sevens_out.practice.asking import Answered, LevelSet, Skipped
from sevens_out.practice.learner import Learner
from sevens_out.practice.sums import Level
from sevens_out.rules.events import Joined, Renamed
from sevens_out.rules.names import clean_name
from sevens_out.rules.play import apply
from sevens_out.storage.answers import Answers
from sevens_out.storage.database import Database
from sevens_out.storage.errors import DamagedError, DamagedGameError, NoSuchGameError
from sevens_out.storage.totals import Totals

_LARGEST_ID = 2**63 - 1


class Games:
    def __init__(self, database: Database) -> None:
        self._db = database
        self._answers = Answers(database)
        self._totals = Totals(database)

    def ids(self) -> list[int]:
        return self._db.column("SELECT id FROM games ORDER BY id")

    def copies_of(self, uuid: str) -> list[int]:
        """The game, and any other way that it went on another device."""
        return self._db.column("SELECT id FROM games WHERE uuid = ? ORDER BY id", uuid)

    def load(self, id: int, known: State | None = None) -> State:
        """The game as it is saved now. Only what has happened since `known` is replayed."""
        with self._db.reading(), self._trusting(id):
            if known and known.revision == self._row(id, "revision")[0]:
                return known
            uuid, revision, rewrites, length, latest = self._row(
                id, "uuid, revision, edition, length, latest"
            )
            sitters = self.sitters(id)
            if not known or known.rewrites != rewrites:
                known = State.start(id, self._setup(id, sitters))
            log = self._log(id, sitters, known.length, length)
            questions = self._answers.of_game(uuid, id)
        with self._trusting(id):
            state = known.replaying(event for _, event in log)
            state = state.with_practice(levels_of(sitters), questions)
            change = _practice_change(state, Fields.parse(latest)) if latest else state.change
        return replace(state, revision=revision, rewrites=rewrites, change=change)

    def whole(self, id: int) -> tuple[SavedGame, State]:
        """All that is kept of a game, having checked that it can be played."""
        with self._db.reading(), self._trusting(id):
            uuid, started, length = self._row(id, "uuid, started_at, length")
            sitters = self.sitters(id)
            game = SavedGame(
                str(UUID(uuid)),
                time_from_json(started),
                self._setup(id, sitters),
                self._log(id, sitters, 0, length),
                sitters,
                self._answers.of_game(uuid, id),
            )
        with self._trusting(id):
            for sitter in sitters:
                clean_name(sitter.name)
            return game, game.played(id)

    def sitters(self, id: int) -> list[Sitter]:
        rows = self._db.run(
            "SELECT name, person, level FROM sitters WHERE game = ? ORDER BY who", id
        )
        return [
            Sitter(name, person, Level(level) if level else None) for name, person, level in rows
        ]

    def create(self, setup: Setup, people: Sequence[str | None]) -> int:
        players = tuple(
            replace(player, sitter_id=seat) for seat, player in enumerate(setup.players)
        )
        sitters = [
            Sitter(player.name, person, setup.levels.get(seat))
            for seat, (player, person) in enumerate(zip(players, people, strict=True))
        ]
        with self._db.writing():
            setup = replace(setup, players=players)
            id = self.put(SavedGame(str(uuid4()), datetime.now(UTC), setup, [], sitters, []))
            self._remember_levels(id, list(setup.levels))
        return id

    def put(self, game: SavedGame, id: int | None = None, state: State | None = None) -> int:
        """Write a whole game, as a new one or in the place of one. `state` saves replaying it."""
        id = self._make_room(game, id)
        state = replace(state, id=id) if state else game.played(id)
        seats = _seats_by_sitter(game)
        self._db.run_many(
            "INSERT INTO sitters (game, who, name, person, level, seat) VALUES (?, ?, ?, ?, ?, ?)",
            (
                (id, sitter_id, *sitter, seats[sitter_id])
                for sitter_id, sitter in enumerate(game.sitters)
            ),
        )
        self._write_log(id, 0, game.log)
        self._write_seats(state)
        self._answers.save(game.uuid, id, state.practice.questions)
        self._answers.drop_loose_copies(game.uuid)
        answered = [q.answered_at for q in game.questions if q.answered_at]
        played_at = max([game.log[-1].at if game.log else game.started_at, *answered])
        self._db.run(
            "UPDATE games SET setup = ?, revision = revision + ?, length = ?, finished = ?,"
            " played_at = ? WHERE id = ?",
            codec.dumps(codec.setup_to_json(game.setup)),
            *(state.length, state.length, state.finished, stamp(played_at), id),
        )
        if game.log:
            self._totals.count_in(state)
        return id

    def add_sitter(self, id: int, seat: int, name: str, person: str | None) -> int:
        """Number a name for the event that is about to seat it."""
        sitter_id: int = self._db.value("SELECT count(*) FROM sitters WHERE game = ?", id)
        self._db.run(
            "INSERT INTO sitters (game, who, name, person, seat) VALUES (?, ?, ?, ?, ?)",
            id,
            sitter_id,
            name,
            person,
            seat,
        )
        return sitter_id

    def append(self, before: State, happenings: Sequence[Happening]) -> State:
        """Apply these to a state that was loaded in this transaction, and save them."""
        now, state, log, latest = datetime.now(UTC), before, [], None

        def recall(sitter_id: int | None) -> Learner:
            return self._answers.learner(self.sitters(before.id)[sitter_id or 0].person)

        for event in happenings:
            state = state.after(event, now, recall)
            if isinstance(event, Answered | LevelSet | Skipped):
                flags = {
                    "answered": isinstance(event, Answered),
                    "skipped": isinstance(event, Skipped),
                }
                latest = codec.dumps({"seat": event.seat} | flags)
            else:
                log.append(Logged(now, event))
        self._totals.count_out(state.id)
        self._write_log(state.id, before.length, log)
        if (
            state.game.players is not before.game.players
            or state.practice.levels != before.practice.levels
        ):
            self._write_seats(state)
            self._remember_levels(
                state.id, [sitter_id for sitter_id, _ in _levels(state) - _levels(before)]
            )
        if state.practice is not before.practice:
            pairs = zip_longest(state.practice.questions, before.practice.questions)
            changes = [new for new, old in pairs if new is not old]
            self._answers.save(self._row(state.id, "uuid")[0], state.id, changes)
        self._db.run(
            "UPDATE games SET revision = ?, length = ?, finished = ?, latest = ?, played_at = ?"
            " WHERE id = ?",
            *(state.revision, state.length, state.finished, latest, stamp(now), state.id),
        )
        if state.finished:
            self._totals.count_in(state)
        return state

    def delete(self, id: int, *, with_answers: bool = False) -> None:
        """Its people stay, and so do their answers unless that is asked."""
        with self._db.writing():
            self._answers.release(self._row(id, "uuid")[0], id, keep=not with_answers)
            self._totals.count_out(id)
            self._db.run(
                "UPDATE people SET kept = 1 WHERE id IN (SELECT person FROM sitters"
                " WHERE game = ? AND seated)",
                id,
            )
            unseated = self._db.run("SELECT person FROM sitters WHERE game = ? AND NOT seated", id)
            self._db.run("DELETE FROM games WHERE id = ?", id)
            self._db.run_many(  # misspellings that only this game knew of
                "DELETE FROM people WHERE id = ?1 AND NOT kept"
                " AND NOT EXISTS (SELECT 1 FROM sitters WHERE person = ?1)"
                " AND NOT EXISTS (SELECT 1 FROM questions WHERE person = ?1)"
                " AND NOT EXISTS (SELECT 1 FROM aliases WHERE person = ?1)",
                unseated,
            )

    def _make_room(self, game: SavedGame, id: int | None) -> int:
        started = stamp(game.started_at)
        if id is None:
            self._db.run(
                "INSERT INTO games (uuid, setup, started_at, played_at) VALUES (?, '', ?2, ?2)",
                game.uuid,
                started,
            )
            return int(self._db.value("SELECT last_insert_rowid()"))
        self._answers.release(game.uuid, id)
        self._totals.count_out(id)
        for table in ("events", "sitters"):
            self._db.run(f"DELETE FROM {table} WHERE game = ?", id)
        self._db.run(
            "UPDATE games SET revision = revision + 1, edition = edition + 1, latest = NULL,"
            " damage = NULL, started_at = ? WHERE id = ?",
            *(started, id),
        )
        return id

    def _write_log(self, id: int, length: int, log: list[Logged]) -> None:
        self._db.run_many(
            "INSERT INTO events VALUES (?, ?, ?, ?)",
            (
                (id, number, stamp(at), codec.dumps(codec.event_to_json(event)))
                for number, (at, event) in enumerate(log, length + 1)
            ),
        )

    def _write_seats(self, state: State) -> None:
        self._db.run(
            "UPDATE sitters SET seated = 0, present = 0, level = NULL WHERE game = ?", state.id
        )
        self._db.run_many(
            "UPDATE sitters SET seated = 1, present = ?, level = ? WHERE game = ? AND who = ?",
            (
                (player.present, state.practice.levels.get(seat), state.id, player.sitter_id)
                for seat, player in enumerate(state.game.players)
            ),
        )

    def _remember_levels(self, id: int, sitter_ids: Sequence[int | None]) -> None:
        """The level that somebody last practised at is the one to offer them next time."""
        sitter = "FROM sitters WHERE game = ?1 AND who = ?2"
        self._db.run_many(
            f"UPDATE people SET level = (SELECT level {sitter})"
            f" WHERE id = (SELECT person {sitter})",
            ((id, sitter_id) for sitter_id in sitter_ids),
        )

    def _setup(self, id: int, sitters: list[Sitter]) -> Setup:
        setup, damage = self._row(id, "setup, damage")
        if damage:
            raise ValueError(damage)
        return codec.setup_from_json(Fields.parse(setup), _naming(sitters))

    def _log(self, id: int, sitters: list[Sitter], after: int, length: int) -> list[Logged]:
        rows = self._db.run(
            "SELECT at, body FROM events WHERE game = ? AND number > ? ORDER BY number", id, after
        )
        if after + len(rows) != length:
            raise ValueError("entries are missing")
        naming = _naming(sitters)
        return [
            Logged(time_from_json(at), codec.event_from_json(Fields.parse(body), naming))
            for at, body in rows
        ]

    def _row(self, id: int, columns: str) -> tuple[Any, ...]:
        possible = 0 < id <= _LARGEST_ID
        rows = self._db.run(f"SELECT {columns} FROM games WHERE id = ?", id) if possible else []
        if not rows:
            raise NoSuchGameError(
                "There is no game {id}. The games command lists the saved ones.", id=id
            )
        return tuple(rows[0])

    @contextmanager
    def _trusting(self, id: int) -> Iterator[None]:
        """Whatever was saved was checked first, so what fails to load is damage."""
        try:
            yield
        except (ValueError, TypeError, IndexError, DamagedError) as error:
            reason = error.__cause__ if isinstance(error, DamagedError) else error
            raise DamagedGameError(
                "Game {id} is damaged. Import a backup to replace it, or delete it. (The fault: "
                "{reason}.)",
                id=id,
                reason=str(reason).rstrip("."),
            ) from error


def _levels(state: State) -> set[tuple[int | None, Level]]:
    return {
        (state.game.players[seat].sitter_id, level) for seat, level in state.practice.levels.items()
    }


def _naming(sitters: list[Sitter]) -> codec.Naming:
    def naming(fields: Fields) -> tuple[str, int]:
        sitter_id = fields.get("who", int)
        return sitters[sitter_id].name, sitter_id

    return naming


def _seats_by_sitter(game: SavedGame) -> list[int]:
    seats = list(range(len(game.setup.players)))
    if len(seats) < len(game.sitters):
        played = State.start(0, game.setup).game
        for _, event in game.log:
            played = apply(played, event)
            if isinstance(event, Joined | Renamed) and played.last:
                seats.append(played.last.seat)
    return seats


def _practice_change(state: State, latest: Fields) -> Change | None:
    seat, practice = latest.get("seat", int), state.practice
    if latest.flag("skipped"):
        return Change(Skipped(seat), state.game)
    if not latest.flag("answered"):
        return Change(LevelSet(seat, practice.levels.get(seat)), state.game)
    tried = [q for q in (*practice.done[-1:], practice.question) if q and q.answers]
    return Change(Answered(seat, tried[-1].answers[-1]), state.game) if tried else None
