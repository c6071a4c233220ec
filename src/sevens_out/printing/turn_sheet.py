"""Worksheets of whole turns, for the levels that ask a fixed step of the game."""

from collections.abc import Iterator
from itertools import count, islice

from sevens_out.practice.sums import Level, Step
from sevens_out.rules.errors import message
from sevens_out.rules.house import Rules
from sevens_out.rules.turn import Turn
from sevens_out.table.chance import draw, throw
from sevens_out.text.language import _, translate

_SCORING_ROLLS = range(3, 7)  # in a turn: enough to be worth adding, and few enough for one line
_TOTALS_BEFORE = range(20, 800)  # so that every answer is within 1000
_TURNS = {Level.DICE: 7, Level.TURN: 5, Level.GAME: 4, Level.ALL: 4}  # to a page
_TASKS = {
    Step.DICE: message("Write what each roll scores."),
    Step.TURN: message("Add each roll's score to the turn so far."),
    Step.GAME: message("Add each turn to its total: every turn is from a different game."),
}
_ASKED = "?"


def turn_sheets(level: Level, rules: Rules, seed: int) -> Iterator[dict[str, object]]:
    # On paper the pips are there to count, and nothing doubles by itself.
    level = Level.DICE if level is Level.COUNT else level
    turns, steps = _turns(seed, rules), [step for step in _TASKS if level.asks(step)]
    while True:
        dealt = list(islice(turns, _TURNS[level]))
        yield {
            "edition": _("level {level} · seed {seed}", level=level.value, seed=seed),
            "instructions": _instructions(steps, rules),
            "turns": [_to_do(turn, had, level, rules) for turn, had in dealt],
            "key-headings": [_("Turn"), _("Dice"), *map(_heading, steps)],
            "key": [[str(n), *_key(*turn, steps, rules)] for n, turn in enumerate(dealt, 1)],
        }


def turn_labels() -> dict[str, object]:
    return {
        "most-rolls": _SCORING_ROLLS[-1] + 1,
        "turns": [_("Turn {number}", number=n + 1) for n in range(max(_TURNS.values()))],
        "scores": _heading(Step.DICE),
        "running": _heading(Step.TURN),
        "out": _("out"),
        "had": _("Total before"),
        "scored": _("this turn"),
        "has": _("new total"),
    }


def _heading(step: Step) -> str:
    return {Step.DICE: _("Scores"), Step.TURN: _("Turn so far"), Step.GAME: _("New total")}[step]


def _instructions(steps: list[Step], rules: Rules) -> str:
    said = [translate(_TASKS[step]) for step in steps]
    if not rules.no_doubles:
        said.append(_("A double scores twice its sum."))
    return " ".join([*said, _("A 7 ends the turn.")])


def _turns(seed: int, rules: Rules) -> Iterator[tuple[Turn, int]]:
    """Real turns of a handy length, each with a total to add it to.

    The totals are unrelated, or each would give away the answer above it.
    """
    rolls = []
    for number in count():
        rolls.append(throw(seed, number))
        if rolls[-1].is_seven:
            if len(rolls) - 1 in _SCORING_ROLLS:
                had = _TOTALS_BEFORE[draw(seed, f"total/{number}", len(_TOTALS_BEFORE))]
                yield Turn(1, 0).rolling(tuple(rolls), rules), had
            rolls = []


def _to_do(turn: Turn, had: int, level: Level, rules: Rules) -> dict[str, object]:
    def shown(step: Step, number: int) -> str:
        return _ASKED if level.asks(step) else str(number)

    first, *later = turn.running(rules)[:-1]
    running = [shown(Step.DICE, first), *(shown(Step.TURN, points) for points in later)]
    return {
        "dice": [roll.faces for roll in turn.rolls],
        "scores": [shown(Step.DICE, rules.points(roll)) for roll in turn.rolls[:-1]],
        "running": [] if level is Level.DICE else running,
        "total": [str(had), running[-1], _ASKED] if level.asks(Step.GAME) else [],
    }


def _key(turn: Turn, had: int, steps: list[Step], rules: Rules) -> list[str]:
    points = turn.points(rules)
    answers = {
        Step.DICE: ", ".join(str(rules.points(roll)) for roll in turn.rolls[:-1]),
        Step.TURN: ", ".join(map(str, turn.running(rules)[:-1])),
        Step.GAME: f"{had} + {points} = {had + points}",
    }
    return [" ".join(map(str, turn.rolls)), *(answers[step] for step in steps)]
