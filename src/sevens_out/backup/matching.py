"""Who the people of a file are on this device."""

from datetime import datetime
from itertools import count

from sevens_out.backup.archive import Archive
from sevens_out.model.person import Person, is_stand_in, stand_in
from sevens_out.model.saved_game import Sitter
from sevens_out.rules.names import name_key
from sevens_out.storage.people import PeopleWriter, name_alias


class Matcher:
    def __init__(self, people: PeopleWriter, archive: Archive, *, with_erased: bool) -> None:
        self._people = people
        self._archive = archive
        self._with_erased = with_erased
        self._met: dict[str, str] = {}  # the file's ids to ours, where only the name says so
        self.withheld: set[str] = set()  # the file's ids of people who were erased here

    def person(self, id: str, when: datetime) -> Person | None:
        """Ours, added if need be; None for someone erased. `when` is the date of their record."""
        theirs = self._archive.people[id]
        if ours := self._people.get(self._met.get(id, id)):
            return ours
        alias = self._people.alias(id)
        if alias is None and not theirs.computer:
            # An erased name stays erased for what came before. A respelled one may be another's.
            former = self._people.alias(name_alias(theirs.name), when)
            alias = former if former and not (former.person and self._archive.lasting_ids) else None
        if alias and alias.person:
            return self._people.get(alias.person)
        if alias and not self._with_erased:
            self.withheld.add(id)
            return None
        return self._by_name(theirs)

    def sitters(self, theirs: list[Sitter], ours: list[Sitter], when: datetime) -> list[Sitter]:
        """A game's names as they are here. `ours` are the first of them, if they are known."""
        found = []
        for sitter_id, sitter in enumerate(theirs):
            # Whoever has no person here was erased, unless damage has cut their name loose.
            if sitter_id < len(ours) and (
                ours[sitter_id].person
                or (is_stand_in(ours[sitter_id].name) and not self._with_erased)
            ):
                if sitter.person and not ours[sitter_id].person:
                    self.withheld.add(sitter.person)
                found.append(
                    ours[sitter_id]._replace(level=sitter.level if ours[sitter_id].person else None)
                )
            elif sitter.person is None:
                found.append(sitter)
            elif person := self.person(sitter.person, when):
                known_as = self._archive.people[sitter.person].name
                respelled = name_key(person.name) != name_key(known_as)
                found.append(
                    Sitter(person.name if respelled else sitter.name, person.id, sitter.level)
                )
            else:
                taken = {other.name for other in (*theirs, *found)}
                free = next(name for name in map(stand_in, count(1)) if name not in taken)
                found.append(Sitter(free, None))
        return found

    def _by_name(self, theirs: Person) -> Person:
        # Two of the file's people can share a name's key, and must not become one.
        ours = next(
            (
                person
                for person in self._people.called(theirs.name)
                if person.computer == theirs.computer
                and person.id not in self._archive.people
                and person.id not in self._met.values()
            ),
            None,
        )
        if ours is None:
            return self._people.add(theirs)
        self._met[theirs.id] = ours.id
        if self._archive.lasting_ids:
            self._people.add_alias(theirs.id, ours.id)
        return ours
