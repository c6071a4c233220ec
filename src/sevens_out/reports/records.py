"""Everyone who is remembered, their records, and how the dice have fallen."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from sevens_out.model.figures import Figures, table_in
from sevens_out.model.person import Person
from sevens_out.model.times import ALL_TIME
from sevens_out.practice.ladder import Stage
from sevens_out.reports.fairness import Fairness
from sevens_out.rules.dice import Roll
from sevens_out.rules.game import Game, Position
from sevens_out.rules.player import DiceKind
from sevens_out.storage.store import Store
from sevens_out.table.people import in_group
from sevens_out.views import forecast


class Record(NamedTuple):
    name: str
    games: int
    finished: int
    wins: float  # a shared win is split evenly, as it is in the odds
    expected_wins: float
    turns: int
    points: int
    best_turn: int
    longest_run: int  # scoring rolls in one turn

    @property
    def average_turn(self) -> float | None:
        return self.points / self.turns if self.turns else None


class Stats(NamedTuple):
    players: list[Record]
    dice: dict[DiceKind, Fairness]
    damaged: list[int]  # games that had to be left out


def stats(store: Store, name: str | None = None) -> Stats:
    figures, damaged = store.totals.by_person(store.games.load)
    people = store.people.everyone() if name is None else store.people.called(name)[:1]
    rolled: dict[DiceKind, Counter[Roll]] = {dice: Counter() for dice in DiceKind}
    for id in figures if name is None else [person.id for person in people]:
        for dice in DiceKind:
            rolled[dice].update({Roll(*faces): times for faces, times in figures[id].each(dice)})
    records = [_record(person.name, figures[person.id]) for person in people]
    fairness = {dice: Fairness.of(rolled[dice]) for dice in DiceKind}
    return Stats([record for record in records if record.games], fairness, damaged)


def _record(name: str, figures: Figures) -> Record:
    counts = figures.counts
    return Record(
        name,
        counts["games"],
        counts["finished"],
        sum(times / winners for (winners,), times in figures.each("won")),
        sum(
            times * _opening_chances(*table)[seat] for (seat, *table), times in figures.each("sat")
        ),
        counts["turns"],
        counts["points"],
        figures.best_turn,
        figures.longest_run,
    )


@cache
def _opening_chances(*table: int) -> dict[int, float]:
    players, rules = table_in(*table)
    start = Position.of(Game.start((f"Seat {seat}" for seat in range(players)), rules))
    if rules.equal_turns or not forecast.is_exact(start):
        return dict.fromkeys(range(players), 1 / players)
    return forecast.chances(start)


class Remembered(NamedTuple):
    person: Person
    games: int
    asked: int
    stage: Stage | None


def roll_call(store: Store, group: str | None = None) -> list[Remembered]:
    with store.reading():
        people = in_group(store.people.listed(), group)
        games, counted = store.people.games_played(), store.progress.of(ALL_TIME, days=False)
    return [
        Remembered(
            person,
            games.get(person.id, 0),
            counted[person.id].score.asked,
            store.learners.of(person.id).known_stage,
        )
        for person in people
    ]
