"""Taking in the files that a lesson's tablets hand in, where children typed their own names."""

from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import NamedTuple

from sevens_out.backup.archive import Archive, read_archive
from sevens_out.backup.importing import Imported, take_in
from sevens_out.backup.matching import Matcher
from sevens_out.model.person import Person
from sevens_out.rules.errors import BadFileError, RuleError, quoted
from sevens_out.rules.names import name_key
from sevens_out.storage.store import Store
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
        matcher = Matcher(store, archive, with_erased=False)
        for game in archive.games:
            seated = [game.sitters[player.sitter_id or 0] for player in game.played().game.players]
            for name, id, _level in seated:
                if id and matcher.is_a_stranger(id, game.started_at):
                    others = [sitter.name for sitter in seated if sitter.person != id]
                    elsewhere = [
                        p for p in everyone if name_key(p.name) not in map(name_key, others)
                    ]
                    found[id] = Stranger(
                        archive.people[id], others, _by_likeness(elsewhere or everyone, name)
                    )
    return list(found.values())


def take_in_all(store: Store, archives: list[Archive], meant: Mapping[str, str]) -> Imported:
    """`meant` says who each stranger is here. That is remembered for the tablet's next file."""
    with store.writing():
        for theirs, ours in meant.items():
            if ours != NEW:
                store.people.add_alias(theirs, with_id(store, ours).id)
        for archive in archives:
            _check_nobody_sits_twice(store, archive)
    imported = Imported()
    for archive in archives:
        take_in(store, archive, imported)
    return imported


def who_handed_in(store: Store, imported: Imported) -> tuple[list[Person], list[Person]]:
    """Those in these games, and the rest of their groups."""
    sat = {s.person for id, _ in imported.games for s in store.games.sitters(id)}
    everyone = store.people.listed()
    here = [person for person in everyone if person.id in sat]
    groups = {person.group for person in here}
    return here, [person for person in everyone if person.group in groups and person not in here]


def _by_likeness(people: list[Person], typed: str) -> list[Person]:
    def likeness(person: Person) -> float:
        parts = [name_key(person.name), *map(name_key, person.name.split())]
        return max(SequenceMatcher(None, name_key(typed), part).ratio() for part in parts)

    return sorted(people, key=likeness, reverse=True)


def _check_nobody_sits_twice(store: Store, archive: Archive) -> None:
    for game in archive.games:
        met = set()
        for player in game.played().game.players:
            alias = store.people.alias(game.sitters[player.sitter_id or 0].person or "")
            ours = store.people.get(alias.person) if alias else store.people.find(player.name)
            if ours and ours in met:
                raise RuleError(
                    "Two children at one table can't both be {name}. Nothing was imported.",
                    name=ours,
                )
            met.add(ours)
