"""Everyone who is remembered, their records, and how the dice have fallen."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from sevens_out.model.figures import Figures, figures_of
from sevens_out.model.person import Person
from sevens_out.reports.fairness import Fairness
from sevens_out.rules.dice import Roll
from sevens_out.rules.game import Game, Position
from sevens_out.rules.house import Rules
from sevens_out.rules.player import DiceKind
from sevens_out.storage.errors import DamagedGameError, NoSuchGameError, StorageError
from sevens_out.storage.store import Store
from sevens_out.storage.totals import ERASED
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
    with suppress(StorageError):  # on a full disk they are read afresh each time instead
        _count_open_games(store)
    with store.reading():
        figures, damaged = _figures(store)
        people = store.people.everyone() if name is None else store.people.called(name)[:1]
    rolled: dict[DiceKind, Counter[Roll]] = {dice: Counter() for dice in DiceKind}
    for id in figures if name is None else [person.id for person in people]:
        for dice in DiceKind:
            rolled[dice].update({Roll(*faces): times for faces, times in figures[id].each(dice)})
    records = [_record(person.name, figures[person.id]) for person in people]
    fairness = {dice: Fairness.of(rolled[dice]) for dice in DiceKind}
    return Stats([record for record in records if record.games], fairness, damaged)


def _count_open_games(store: Store) -> None:
    """So that a game that was abandoned is replayed once, and not for every report."""

    def steps(ids: list[int]) -> Iterator[None]:
        for id in ids:
            with suppress(DamagedGameError, NoSuchGameError):
                store.totals.count_in(store.games.load(id))
            yield

    if ids := sorted(set(store.totals.uncounted()) - set(store.listings.known_damaged())):
        store.in_batches(steps(ids))


def _figures(store: Store) -> tuple[dict[str, Figures], list[int]]:
    figures, damaged = defaultdict(Figures, store.totals.by_person()), []
    for id in store.totals.uncounted():
        try:
            game, state = store.games.whole(id)
        except DamagedGameError:
            damaged.append(id)
            continue
        for sitter_id, more in figures_of(state).items():
            figures[game.sitters[sitter_id or 0].person or ERASED].add(more)
    return figures, damaged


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
def _opening_chances(players: int, target: int, *house: int) -> dict[int, float]:
    equal_turns, no_doubles, push = map(bool, house)
    rules = Rules(target, equal_turns=equal_turns, no_doubles=no_doubles, push_your_luck=push)
    start = Position.of(Game.start((f"Seat {seat}" for seat in range(players)), rules))
    if rules.equal_turns or not forecast.is_exact(start):
        return dict.fromkeys(range(players), 1 / players)
    return forecast.chances(start)


class Remembered(NamedTuple):
    person: Person
    games: int
    asked: int


def roll_call(store: Store, group: str | None = None) -> list[Remembered]:
    with store.reading():
        people = in_group(store.people.listed(), group)
        games, asked = store.people.games_played(), store.progress.asked()
    return [
        Remembered(person, games.get(person.id, 0), asked.get(person.id, 0)) for person in people
    ]
