"""Which child gets each of a roll's sums."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from sevens_out.practice.choosing import Claim
from sevens_out.practice.questions import Help, Offer
from sevens_out.practice.sums import Level, Sum

Pick = Callable[[int, list[Sum], Claim], Offer | None]  # the sum for a seat at `auto`, if any


def share_out(
    sums: Sequence[Sum],
    levels: Mapping[int, Level],
    had: Sequence[int],
    pick: Pick,
) -> Iterator[tuple[int, Offer]]:
    """Each sum goes to whichever of these seats has had fewest, and is at a level that asks it.

    `had` has the seat of each earlier sum, the oldest first.
    """
    left, had = list(sums), list(had)
    while left and (given := _next(left, levels, had, pick)):
        yield given
        seat, offer = given
        had.append(seat)
        left = [sum for sum in left if sum.step is not offer.sum.step]
        if levels[seat] is Level.AUTO:  # it picks one sum from a roll
            levels = {seat: level for seat, level in levels.items() if level is not Level.AUTO}


def _next(
    sums: list[Sum],
    levels: Mapping[int, Level],
    had: list[int],
    pick: Pick,
) -> tuple[int, Offer] | None:
    counts, last = Counter(had), {seat: place for place, seat in enumerate(had)}
    line = sorted(levels, key=lambda seat: (counts[seat], last.get(seat, -1), seat))
    fewest = {levels[seat]: counts[seat] for seat in reversed(line)}
    due = [seat for seat in line if counts[seat] == fewest[levels[seat]]]
    for seat in line:  # rare facts come too seldom to wait for the right child's go
        near = levels[seat] is Level.AUTO and counts[seat] <= fewest[Level.AUTO] + 1
        if near and (offer := pick(seat, sums, Claim.NEW_FACT)):
            return seat, offer
    for seat in due:
        level = levels[seat]
        asked = [sum for sum in sums if level.asks(sum.step) and not sum.part_of]
        if level is Level.AUTO:
            # Nobody may get ahead of the last who is due, so skipping would leave the others idle.
            holds_up = list(levels.values()).count(level) > 1 and not any(
                levels[other] is level for other in due[due.index(seat) + 1 :]
            )
            if offer := pick(seat, sums, Claim.OVERDUE if holds_up else Claim.DUE):
                return seat, offer
        elif asked and level is Level.COUNT:
            return seat, Offer(asked[0].just_the_pips, Help.CHOICES)
        elif asked:
            return seat, Offer(asked[0])
    return None
