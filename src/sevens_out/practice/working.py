"""A sum worked out, as one picture for a front end to draw and describe."""

from collections.abc import Iterator
from typing import NamedTuple

from sevens_out.practice.sums import Method, Sum


class Working(NamedTuple):
    """Exactly one of the three pictures is filled in."""

    sum: Sum
    pips: tuple[int, ...] = ()  # groups to count
    stops: tuple[int, ...] = ()  # on a number line
    columns: tuple[str, ...] = ()  # carries, both addends and the answer, padded alike
    from_one: bool = False  # every pip is counted, and not just those after the first die's


class DigitColumn(NamedTuple):
    top: int
    bottom: int
    carried: int  # from the column before

    @property
    def total(self) -> int:
        return self.top + self.bottom + self.carried

    @property
    def carry(self) -> int:
        return self.total // 10


def work_out(sum: Sum, *, from_one: bool = False) -> Working:
    smaller, larger = sorted(sum.addends)
    if sum.doubled:
        return Working(sum, pips=(sum.left, sum.right) * 2)
    if from_one:
        return Working(sum, pips=(sum.left, sum.right), from_one=True)
    if sum.method is Method.PIPS:
        return Working(sum, pips=(larger, smaller))
    if sum.method is Method.NUMBER_LINE:
        next_ten = larger + -larger % 10
        return Working(sum, stops=tuple(sorted({larger, min(next_ten, sum.answer), sum.answer})))
    carries = "".join("1" if column.carry else " " for column in add_columns(sum))[::-1] + " "
    width = len(str(sum.answer))
    rows = (carries[-width:], *sum.addends, sum.answer)
    return Working(sum, columns=tuple(str(row).rjust(width) for row in rows))


def add_columns(sum: Sum) -> Iterator[DigitColumn]:
    """Ones first."""
    carry = 0
    for top, bottom in sum.columns:
        yield (column := DigitColumn(top, bottom, carry))
        carry = column.carry
