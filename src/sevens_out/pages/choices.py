"""The choices on the new-game form, which the host also makes once for guests' tables."""

from sevens_out.model.fields import Fields
from sevens_out.practice.sums import OFF, read_level
from sevens_out.rules.errors import message
from sevens_out.rules.house import Rules
from sevens_out.rules.player import DiceKind
from sevens_out.table.guests import Choices
from sevens_out.table.setup import short_game


def read_choices(fields: Fields) -> Choices:
    level = read_level(fields.maybe("level", str) or OFF)
    return Choices(
        read_rules(fields), fields.choice("dice", DiceKind), level, fields.flag("everyone_adds")
    )


def read_rules(fields: Fields) -> Rules:
    rules = Rules(
        fields.number("target", message("Play to")) if fields.has("target") else None,
        equal_turns=fields.flag("equal_turns"),
        no_doubles=fields.flag("no_doubles"),
        push_your_luck=fields.flag("push_your_luck"),
    )
    shorten = fields.flag("practice") and fields.flag("short") and not fields.has("target")
    return (shorten and short_game(rules)) or rules
