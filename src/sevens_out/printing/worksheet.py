"""Worksheets, a different one for each child, and their answer keys."""

from collections.abc import Sequence
from typing import NamedTuple

from sevens_out.practice.ladder import Aim, Stage
from sevens_out.practice.sums import Level
from sevens_out.printing.pdf import Paper, typeset
from sevens_out.printing.stage_sheet import stage_sheets
from sevens_out.printing.turn_sheet import turn_labels, turn_sheets
from sevens_out.rules.errors import RuleError
from sevens_out.rules.house import Rules
from sevens_out.storage.store import Store
from sevens_out.table.chance import draw
from sevens_out.table.people import members
from sevens_out.text.language import _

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


def worksheets(orders: Sequence[Order], rules: Rules, seed: int | None, paper: Paper) -> bytes:
    if rules.push_your_luck:
        raise RuleError("Worksheets show turns that run to their 7. Leave out push your luck.")
    if seed is None:
        seed = draw(None, "", 1_000_000)  # printed on each sheet, so that it can be made again
    piles = {
        sums: stage_sheets(sums, rules, seed)
        if isinstance(sums, Stage)
        else turn_sheets(sums, rules, seed)
        for sums in {order.sums for order in orders}
    }
    sheets = [
        {
            "name": name,
            "title": _("Sheet {number}", number=number),
            "key-title": _("Key to sheet {number}", number=number),
            **next(piles[sums]),
        }
        for number, (name, sums) in enumerate(orders, 1)
    ]
    labels = {
        "title": _("Sevens Out worksheets"),
        "name": _("Name"),
        "date": _("Date"),
        "keys": _("Answer keys"),
    }
    return typeset("worksheet", paper, {"sheets": sheets, "labels": labels | turn_labels()})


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
