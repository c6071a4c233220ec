"""Everyone who is remembered, and how much they have played."""

from typing import NamedTuple

from sevens_out.model.person import Person
from sevens_out.storage.store import Store
from sevens_out.table.people import in_group


class Entry(NamedTuple):
    person: Person
    games: int
    asked: int


def roll_call(store: Store, group: str | None = None) -> list[Entry]:
    with store.reading():
        people = in_group(store.people.listed(), group)
        games, asked = store.people.games_played(), store.progress.asked()
    return [Entry(person, games.get(person.id, 0), asked.get(person.id, 0)) for person in people]
