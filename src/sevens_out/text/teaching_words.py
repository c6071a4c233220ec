"""What a teacher is told: what to teach and how, and a child's own wrong sums."""

from datetime import date

from sevens_out.model.times import Period
from sevens_out.practice.slips import Slip
from sevens_out.practice.sums import Sum, SumSkill
from sevens_out.rules.errors import message
from sevens_out.text import labels
from sevens_out.text.language import _, translate

_COUNTING = message("Start from the larger number. The first hop is the number after it.")
_DOUBLING = message("Add the two dice first, say that number, and then double it.")
_CARRYING = message("Trade ten ones for a ten with blocks, and write the carry each time.")
_PLACES = message("Build each number from tens and ones, and line up ones under ones.")
_ADDING = message("Act the sum out: make both groups, push them together, and count.")
_READING = message("Read two-digit numbers aloud, and build each from tens and ones.")
_TIPS = {
    SumSkill.COUNTING_ON: message("Cover the larger die, say its number, and count on the other."),
    SumSkill.DOUBLES: message("Learn the doubles from pictures: two hands, an egg box, a spider."),
    SumSkill.PAIRS_TO_TEN: message("Fill a ten frame, and ask how many spaces are left."),
    SumSkill.NEAR_DOUBLES: message("Find the double inside the sum, and add one more."),
    SumSkill.CROSSING_TEN: message("Make ten first, and then add what is left."),
    SumSkill.DOUBLING_A_SUM: _DOUBLING,
    SumSkill.TWO_DIGITS: _PLACES,
    SumSkill.TWO_DIGITS_CARRY: _CARRYING,
    SumSkill.THREE_DIGITS: _PLACES,
    SumSkill.THREE_DIGITS_CARRY: _CARRYING,
    Slip.FORGOT_TO_DOUBLE: _DOUBLING,
    Slip.DOUBLED_ONE_DIE: _DOUBLING,
    Slip.DOUBLED_A_PLAIN_ROLL: message("Sort rolls into doubles and others before adding them."),
    Slip.OFF_BY_ONE: _COUNTING,
    Slip.OFF_BY_TWO: _COUNTING,
    Slip.DROPPED_CARRY: _CARRYING,
    Slip.COLUMNS_SIDE_BY_SIDE: _CARRYING,
    Slip.MISALIGNED: _PLACES,
    Slip.DIGITS_ADDED_UP: _PLACES,
    Slip.TENS_OUT: _PLACES,
    Slip.SUBTRACTED: _ADDING,
    Slip.MULTIPLIED: _ADDING,
    Slip.GAVE_A_NUMBER_BACK: _ADDING,
    Slip.NUMBER_AFTER: _ADDING,
    Slip.NUMBERS_SIDE_BY_SIDE: _ADDING,
    Slip.REVERSED_DIGITS: _READING,
    Slip.READ_BACKWARDS: _READING,
    Slip.TEENS_AND_TENS: _READING,
}


def topic(about: SumSkill | Slip) -> str:
    return labels.skill(about) if isinstance(about, SumSkill) else labels.slip(about)


def tip(about: SumSkill | Slip) -> str:
    return translate(_TIPS[about])


def wrong_sum(sum: Sum, given: int | None) -> str:
    """With the child's answer, or a question mark where they asked to be shown."""
    asked = f"{sum.left} + {sum.right}"
    answered = "= ?" if given is None else f"= {given} ✗"
    return f"{f'({asked}) × 2' if sum.doubled else asked} {answered}"


def standing(standing: str) -> str:
    """Given its key."""
    return {
        "secure": _("secure"),
        "getting-there": _("getting there"),
        "needs-teaching": _("needs teaching"),
        "too-few": _("too few to tell"),
    }[standing]


def span(span: str, start: date) -> str:
    """A day, a week or a month."""
    if span == "week":
        return _("Week of {day}", day=labels.day(start))
    return labels.month(start) if span == "month" else labels.day(start)


def period(period: Period) -> str:
    since, until = map(labels.day, period)
    if period.until == date.max:
        return _("All time") if period.since == date.min else _("From {day}", day=since)
    if period.since == date.min:
        return _("Up to {day}", day=until)
    return since if since == until else _("{low} to {high}", low=since, high=until)


def trouble(trouble: str) -> str:
    """Given its key."""
    return {
        "no-device": _("not on a tablet yet"),
        "stuck": _("stuck on a sum"),
        "idle": _("not rolling"),
        "missing": _("missing many sums"),
    }[trouble]
