"""The files that a lesson's tablets hand in. Names that children typed need the teacher's word."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import timedelta
from difflib import SequenceMatcher
from typing import NamedTuple

from sevens_out.backup.archive import Archive, read_archive
from sevens_out.backup.exporting import export_for_the_teacher
from sevens_out.backup.importing import Imported, take_in
from sevens_out.model.lesson import Lesson
from sevens_out.model.person import Person
from sevens_out.rules.errors import BadFileError, RuleError, quoted
from sevens_out.rules.names import clean_name, name_key
from sevens_out.storage.people import name_alias
from sevens_out.storage.store import Store
from sevens_out.storage.writing import writing
from sevens_out.table import tablets
from sevens_out.table.namesakes import NEW, alike_key, check_free, unused_name
from sevens_out.table.people import with_id

_ONE_LESSON = timedelta(minutes=40)  # between the starts of its first and last tablets


class Stranger(NamedTuple):
    """Somebody in a file who is not known here."""

    person: Person
    sat_with: list[str]
    may_be: list[Person]  # the likeliest first. Another file's stranger may be among them.
    name_if_new: str
    likely: bool  # they are the first of those, since nobody else has such a name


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


def strangers_in(store: Store, archives: list[Archive], *, ask: bool = False) -> list[Stranger]:
    """Unless there is somebody to `ask`, one name is taken for one child."""
    everyone, unknown = store.people.listed(), dict(_unknown(store, archives))
    taken = {name_key(person.name) for person in everyone}
    typed = Counter(alike_key(person.name) for person in unknown)
    strangers: list[Stranger] = []
    for person, sat_with in unknown.items():
        key, known = alike_key(person.name), store.people.find(person.name)
        is_taken_for_them = not ask and known and known.listed
        could_be_another = everyone or (ask and typed[key] > 1)
        if is_taken_for_them or not could_be_another:
            continue
        elsewhere = [p for p in everyone if name_key(p.name) not in map(name_key, sat_with)]
        namesakes = [each.person for each in strangers if alike_key(each.person.name) == key]
        may_be = _by_likeness([*(elsewhere or everyone), *(namesakes if ask else ())], person.name)
        alike = [p for p in may_be if key in (alike_key(p.name), alike_key(p.name.split()[0]))]
        likely = typed[key] == 1 and len(alike) == 1 and alike == may_be[:1]
        name_if_new = unused_name(person.name, lambda name: name_key(name) in taken)
        taken.add(name_key(name_if_new))
        strangers.append(Stranger(person, sat_with, may_be, name_if_new, likely))
    return strangers


def _unknown(store: Store, archives: list[Archive]) -> Iterator[tuple[Person, list[str]]]:
    """Each with those whom they sat with. Somebody who was erased here is not unknown."""
    people = store.people
    for archive in archives:
        for game in archive.games:
            for _name, id, _level in game.seated:
                theirs = archive.people.get(id or "")
                if not theirs or theirs.computer or people.get(id) or people.alias(theirs.id):
                    continue
                former = people.alias(name_alias(theirs.name), game.game.started_at)
                if not former or former.person:
                    yield theirs, [sitter.name for sitter in game.seated if sitter.person != id]


def take_in_all(
    store: Store,
    archives: list[Archive],
    meant: Mapping[str, str],
    names: Mapping[str, str] | None = None,
) -> Imported:
    """`meant` says who each stranger is here, and `names` what a new one is called.

    That is remembered, for a file that comes again.
    """
    in_files = {id: person for archive in archives for id, person in archive.people.items()}
    with writing(store) as file:
        for theirs, ours in meant.items():
            if ours != NEW:
                alias = store.people.alias(ours)
                file.people.add_alias(theirs, with_id(store, (alias and alias.person) or ours).id)
            elif name := (names or {}).get(theirs):
                check_free(store, name)
                newcomer = Person(theirs, clean_name(name), *in_files[theirs].look)
                file.people.update(file.people.add(newcomer))
        for archive in archives:
            _check_nobody_sits_twice(store, archive)
    imported = Imported()
    for archive in archives:
        known = store.lessons.all()
        lessons = [(_as_known(lesson, known), games) for lesson, games in archive.lessons]
        take_in(store, archive._replace(lessons=lessons), imported)
    return imported


def _as_known(lesson: Lesson, known: list[Lesson]) -> Lesson:
    """With a link that has no names, each tablet has begun a lesson of its own.

    A new one is added to `known`.
    """

    def is_the_same(ours: Lesson) -> bool:
        alike = (ours.group, lesson.group, ours.choices) == (None, None, lesson.choices)
        return alike and abs(ours.began_at - lesson.began_at) < _ONE_LESSON

    by_id = (ours for ours in known if ours.id == lesson.id)
    known.append(same := next(by_id, None) or next(filter(is_the_same, known), lesson))
    return same


def who_handed_in(store: Store, imported: Imported) -> tuple[list[Person], list[Person]]:
    """Those in these games, and the rest of their groups."""
    sat = {person for id, _ in imported.games for person in store.games.people(id)}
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
        for name, id, _level in game.seated:
            alias = store.people.alias(id or "")
            ours = store.people.get(alias.person if alias else id) or store.people.find(name)
            if ours and ours in met:
                raise RuleError(
                    "Two children at one table can't both be {name}. Nothing was imported.",
                    name=ours,
                )
            met.add(ours)


def hand_in(store: Store) -> bytes:
    """A tablet's file: the games of its lesson."""
    games = tablets.offer(store)
    if not games:
        raise RuleError("No lesson has been played here. Open the lesson's link first.")
    return export_for_the_teacher(store, games)
