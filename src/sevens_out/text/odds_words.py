"""Chances, advice, the mathematics of a new game and the fairness of dice, in sentences."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from sevens_out.rules.player import BANKS_AT, Skill
from sevens_out.text.language import _, in_a_row, listed, ngettext, number
from sevens_out.views.view import View

if TYPE_CHECKING:  # importing the odds loads NumPy
    from sevens_out.odds.best_play import Advice
    from sevens_out.odds.outlook import Band, Outlook


def percent(chance: float, decimals: int = 0) -> str:
    """Never 0% or 100%, which would tell a child that an open game is over."""
    least = 10**-decimals
    if chance * 100 < least:
        return _("<{number}%", number=number(least))
    if chance * 100 > 100 - least:
        return _(">{number}%", number=number(100 - least))
    return _("{number}%", number=number(100 * chance, f".{decimals}f"))


def chances(view: View, by_seat: dict[int, float]) -> str:
    each = (
        _("{name} {points}", name=view.seats[seat].player, points=percent(chance))
        for seat, chance in by_seat.items()
    )
    return _("Chances of winning: {chances}.", chances=in_a_row(each))


def hint(view: View, advice: "Advice") -> str:
    """Push your luck: the better move, and the chance of winning each way."""
    if advice.exact:
        return _better_move(advice)
    if len(view.seats) > 1:
        caveat = _("That is not exact: it supposes a game of two, against the leader alone.")
    else:
        caveat = _("That is not exact: it supposes a game of two, against someone on 0.")
    return f"{_better_move(advice)} {caveat}"


def computers(view: View) -> str | None:
    """How the computers play, at a table where they have a choice."""
    skill = next((seat.player.computer for seat in view.seats if seat.player.computer), None)
    if not (skill and view.may_bank):
        return None
    if skill is Skill.EASY:
        return _("The easy computer banks at {points}.", points=BANKS_AT[skill])
    if skill is Skill.STEADY:
        return _("The steady computer banks at {points}.", points=BANKS_AT[skill])
    if len(view.seats) == 2:
        return _("The perfect computer always makes the best move.")
    return _("Only a game of two has an exact best move, so the computer plays against the leader.")


def length(outlook: "Outlook") -> str:
    # A sentence has one plural form, so each of these counts brings its own noun.
    return _(
        "A typical game takes {rounds} and {rolls}. "
        "At worst, allow {most_rounds} and {most_rolls}: no more than 1 game in 100 runs longer.",
        rounds=_rounds(outlook.rounds.typical),
        rolls=_rolls(outlook.rolls.typical),
        most_rounds=_rounds(outlook.rounds.worst),
        most_rolls=_rolls(outlook.rolls.worst),
    )


def going_first(chances: list[float]) -> str:
    if len(chances) == 1:
        return _("Playing alone, you always win. The aim is to need few turns.")
    if chances[0] - chances[-1] < 1e-9:
        return _("With equal turns, going first is worth nothing.")
    return _(
        "Going first wins {first} of games, and going last {last}. An even share would be {even}.",
        first=percent(chances[0], 1),
        last=percent(chances[-1], 1),
        even=percent(1 / len(chances), 1),
    )


def a_turn(outlook: "Outlook") -> str:
    turn, nothing = outlook.turn, outlook.turn_bands[min(outlook.turn_bands)]
    return ngettext(
        "A turn averages {count} point, but half of all turns score {typical} or less. "
        "1 in {one_in} scores nothing, and 1 in 100 scores more than {most}.",
        "A turn averages {count} points, but half of all turns score {typical} or less. "
        "1 in {one_in} scores nothing, and 1 in 100 scores more than {most}.",
        round(turn.average),
        typical=turn.typical,
        one_in=round(1 / nothing),
        most=turn.worst,
    )


def turn_bands(outlook: "Outlook") -> list[tuple[str, float]]:
    """Each range of turn scores, labelled, with its chance."""
    return [(_band(band), chance) for band, chance in outlook.turn_bands.items()]


def _band(band: "Band") -> str:
    if band.high is None:
        return _("over {points}", points=band.low - 1)
    return _("{low}-{high}", low=band.low, high=band.high) if band.high else "0"


def _better_move(advice: "Advice") -> str:
    rolling = percent(advice.rolling, 1)
    if advice.banking is None:
        return _(
            "Roll: there is nothing to bank yet. Your chance of winning is {rolling}.",
            rolling=rolling,
        )
    ways = {"rolling": rolling, "banking": percent(advice.banking, 1)}
    if advice.bank:
        return _("Bank! You win {rolling} if you roll, {banking} if you bank.", **ways)
    return _("Roll! You win {rolling} if you roll, {banking} if you bank.", **ways)


def _rounds(count: int) -> str:
    return ngettext("{count:,} round", "{count:,} rounds", count)


def _rolls(count: int) -> str:
    return ngettext("{count:,} roll", "{count:,} rolls", count)


def counted(what: str) -> str:
    names = {"sevens": _("sevens"), "doubles": _("doubles")}
    return names.get(what) or _("sum {number}", number=what.removeprefix("sum "))


def remark(remark: str) -> str:
    return {"low": _("low"), "high": _("high")}.get(remark, "")


def too_few(rolls: int, enough: int) -> str:
    return ngettext(
        "With {count:,} roll, there are too few to tell. It takes at least {enough}.",
        "With {count:,} rolls, there are too few to tell. It takes at least {enough}.",
        rolls,
        enough=enough,
    )


def fair(rolls: int) -> str:
    verdict = ngettext(
        "These look fair: in {count:,} roll, every count is one that fair dice give.",
        "These look fair: in {count:,} rolls, every count is one that fair dice give.",
        rolls,
    )
    return " ".join([verdict, _("The more rolls, the smaller the bias that would show.")])


def unusual(rolls: int, strays: Iterable[tuple[str, str]], one_in: int) -> str:
    """`strays` has each count that is out of range, with its remark."""
    verdict = ngettext(
        "These look unusual: in {count:,} roll, {strays}.",
        "These look unusual: in {count:,} rolls, {strays}.",
        rolls,
        strays=listed(
            _("{what} {low_or_high}", what=counted(what), low_or_high=remark(way))
            for what, way in strays
        ),
    )
    rarity = _("Fair dice stray this far less than 1 time in {times}.", times=one_in)
    return f"{verdict} {rarity}"
