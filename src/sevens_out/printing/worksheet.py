"""Worksheets, a different one for each child, and their answer keys."""

from collections.abc import Sequence

from sevens_out.practice.ladder import Stage
from sevens_out.printing.pdf import Paper, typeset
from sevens_out.printing.stage_sheet import stage_sheets
from sevens_out.printing.turn_sheet import turn_labels, turn_sheets
from sevens_out.rules.errors import RuleError
from sevens_out.rules.house import Rules
from sevens_out.table.chance import draw
from sevens_out.table.worksheets import Order
from sevens_out.text.language import _


def worksheets(orders: Sequence[Order], rules: Rules, seed: int | None, paper: Paper) -> bytes:
    if rules.push_your_luck:
        raise RuleError("Worksheets show turns that run to their 7. Leave out push your luck.")
    if seed is None:
        seed = draw(None, "", 1_000_000)  # printed on each sheet, so that it can be made again
    piles = {
        sums: stage_sheets(sums, rules, seed, [o.needs for o in orders if o.sums is sums])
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
        for number, (name, sums, _needs) in enumerate(orders, 1)
    ]
    labels = {
        "title": _("Sevens Out worksheets"),
        "name": _("Name"),
        "date": _("Date"),
        "keys": _("Answer keys"),
    }
    return typeset("worksheet", paper, {"sheets": sheets, "labels": labels | turn_labels()})
