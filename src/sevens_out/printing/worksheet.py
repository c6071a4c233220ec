"""Worksheets made of game turns, a different one for each child, and their answer keys."""

from collections.abc import Iterator, Mapping
from itertools import count, islice
from statistics import fmean

from sevens_out.practice.sums import Level, Step, Sum, SumSkill
from sevens_out.printing.pdf import Paper, typeset
from sevens_out.rules.errors import RuleError, message
from sevens_out.rules.house import Rules
from sevens_out.rules.turn import Turn
from sevens_out.table.chance import draw, throw
from sevens_out.text import labels
from sevens_out.text.language import _, translate

MAX_COPIES = 1000
_SCORING_ROLLS = range(3, 7)  # in a turn: enough to be worth adding, and few enough for one line
_TOTALS_BEFORE = range(20, 800)  # so that every answer is within 1000
_TURNS = {Level.DICE: 7, Level.TURN: 5, Level.GAME: 4, Level.ALL: 4}  # to a page
_TASKS = {
    Step.DICE: message("Write what each roll scores."),
    Step.TURN: message("Add each roll's score to the turn so far."),
    Step.GAME: message("Add each turn to its total: every turn is from a different game."),
}
_ASKED = "?"
_PICKED_FROM = 12  # turns, for each one on a sheet that leans on a skill


def unnamed(copies: int) -> list[str]:
    _check_copies(copies)
    return [""] * copies


def worksheets(
    names: list[str],
    level: Level,
    rules: Rules,
    seed: int | None,
    paper: Paper,
    needs: Mapping[str, SumSkill] | None = None,
) -> bytes:
    """`needs` has the skill that a child's sheet leans on. At `auto`, that decides its level."""
    _check_copies(len(names))
    if rules.push_your_luck:
        raise RuleError("Worksheets show turns that run to their 7. Leave out push your luck.")
    if seed is None:
        seed = draw(None, "", 1_000_000)  # printed on each sheet, so that it can be made again
    turns, sheets = _turns(seed, rules), []
    for number, name in enumerate(names, 1):
        need = (needs or {}).get(name)
        own = _on_paper(level, need)
        steps = [step for step in _TASKS if own.asks(step)]
        dealt = list(islice(_leaning(turns, need, own, rules) if need else turns, _TURNS[own]))
        sheets.append(
            {
                "name": name,
                "title": _("Sheet {number}", number=number),
                "edition": _("level {level} · seed {seed}", level=labels.level(own), seed=seed),
                "instructions": _instructions(steps, rules),
                "turns": [_to_do(turn, had, own, rules) for turn, had in dealt],
                "key-title": _("Key to sheet {number}", number=number),
                "leans-on": labels.skill(need) if need else "",
                "key-headings": [_("Turn"), _("Dice"), *map(_heading, steps)],
                "key": [[str(n), *_key(*turn, steps, rules)] for n, turn in enumerate(dealt, 1)],
            }
        )
    data = {"sheets": sheets, "labels": _labels(level, seed), "columns": _SCORING_ROLLS[-1] + 1}
    return typeset("worksheet", paper, data)


def _on_paper(level: Level, need: SumSkill | None) -> Level:
    if level is Level.AUTO and need and need.has_tens:
        return (
            Level.TURN if need in (SumSkill.TWO_DIGITS, SumSkill.TWO_DIGITS_CARRY) else Level.GAME
        )
    # On paper the pips are there to count, and nothing doubles by itself.
    return Level.DICE if level in (Level.COUNT, Level.AUTO) else level


def _leaning(
    turns: Iterator[tuple[Turn, int]], need: SumSkill, level: Level, rules: Rules
) -> Iterator[tuple[Turn, int]]:
    """Turns as the dice fell, picked for how many of their sums need this skill."""

    def share(dealt: tuple[Turn, int]) -> float:
        turn, had = dealt
        points = turn.points(rules)
        sums = [sum for _, sum in sums_of_rolls(turn, rules)]
        sums.append(Sum(Step.GAME, had, points, had + points))
        return fmean(sum.skill is need for sum in sums if level.asks(sum.step))

    while True:
        yield max(islice(turns, _PICKED_FROM), key=share)


def _check_copies(copies: int) -> None:
    if not 1 <= copies <= MAX_COPIES:
        raise RuleError(
            "Worksheets come 1 to {most:,} at a time, not {copies:,}.",
            most=MAX_COPIES,
            copies=copies,
        )


def _labels(level: Level, seed: int) -> dict[str, object]:
    return {
        "title": _("Sevens Out worksheets"),
        "edition": _("level {level} · seed {seed}", level=labels.level(level), seed=seed),
        "name": _("Name"),
        "date": _("Date"),
        "turns": [_("Turn {number}", number=n + 1) for n in range(max(_TURNS.values()))],
        "scores": _heading(Step.DICE),
        "running": _heading(Step.TURN),
        "out": _("out"),
        "had": _("Total before"),
        "scored": _("this turn"),
        "has": _("new total"),
        "keys": _("Answer keys"),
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
