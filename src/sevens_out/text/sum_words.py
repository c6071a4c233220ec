"""Practice in sentences: questions, hints, small steps and praise."""

from sevens_out.practice.methods import Method, SmallStep, Task
from sevens_out.practice.slips import Hint, Slip
from sevens_out.practice.sums import Step, Sum
from sevens_out.rules.errors import message
from sevens_out.rules.player import Player
from sevens_out.text.language import _
from sevens_out.views.news import Feedback, ShownQuestion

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
# For a slip that has no hint of its own. The picture beside it shows the same.
_METHODS = {
    Method.COUNT_ALL: message("Touch each pip, and count."),
    Method.COUNT_ON: message("Start at {larger}, and count on {smaller}."),
    Method.DOUBLE: message("It is a double: two rows that are the same."),
    Method.NEAR_DOUBLE: message("It is nearly a double: {smaller} + {smaller}, and 1 more."),
    Method.MAKE_TEN: message("From {larger}, go to the next ten. Then add the rest."),
    Method.ADD_TENS: message("Start at {larger}, and hop in tens."),
    Method.TENS_THEN_ONES: message("Start at {larger}. Add the tens first, and then the ones."),
    Method.COUNT_UP: message("Start at {smaller}, and count up to {larger}."),
    Method.COLUMNS: message("Add it in columns: first the ones, then the tens."),
}
_GUESSES = {  # which the method's sentence follows
    Slip.DROPPED_CARRY: message("Did a ten go missing?"),
    Slip.COLUMNS_SIDE_BY_SIDE: message("That is a long way from {larger}."),
    Slip.MISALIGNED: message("That is a long way from {larger}."),
    Slip.OTHER: message("Not quite."),
}
_TASKS = {
    Task.FIRST_DIE: message("Touch each pip, and count."),
    Task.ALL_PIPS: message("Now count both dice. How many pips?"),
    Task.LARGER: message("Start at the larger number. Which is it?"),
    Task.COUNT_ON: message("Start at {a}, and count on {b}."),
    Task.ONE_ROW: message("How many are in this row?"),
    Task.BOTH_DICE: message("First add the two dice."),
    Task.DOUBLE: message("What is double {a}?"),
    Task.ONE_MORE: message("What is 1 more than {a}?"),
    Task.TO_THE_TEN: message("{a} and how many make {b}?"),
    Task.LEFT_OVER: message("You have used {a} of the {b}. How many are left?"),
    Task.THE_REST: message("Now add the rest: {a} and {b}."),
    Task.HOW_MANY_TENS: message("How many tens are in {b}?"),
    Task.TENS: message("Hop in tens: {a} and {b}."),
    Task.ONES: message("Now the ones: {a} and {b}."),
    Task.COUNTERS: message("How many counters are there?"),
    Task.SPACES: message("How many more will fill the ten?"),
    Task.START: message("Which number do we start at?"),
    Task.HOP_ON: message("How far is it from {a} to {b}?"),
    Task.BOTH_HOPS: message("Add the two hops: {a} and {b}."),
    Task.ONES_COLUMN: message("Add the ones: {a} and {b}."),
    Task.TENS_COLUMN: message("Now add the tens, with any ten that was carried."),
    Task.WHOLE_ANSWER: message("Finish the hundreds. What is the whole answer?"),
}
_REASONS = {
    Step.TURN: message("The turn has {left} so far, and this roll scores {right}."),
    Step.TOTAL: message("The total is {left} so far, and this roll scores {right}."),
    Step.SO_FAR: message("The total before this turn was {left}, and the turn has {right} so far."),
    Step.NEXT_TEN: message("The turn has {left} so far. How many more to {right}?"),
    Step.GAME: message("The total was {left}, and this turn scores {right}."),
    Step.TO_WIN: message("The total is {left}, and the game is to {right}."),
    Step.LEAD: message("One player has {left}, and another has {right}. How far ahead is that?"),
}
_SLIPS_THAT_FIT_A_DOUBLE = (Slip.FORGOT_TO_DOUBLE, Slip.DOUBLED_ONE_DIE, Slip.REVERSED_DIGITS)


def whose(player: Player) -> str:
    return _("A sum for {name}.", name=player)


def question(asked: ShownQuestion) -> str:
    if asked.pips_alone:
        return _("{left} and {right}: how many pips?", left=asked.left, right=asked.right)
    if asked.step.is_a_gap:
        return _(_TASKS[Task.TO_THE_TEN].text, a=asked.left, b=asked.right)
    if asked.doubled:
        return _("What do {left} and {right} score?", left=asked.left, right=asked.right)
    return _("What is {left} + {right}?", left=asked.left, right=asked.right)


def reason(asked: ShownQuestion) -> str:
    """Why the game needs this sum."""
    left, right = asked.part_of or (asked.left, asked.right)
    name = asked.roller
    if asked.step.is_of_pips:
        return _("Look at {name}'s dice.", name=name) if name else _("Look at your dice.")
    if asked.part_of:
        whole = f"{left} + ? = {right}" if asked.step.is_a_gap else f"{left} + {right}"
        return _("This is part of {sum}. The game does the rest.", sum=whole)
    return _(_REASONS[asked.step].text, left=left, right=right)


def hint(hint: Hint) -> str:
    numbers = {"given": hint.given, "smaller": hint.smaller, "larger": hint.larger}
    if hint.doubled and hint.slip not in _SLIPS_THAT_FIT_A_DOUBLE:
        return _("Not quite. Could you add the two dice first, and then add that much again?")
    about_adding = hint.method is Method.COUNT_UP and hint.slip is Slip.GAVE_A_NUMBER_BACK
    if hint.slip in _HINTS and not about_adding:
        return _(_HINTS[hint.slip].text, **numbers)
    guess = _GUESSES.get(hint.slip, _GUESSES[Slip.OTHER])
    return f"{_(guess.text, **numbers)} {_(_METHODS[hint.method].text, **numbers)}"


def task(step: SmallStep) -> str:
    return _(_TASKS[step.task].text, a=step.numbers[0], b=step.numbers[1])


def feedback(told: Feedback) -> str:
    sum = told.sum
    if sum.doubled:
        solved = _(
            "{left} and {right} score {points}.", left=sum.left, right=sum.right, points=sum.answer
        )
    else:
        solved = _("{sum}.", sum=_equation(sum.left, sum.total))
    if not told.right:
        return solved
    praise = _("Yes!") if told.first_time else _("That's it!")
    return f"{praise} {solved}"


def doubling(sum: Sum) -> str:
    return _("A double counts twice: {sum}.", sum=_equation(sum.left + sum.right, sum.answer))


def _equation(start: int, end: int) -> str:
    return f"{start} + {end - start} = {end}"
