"""The people whom the file remembers, and the names and ids that they used to have."""

import hashlib
from collections import Counter
from datetime import UTC, datetime
from typing import Any, NamedTuple

from sevens_out.model.person import Colour, Look, Person, Piece, is_stand_in, new_id
from sevens_out.model.times import stamp
from sevens_out.practice.sums import Level
from sevens_out.rules.names import name_key
from sevens_out.storage.database import Database

_LISTED = """(kept
    OR EXISTS (SELECT 1 FROM sitters WHERE person = people.id AND seated = 1)
    OR EXISTS (SELECT 1 FROM progress WHERE person = people.id))"""
_COLUMNS = f"id, name, piece, colour, level, group_name, computer, {_LISTED}"


class Alias(NamedTuple):
    person: str | None  # None if they were erased


class People:
    def __init__(self, database: Database) -> None:
        self._db = database

    def everyone(self) -> list[Person]:
        """By name, with computers and unlisted spellings."""
        return self._where("1")

    def listed(self) -> list[Person]:
        return [person for person in self.everyone() if person.listed and not person.computer]

    def get(self, id: str | None) -> Person | None:
        return next(iter(self._where("id = ?", id)), None)

    def called(self, name: str) -> list[Person]:
        """Everyone who answers to this name, the likeliest first."""
        found = self._where("key = ?", name_key(name))
        return sorted(found, key=lambda p: (p.computer, not p.listed, p.name != name.strip()))

    def find(self, name: str, *, computer: bool = False) -> Person | None:
        return next((person for person in self.called(name) if person.computer == computer), None)

    def meet(self, name: str, *, computer: bool = False) -> str | None:
        """The id of whoever has this name. Nobody has to register: a new name makes a person."""
        if is_stand_in(name):
            return None
        known = self.find(name, computer=computer)
        return (known or self.add(Person(new_id(), name, computer=computer))).id

    def add(self, person: Person) -> Person:
        piece, colour = self._free_look(person.computer)
        person = person._replace(piece=person.piece or piece, colour=person.colour or colour)
        self._db.run(
            "INSERT INTO people VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(person.id, person.name, name_key(person.name), *person[2:]),
        )
        return person

    def update(self, person: Person) -> None:
        """All but their name. Whoever has been edited stays listed."""
        self._db.run(
            "UPDATE people SET piece = ?, colour = ?, level = ?, group_name = ?, kept = 1"
            " WHERE id = ?",
            *(person.piece, person.colour, person.level, person.group, person.id),
        )

    def respell(self, person: Person, name: str, *, but_game: int = 0) -> None:
        self.add_alias(name_alias(person.name), person.id)
        self._db.run(
            "UPDATE people SET name = ?, key = ? WHERE id = ?", name, name_key(name), person.id
        )
        self._db.run(
            "UPDATE games SET revision = revision + 1, edition = edition + 1"
            " WHERE id IN (SELECT game FROM sitters WHERE person = ? AND game != ?)",
            *(person.id, but_game),
        )
        self._db.run(
            "UPDATE sitters SET name = ? WHERE person = ? AND game != ?", name, person.id, but_game
        )

    def remove(self, person: Person, heir: Person | None) -> None:
        """Once nothing is theirs any more. Whatever meant them now means the heir, or nobody."""
        heir_id = heir.id if heir else None
        self._db.run("UPDATE aliases SET person = ? WHERE person = ?", heir_id, person.id)
        self.add_alias(person.id, heir_id)
        if not person.computer:
            self.add_alias(name_alias(person.name), heir_id)
        self._db.run("DELETE FROM figures WHERE person = ?", person.id)
        self._db.run("DELETE FROM people WHERE id = ?", person.id)

    def add_alias(self, alias: str, person: str | None) -> None:
        self._db.run(
            "REPLACE INTO aliases VALUES (?, ?, ?)", alias, stamp(datetime.now(UTC)), person
        )

    def alias(self, alias: str, when: datetime | None = None) -> Alias | None:
        """Whom an id stands for now, or whom a name stood for at that time."""
        order = "ASC" if when else "DESC"
        rows = self._db.run(
            "SELECT person FROM aliases WHERE alias = ? AND until > ?"
            f" ORDER BY until {order} LIMIT 1",
            *(alias, stamp(when) if when else ""),
        )
        return Alias(*rows[0]) if rows else None

    def looks(self, game: int) -> tuple[Look, ...]:
        """By seat. Somebody who was erased is a grey star."""
        rows = self._db.run(
            """SELECT coalesce(piece, 'star'), coalesce(colour, 'grey'), (
                SELECT best_turn FROM sitters
                WHERE person = own.person AND seated = 1 AND game != ?1
                ORDER BY best_turn DESC LIMIT 1
            ) FROM sitters AS own LEFT JOIN people ON id = own.person
            WHERE game = ?1 AND seated ORDER BY seat""",
            game,
        )
        return tuple(Look(Piece(piece), Colour(colour), best) for piece, colour, best in rows)

    def lately(self) -> list[Person]:
        """The listed, with those of the latest games first."""
        rows = self._db.column(
            "SELECT person FROM sitters WHERE seated ORDER BY game DESC, who DESC LIMIT 200"
        )
        order = {id: place for place, id in enumerate(dict.fromkeys(rows))}
        return sorted(self.listed(), key=lambda person: order.get(person.id, len(order)))

    def games_played(self) -> dict[str, int]:
        return dict(
            self._db.run("SELECT person, count(*) FROM sitters WHERE seated = 1 GROUP BY person")
        )

    def games_naming(self, person: Person) -> list[int]:
        """Even if only in an entry that was undone."""
        return self._db.column("SELECT DISTINCT game FROM sitters WHERE person = ?", person.id)

    def game_together(self, one: Person, other: Person) -> int | None:
        id: int | None = self._db.value(
            "SELECT game FROM sitters WHERE person = ? AND seated = 1"
            " INTERSECT SELECT game FROM sitters WHERE person = ? AND seated = 1",
            *(one.id, other.id),
        )
        return id

    def misspellings(self, person: Person) -> list[Person]:
        """Their name and those that their seats have had, where these are nobody else's."""
        return self._where(
            f"""id != ?1 AND NOT {_LISTED} AND id IN (
                SELECT id FROM people WHERE key = ?2 UNION
                SELECT other.person FROM sitters AS own JOIN sitters AS other USING (game, seat)
                WHERE own.person = ?1)""",
            person.id,
            name_key(person.name),
        )

    def _where(self, condition: str, *values: object) -> list[Person]:
        sql = f"SELECT {_COLUMNS} FROM people WHERE {condition} ORDER BY key, name"
        return [_person(*row) for row in self._db.run(sql, *values)]

    def _free_look(self, computer: bool) -> tuple[Piece, Colour]:
        """The least used piece, in the colour that is least used with it and then overall."""
        rows = self._db.run("SELECT piece, colour, count(*) FROM people GROUP BY 1, 2")
        used: Counter[object] = Counter()
        for piece, colour, count in rows:
            used.update({piece: count, colour: count, (piece, colour): count})
        pieces = [piece for piece in Piece if (piece is Piece.ROBOT) == computer]
        chosen = min(pieces, key=lambda piece: used[piece])
        colours = reversed(Colour) if computer else Colour
        return chosen, min(colours, key=lambda colour: (used[chosen, colour], used[colour]))


def name_alias(name: str) -> str:
    """Recognises a name without keeping it."""
    return hashlib.sha256(name_key(name).encode()).hexdigest()[:20]


def _person(id: str, name: str, piece: str, colour: str, level: str | None, *rest: Any) -> Person:
    group, computer, listed = rest
    return Person(
        id,
        name,
        Piece(piece),
        Colour(colour),
        Level(level) if level else None,
        group,
        bool(computer),
        bool(listed),
    )
