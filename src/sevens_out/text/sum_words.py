"""Practice in sentences: questions, hints, praise and worked sums."""

from collections.abc import Iterator
from itertools import pairwise

from sevens_out.practice.slips import Hint, Slip
from sevens_out.practice.sums import Method, Step, Sum
from sevens_out.practice.working import Working, add_columns
from sevens_out.rules.errors import message
from sevens_out.rules.player import Player
from sevens_out.table.setup import SHORT_GAME
from sevens_out.text.language import _, in_a_row, translate
from sevens_out.views.feedback import Praise, ShownQuestion

# Whatever a hint asks for is what the working would then show.
_HINTS = {
    Slip.FORGOT_TO_DOUBLE: message(
        "The pips do make {given}. But the dice match: what does a double do?"
    ),
    Slip.DOUBLED_ONE_DIE: message(
        "Did you double just one die? Add both dice first, then double that."
    ),
    Slip.OFF_BY_ONE: message("So close! Maybe a slip in counting? Try once more, slowly."),
    Slip.REVERSED_DIGITS: message(
        "Could the digits be the wrong way round? Say the number, then write it."
    ),
    Slip.DOUBLED_A_PLAIN_ROLL: message("Did you double it? This roll just scores its pips."),
    Slip.SUBTRACTED: message(
        "Did you take away? Here we add, so the answer is more than {larger}."
    ),
    Slip.GAVE_A_NUMBER_BACK: message(
        "{given} is one of the numbers. How many are there when you put both together?"
    ),
    Slip.DIGITS_ADDED_UP: message(
        "Did you add every digit? Keep the tens as tens: start at {larger}, and add {smaller}."
    ),
    Slip.NUMBERS_SIDE_BY_SIDE: message(
        "Did you write the numbers side by side? Start at {larger}, and add {smaller} more."
    ),
    Slip.MULTIPLIED: message("Did you multiply? Here we add: {larger}, and {smaller} more."),
    Slip.NUMBER_AFTER: message(
        "Did you count on just one? Start at {larger}, and add all {smaller}."
    ),
    Slip.OFF_BY_TWO: message("Nearly! Could you try once more, and keep track as you go?"),
    Slip.TEENS_AND_TENS: message("Some numbers sound alike. Say each one slowly: how many tens?"),
    Slip.TENS_OUT: message("The ones are right! Could you check the rest?"),
    Slip.READ_BACKWARDS: message("Could you read the numbers once more? Tens come before ones."),
}
_HINTS_BY_METHOD = {
    Method.PIPS: {
        Slip.DROPPED_CARRY: message("Did a ten go missing? Point at each pip, and count them all."),
        Slip.OTHER: message("Not quite. Could you start at {larger} and count on {smaller} more?"),
    },
    Method.NUMBER_LINE: {
        Slip.DROPPED_CARRY: message(
            "Did a ten go missing? From {larger}, hop to the next ten, and then the rest."
        ),
        Slip.COLUMNS_SIDE_BY_SIDE: message(
            "That is a long way from {larger}. Start there, and hop on just {smaller}."
        ),
        Slip.MISALIGNED: message(
            "Did you hop in tens? Start at {larger}, and hop on just {smaller}."
        ),
        Slip.OTHER: message(
            "Not quite. Could you start at {larger} and hop on {smaller}, a bit at a time?"
        ),
    },
    Method.COLUMNS: {
        Slip.OFF_BY_ONE: message("So close! Could you add the ones column once more?"),
        Slip.DROPPED_CARRY: message(
            "Did a carry get left behind? A column that reaches ten passes one on."
        ),
        Slip.COLUMNS_SIDE_BY_SIDE: message(
            "Did you write a whole column down? Keep its last digit, and carry."
        ),
        Slip.MISALIGNED: message(
            "Did the {smaller} slip into the wrong column? Line up ones under ones."
        ),
        Slip.OTHER: message(
            "Not quite. Could you add it in columns: first the ones, then the tens?"
        ),
    },
}
_SLIPS_THAT_FIT_A_DOUBLE = (Slip.FORGOT_TO_DOUBLE, Slip.DOUBLED_ONE_DIE, Slip.REVERSED_DIGITS)
_PLACES = (
    message("Ones"),
    message("Tens"),
    message("Hundreds"),
    message("Thousands"),
    message("Ten thousands"),
    message("Hundred thousands"),
)


def keep_it_short() -> str:
    return _(
        "Practice goes best in a short game, such as to {target}: "
        "four players to 500 is about 205 rolls.",
        target=SHORT_GAME,
    )


def whose(player: Player) -> str:
    return _("A sum for {name}.", name=player)


def question(asked: ShownQuestion) -> str:
    if asked.pips_alone:
        return _("{left} and {right}: how many pips?", left=asked.left, right=asked.right)
    if asked.step is Step.DICE:
        return _("What do {left} and {right} score?", left=asked.left, right=asked.right)
    return _("What is {left} + {right}?", left=asked.left, right=asked.right)


def reason(asked: ShownQuestion) -> str:
    """Why the game needs this sum."""
    numbers = {"left": asked.left, "right": asked.right}
    if asked.roller and asked.step is Step.TURN:
        return _(
            "{name} has {left} this turn, and this roll scores {right}.",
            name=asked.roller,
            **numbers,
        )
    if asked.roller and asked.step is Step.GAME:
        return _("{name} had {left}, and this turn scores {right}.", name=asked.roller, **numbers)
    if asked.roller:
        return _("Look at {name}'s dice.", name=asked.roller)
    if asked.step is Step.TURN:
        return _("Your turn has {left} so far, and this roll scores {right}.", **numbers)
    if asked.step is Step.GAME:
        return _("You had {left}, and this turn scores {right}.", **numbers)
    return _("Look at your dice.")


def feedback(told: Praise | Hint | Working) -> str:
    if isinstance(told, Hint):
        return _hint(told)
    if isinstance(told, Working) and told.from_one:
        return _("Let's count them together.")
    if isinstance(told, Working):
        return _("Let's do {left} and {right} together.", left=told.sum.left, right=told.sum.right)
    praise = _("Yes!") if told.first_time else _("That's it!")
    return f"{praise} {_solved(told.sum)}"


def steps(working: Working) -> list[str]:
    sum = working.sum
    if working.stops:
        return _hops(working.stops)
    if working.columns:
        return list(_in_columns(sum))
    if working.from_one:
        return [_("{sum}.", sum=in_a_row(range(1, sum.answer + 1))), _solved(sum)]
    larger = max(sum.addends)
    if sum.doubled:
        return [_("{sum}.", sum=_equation(sum.left, larger)), doubling(sum)]
    counted = in_a_row(range(larger + 1, sum.answer + 1))
    return [_("Start at {start} and count on: {numbers}.", start=larger, numbers=counted)]


def doubling(sum: Sum) -> str:
    return _("A double counts twice: {sum}.", sum=_equation(sum.left + sum.right, sum.answer))


def _hint(hint: Hint) -> str:
    if hint.doubled and hint.slip not in _SLIPS_THAT_FIT_A_DOUBLE:
        return _("Not quite. Could you add the two dice first, and then add that much again?")
    hints = _HINTS | _HINTS_BY_METHOD[hint.method]
    said = hints.get(hint.slip, hints[Slip.OTHER])
    return _(said.text, given=hint.given, smaller=hint.smaller, larger=hint.larger)


def _solved(sum: Sum) -> str:
    if sum.doubled:
        return _(
            "{left} and {right} score {points}.", left=sum.left, right=sum.right, points=sum.answer
        )
    return _("{sum}.", sum=_equation(sum.left, sum.answer))


def _hops(stops: tuple[int, ...]) -> list[str]:
    first, *rest = (_equation(start, end) for start, end in pairwise(stops))
    if not rest:
        return [_("Start at {start} and hop on: {sum}.", start=stops[0], sum=first)]
    return [_("Hop to the next ten: {sum}.", sum=first), _("Then the rest: {sum}.", sum=rest[0])]


def _in_columns(sum: Sum) -> Iterator[str]:
    columns = list(add_columns(sum))
    for place, column in zip(map(translate, _PLACES), columns, strict=False):
        digits = {"place": place, "top": column.top, "bottom": column.bottom, "total": column.total}
        if column.carried:
            added = _("{place}: {top} + {bottom} + 1 carried = {total}.", **digits)
        else:
            added = _("{place}: {top} + {bottom} = {total}.", **digits)
        carried_on = _("Write {digit}, carry 1.", digit=column.total % 10)
        yield f"{added} {carried_on}" if column.carry else added
    if columns[-1].carry:
        yield _("Write the last 1 in front.")
    yield _("So {sum}.", sum=_equation(sum.left, sum.answer))


def _equation(start: int, end: int) -> str:
    return f"{start} + {end - start} = {end}"
