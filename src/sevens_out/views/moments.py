"""What is worth a moment's notice at the table."""

from enum import StrEnum

from sevens_out.model.person import Look
from sevens_out.views.view import View

A_LONG_RUN = 10  # scoring rolls, which about one turn in six reaches


class Moment(StrEnum):
    BEST_TURN = "best-turn"
    SEVEN = "seven"
    LONG_RUN = "long-run"
    DOUBLE = "double"


def moment(view: View, looks: tuple[Look, ...]) -> Moment | None:
    """The rarest that the latest roll or total has brought."""
    turn = view.latest
    if turn is None:
        return None
    last = turn.rolls[-1] if turn.rolls else None
    best = looks[turn.seat].best_turn
    if turn.ending and turn.counts and best and turn.points > best and not turn.player.computer:
        *earlier, _ = (other for other in view.turns() if other.seat == turn.seat)
        if all(other.points < turn.points for other in earlier):
            return Moment.BEST_TURN
    if last is None:
        return None
    if last.roll.is_seven:
        return Moment.SEVEN
    if len(turn.rolls) >= A_LONG_RUN and len(turn.rolls) % 5 == 0:
        return Moment.LONG_RUN
    return Moment.DOUBLE if last.doubled else None
