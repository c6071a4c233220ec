"""How each child's adding is coming along."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import TypeVar

from sevens_out.model.person import Person
from sevens_out.model.scores import Counted, Score
from sevens_out.model.times import ALL_TIME, Period
from sevens_out.practice.slips import Slip, is_a_habit
from sevens_out.practice.sums import SumSkill
from sevens_out.rules.errors import UnreadableError, quoted
from sevens_out.storage.store import Store
from sevens_out.table.people import members

ENOUGH_TO_TELL = 4  # answers
_SECURE, _GETTING_THERE = 0.85, 0.6  # right first time
_BARS = 13  # in a child's progress: days, or else weeks, or else months
Key = TypeVar("Key")


class Standing(StrEnum):
    SECURE = "secure"
    GETTING_THERE = "getting-there"
    NEEDS_TEACHING = "needs-teaching"
    TOO_FEW = "too-few"

    @classmethod
    def of(cls, score: Score, helped: int = 0) -> "Standing":
        """Nothing is secure that was mostly done with pips or choices."""
        if score.asked < ENOUGH_TO_TELL:
            return cls.TOO_FEW
        share = score.right_first_time / score.asked
        if share >= _SECURE and 2 * helped <= score.asked:
            return cls.SECURE
        return cls.GETTING_THERE if share >= _GETTING_THERE else cls.NEEDS_TEACHING


class Span(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"

    def start(self, day: date) -> date:
        if self is Span.WEEK:
            return date.fromordinal(day.toordinal() - day.weekday())
        return day.replace(day=1) if self is Span.MONTH else day


@dataclass(kw_only=True)
class Child(Counted):
    person: Person

    @property
    def repeated_slips(self) -> dict[Slip, int]:
        """Those that are too frequent to be luck."""
        wrong = sum(self.slips.values())
        return {slip: n for slip, n in self.slips.items() if is_a_habit(slip, n, wrong)}

    def standing(self, skill: SumSkill) -> Standing:
        return Standing.of(self.by_skill.get(skill, Score()), self.helped.get(skill, 0))

    def over_time(self) -> tuple[Span, dict[date, Score]]:
        """Every answer, in the shortest spans that leave few enough to take in."""
        for span in Span:
            days = self.by_day.items()
            scores = totalled((span.start(date.fromisoformat(day)), score) for day, score in days)
            if len(scores) <= _BARS:
                break
        return span, scores


def totalled(scores: Iterable[tuple[Key, Score]]) -> dict[Key, Score]:
    totals: dict[Key, Score] = {}
    for key, score in scores:
        totals[key] = totals.get(key, Score()).plus(score)
    return totals


def read_period(since: str | None, until: str | None) -> Period:
    period = Period(
        date.min if since is None else _read_day(since),
        date.max if until is None else _read_day(until),
    )
    if period.since > period.until:
        raise UnreadableError(
            "The first day, {since}, is after the last, {until}. Swap them.",
            since=period.since,
            until=period.until,
        )
    return period


def report(
    store: Store,
    period: Period = ALL_TIME,
    name: str | None = None,
    group: str | None = None,
    *,
    days: bool = True,
) -> list[Child]:
    """Everyone who has answered a sum, by name; or everyone in a group, so that none is missed."""
    people = store.people.everyone() if group is None else members(store, group)
    if name is not None:
        people = [person for person in store.people.called(name)[:1] if person in people]
    children = children_of(store, people, period, days=days)
    return [child for child in children if child.by_kind or child.withdrawn or group is not None]


def children_of(
    store: Store, people: list[Person], period: Period, *, days: bool = True
) -> list[Child]:
    counted = store.progress.of(period, days=days)
    return [Child(person=person, **vars(counted[person.id])) for person in people]


def _read_day(text: str) -> date:
    try:
        return date.today() if text.casefold() == "today" else date.fromisoformat(text)
    except ValueError:
        raise UnreadableError(
            "{typed} is not a date. Use today, or 2026-09-30.", typed=quoted(text)
        ) from None
