"""Letting other devices in, and the host's choices for their tables."""

import os

from sevens_out.model.lesson import Lesson
from sevens_out.model.person import Person
from sevens_out.model.seating import Seating
from sevens_out.model.settings import Choices, Setting
from sevens_out.practice.sums import Level
from sevens_out.storage.store import Store
from sevens_out.storage.writing import writing
from sevens_out.table.chance import draw
from sevens_out.table.permissions import NotYoursError
from sevens_out.table.settings import remember
from sevens_out.table.table import Table

_CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that is mistaken for another
_CODE_LENGTH = 6


def join_code(store: Store) -> str:
    return store.setting(Setting.JOIN_CODE) or _new_code(store)


def change_code(store: Store, *, dismiss: bool) -> None:
    """Those who join from now on don't see the tables that are open already."""
    with writing(store) as file:
        _new_code(store)
        file.seats.close_tables_to_newcomers()
        if dismiss:
            file.seats.dismiss_devices()


def admit(store: Store) -> str:
    """Register a device that has given the code, and return the secret that it is known by."""
    with writing(store) as file:
        file.seats.admit(secret := os.urandom(24).hex())
    return secret


def share(table: Table, *, shared: bool) -> None:
    with table.changing() as file:
        file.seats.open_to(table.id, table.seating._replace(shared=shared, last_guest=None))


def choices_for_guests(store: Store) -> Choices:
    """What the host chose for them, or else what the host last played with them."""
    saved = store.setting(Setting.GUESTS_TABLES) or store.setting(Setting.LAST_SHARED)
    return Choices.from_json(saved) or Choices()


def level_in_lesson(lesson: Lesson | None, child: Person | None) -> Level:
    """The lesson's, or else the child's own, or else whatever suits them."""
    return (lesson and lesson.choices.level) or (child and child.level) or Level.AUTO


def bound_level(store: Store, seating: Seating, name: str) -> Level | None:
    """The level of somebody who sits down at this table, if the host has set one."""
    if seating.lesson_table:
        return level_in_lesson(store.lessons.get(seating.lesson), store.people.find(name))
    return choices_for_guests(store).level if seating.by_guests else None


def check_guest_may_set(level: Level | None, store: Store, seating: Seating) -> None:
    if seating.lesson_table or bound_level(store, seating, "") not in (None, level):
        raise NotYoursError("The host has chosen the level for this table. Ask them to change it.")


def _new_code(store: Store) -> str:
    letters = (_CODE_LETTERS[draw(None, "", len(_CODE_LETTERS))] for _ in range(_CODE_LENGTH))
    remember(store, Setting.JOIN_CODE, code := "".join(letters))
    return code
