"""The host's settings for guests' tables, and what they bind."""

from dataclasses import asdict
from typing import NamedTuple

from sevens_out.model.codec import dumps, rules_from_json
from sevens_out.model.fields import Fields
from sevens_out.model.seating import Seating
from sevens_out.practice.sums import Level
from sevens_out.rules.house import Rules
from sevens_out.rules.player import DiceKind
from sevens_out.storage.store import Store
from sevens_out.table.permissions import NotYoursError

CHOSEN, LAST_SHARED, LESSON = "guests' tables", "last shared table", "lesson"


class Choices(NamedTuple):
    rules: Rules = Rules()
    dice: DiceKind = DiceKind.VIRTUAL
    level: Level | None = None  # for everyone; with none, guests choose their own
    everyone_adds: bool = False

    @classmethod
    def for_guests(cls, store: Store) -> "Choices":
        """What the host chose for them, or else what the host last played with them."""
        saved = store.setting(CHOSEN) or store.setting(LAST_SHARED)
        return cls.from_json(saved) if saved else cls()

    @classmethod
    def from_json(cls, saved: str) -> "Choices":
        fields = Fields.parse(saved)
        level = fields.choice("level", Level) if fields.has("level") else None
        return cls(
            rules_from_json(fields),
            fields.choice("dice", DiceKind),
            level,
            fields.flag("everyone_adds"),
        )

    def to_json(self) -> str:
        sums = {"level": self.level, "everyone_adds": self.everyone_adds}
        return dumps(asdict(self.rules) | {"dice": self.dice} | sums)

    def remember(self, store: Store, name: str) -> None:
        store.remember(name, self.to_json())


def level_in_lesson(store: Store, name: str) -> Level:
    """The lesson's, or else the child's own, or else whatever suits them."""
    saved, child = store.setting(LESSON), store.people.find(name)
    chosen = Choices.from_json(saved).level if saved else None
    return chosen or (child.level if child else None) or Level.AUTO


def bound_level(store: Store, seating: Seating, name: str) -> Level | None:
    """The level of somebody who sits down at this table, if the host has set one."""
    if seating.lesson_table:
        return level_in_lesson(store, name)
    return Choices.for_guests(store).level if seating.by_guests else None


def check_guest_may_set(level: Level | None, store: Store, seating: Seating) -> None:
    if seating.lesson_table or bound_level(store, seating, "") not in (None, level):
        raise NotYoursError("The host has chosen the level for this table. Ask them to change it.")
