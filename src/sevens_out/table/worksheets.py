"""Who gets a worksheet, and of which sums."""

from typing import NamedTuple

from sevens_out.practice.ladder import Aim, Stage
from sevens_out.practice.sums import Level
from sevens_out.rules.errors import RuleError
from sevens_out.storage.store import Store
from sevens_out.table.people import members

MAX_COPIES = 1000


class Order(NamedTuple):
    """For one sheet."""

    name: str
    sums: Level | Stage


def unnamed(copies: int) -> list[str]:
    _check_copies(copies)
    return [""] * copies


def order_worksheets(
    store: Store, whose: list[str] | str, level: Level | None, focus: Stage | None = None
) -> list[Order]:
    """For these names, or for the group of that name. A focus stands for `auto`."""
    names = [child.name for child in members(store, whose)] if isinstance(whose, str) else whose
    level = level or (Level.AUTO if isinstance(whose, str) else Level.DICE)
    _check_copies(len(names))
    if focus or level is Level.AUTO:
        return [Order(name, _stage_for(store, name, focus)) for name in names]
    return [Order(name, level) for name in names]


def _stage_for(store: Store, name: str, focus: Stage | None) -> Stage:
    person = store.people.find(name)
    learner = store.learners.of(person.id if person else None)
    return Aim(focus).main(learner.stage) if learner.path else focus or learner.stage


def _check_copies(copies: int) -> None:
    if not 1 <= copies <= MAX_COPIES:
        raise RuleError(
            "Worksheets come 1 to {most:,} at a time, not {copies:,}.",
            most=MAX_COPIES,
            copies=copies,
        )
