"""The files that a lesson's tablets hand in, where children typed their own names."""

from collections.abc import Mapping
from datetime import datetime
from difflib import SequenceMatcher
from typing import NamedTuple

from sevens_out.backup.archive import Archive, read_archive
from sevens_out.backup.exporting import export_games
from sevens_out.backup.importing import Imported, take_in
from sevens_out.model.person import Person
from sevens_out.rules.errors import BadFileError, RuleError, quoted
from sevens_out.rules.names import name_key
from sevens_out.storage.people import name_alias
from sevens_out.storage.store import Store
from sevens_out.storage.writing import writing
from sevens_out.table import lessons
from sevens_out.table.people import with_id

NEW = "new"  # in the place of a person's id


class Stranger(NamedTuple):
    """A name that matches nobody here."""

    person: Person
    sat_with: list[str]
    may_be: list[Person]  # the likeliest first


def read_files(files: list[tuple[str, bytes]]) -> list[Archive]:
    """Each with its name."""
    archives = []
    for name, data in files:
        try:
            archives.append(read_archive(data))
        except BadFileError as error:
            raise BadFileError(
                "{file}: {problem} Nothing was imported.", file=quoted(name), problem=error
            ) from error
    return archives


def strangers_in(store: Store, archives: list[Archive]) -> list[Stranger]:
    everyone, found = store.people.listed(), {}
    for archive in archives if everyone else ():
        for game in archive.games:
            for name, id, _level in game.seated:
                if id and _is_a_stranger(store, archive.people[id], game.game.started_at):
                    others = [sitter.name for sitter in game.seated if sitter.person != id]
                    elsewhere = [
                        p for p in everyone if name_key(p.name) not in map(name_key, others)
                    ]
                    found[id] = Stranger(
                        archive.people[id], others, _by_likeness(elsewhere or everyone, name)
                    )
    return list(found.values())


def take_in_all(store: Store, archives: list[Archive], meant: Mapping[str, str]) -> Imported:
    """`meant` says who each stranger is here. That is remembered for the tablet's next file."""
    with writing(store) as file:
        for theirs, ours in meant.items():
            if ours != NEW:
                file.people.add_alias(theirs, with_id(store, ours).id)
        for archive in archives:
            _check_nobody_sits_twice(store, archive)
    imported = Imported()
    for archive in archives:
        take_in(store, archive, imported)
    return imported


def who_handed_in(store: Store, imported: Imported) -> tuple[list[Person], list[Person]]:
    """Those in these games, and the rest of their groups."""
    sat = {person for id, _ in imported.games for person in store.games.people(id)}
    everyone = store.people.listed()
    here = [person for person in everyone if person.id in sat]
    groups = {person.group for person in here}
    return here, [person for person in everyone if person.group in groups and person not in here]


def _is_a_stranger(store: Store, theirs: Person, when: datetime) -> bool:
    people = store.people
    namesake, former = people.find(theirs.name), people.alias(name_alias(theirs.name), when)
    known = people.get(theirs.id) or people.alias(theirs.id) or (namesake and namesake.listed)
    return not (theirs.computer or known or (former and not former.person))


def _by_likeness(people: list[Person], typed: str) -> list[Person]:
    def likeness(person: Person) -> float:
        parts = [name_key(person.name), *map(name_key, person.name.split())]
        return max(SequenceMatcher(None, name_key(typed), part).ratio() for part in parts)

    return sorted(people, key=likeness, reverse=True)


def _check_nobody_sits_twice(store: Store, archive: Archive) -> None:
    for game in archive.games:
        met = set()
        for name, id, _level in game.seated:
            alias = store.people.alias(id or "")
            ours = store.people.get(alias.person) if alias else store.people.find(name)
            if ours and ours in met:
                raise RuleError(
                    "Two children at one table can't both be {name}. Nothing was imported.",
                    name=ours,
                )
            met.add(ours)


def hand_in(store: Store) -> bytes:
    """A tablet's file: the games of its lesson."""
    games = list(store.lesson.revisions())
    if not games:
        raise RuleError("No lesson has been played here. Open the lesson's link first.")
    file = export_games(store, games).data
    lessons.note_handed_in(store)
    return file
