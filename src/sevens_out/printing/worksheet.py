"""Worksheets, a different one for each child, and their answer keys.

A stage's sheet has the game's own sums, each with its picture. An older level's has whole turns.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, count, islice, zip_longest

from sevens_out.practice.choosing import offers_of
from sevens_out.practice.ladder import Stage
from sevens_out.practice.methods import work_out
from sevens_out.practice.pictures import Line
from sevens_out.practice.questions import Offer
from sevens_out.practice.sums import Level, Step, Sum
from sevens_out.practice.turn_sums import sums_of_turn
from sevens_out.printing.pdf import Paper, typeset
from sevens_out.rules.errors import RuleError, message
from sevens_out.rules.house import Rules
from sevens_out.rules.turn import Turn
from sevens_out.table.chance import draw, throw
from sevens_out.table.worksheets import Order
from sevens_out.text import labels
from sevens_out.text.language import _, translate

_SUMS = 12  # to a page
_ROLLS = 1500  # whose sums the sheets are picked from: enough to hold every fact
_TARGET = 200
_SCORING_ROLLS = range(3, 7)  # in a turn: enough to be worth adding, and few enough for one line
_TOTALS_BEFORE = range(20, 800)  # so that every answer is within 1000
_TURNS = {Level.DICE: 7, Level.TURN: 5, Level.GAME: 4, Level.ALL: 4}  # to a page
_TASKS = {
    Step.DICE: message("Write what each roll scores."),
    Step.TURN: message("Add each roll's score to the turn so far."),
    Step.GAME: message("Add each turn to its total: every turn is from a different game."),
}
_ASKED = "?"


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


def stage_sheets(
    stage: Stage, rules: Rules, seed: int, needs: Iterable[Collection[str]]
) -> Iterator[dict[str, object]]:
    """One for each child's `needs`."""
    by_fact: dict[str, dict[str, Offer]] = defaultdict(dict)
    for offer in offers_of(_sums(replace(rules, target=_TARGET), seed), stage):
        if offer.stage is stage and not offer.sum.doubled:  # which needs its dice beside it
            by_fact[offer.fact][offer.sum.written] = offer
    counting = stage is Stage.COUNTING
    for number, facts in enumerate(needs):
        offers = _picked([list(each.values()) for each in by_fact.values()], facts, seed, number)
        yield {
            "reprint": _("{stage} · seed {seed}", stage=labels.stage(stage), seed=seed),
            "instructions": _("Touch each pip, and count.")
            if counting
            else _("Use each picture to help you."),
            "sums": [
                {"written": "?" if counting else offer.sum.written, "picture": _picture(offer)}
                for offer in offers
            ],
            "key": [offer.sum.written.replace("?", str(offer.sum.answer)) for offer in offers],
        }


def _sums(rules: Rules, seed: int) -> Iterator[Sum]:
    rolls = []
    for number in range(_ROLLS):
        rolls.append(throw(seed, number))
        if rolls[-1].is_seven:
            had, rival = (draw(seed, f"{who}/{number}", _TARGET) for who in ("total", "rival"))
            turn = Turn(1, 0).rolling(tuple(rolls), rules)
            yield from (sum for _, sum in sums_of_turn(turn, rules, had, rival))
            rolls = []


def _picked(
    by_fact: list[list[Offer]], needs: Collection[str], seed: int, sheet: int
) -> list[Offer]:
    """What the child has missed leads, for up to half the page. Then one of each fact in turn."""

    def order(offer: Offer) -> int:
        return draw(seed, f"sheet/{sheet}/{offer.sum.written}", 2**32)

    def some_of(offers: list[Offer]) -> list[Offer]:
        places = (draw(seed, f"sheet/{sheet}/{offers[0].fact}/{n}", len(offers)) for n in count())
        some = [offers[place] for place in dict.fromkeys(islice(places, _SUMS))]
        # 7 + ? = 10 comes before 17 + ? = 20.
        return sorted(some, key=lambda offer: offer.sum.total > 10)

    layers = (
        sorted(filter(None, layer), key=order) for layer in zip_longest(*map(some_of, by_fact))
    )
    offers = list(chain.from_iterable(layers))
    needed = [offer for offer in offers if offer.fact in needs][: _SUMS // 2]
    return list(dict.fromkeys([*needed, *offers]))[:_SUMS]


def _picture(offer: Offer) -> dict[str, object]:
    picture = work_out(offer.sum, offer.method).picture
    return picture._asdict() | ({"places": picture.places} if isinstance(picture, Line) else {})


def turn_sheets(level: Level, rules: Rules, seed: int) -> Iterator[dict[str, object]]:
    # On paper the pips are there to count, and nothing doubles by itself.
    level = Level.DICE if level is Level.COUNT else level
    turns, steps = _turns(seed, rules), [step for step in _TASKS if level.asks(step)]
    while True:
        dealt = list(islice(turns, _TURNS[level]))
        yield {
            "reprint": _("level {level} · seed {seed}", level=level.value, seed=seed),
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
