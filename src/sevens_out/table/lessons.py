"""A lesson: a class dealt into tables, which close together when it ends."""

from collections.abc import Sequence
from math import ceil
from typing import TypeVar

from sevens_out.model.codec import dumps
from sevens_out.model.person import Person
from sevens_out.model.seating import Seating
from sevens_out.model.settings import Choices, Setting
from sevens_out.model.state import Setup
from sevens_out.rules.errors import RuleError
from sevens_out.storage.store import Store
from sevens_out.storage.writing import writing
from sevens_out.table.chance import draw
from sevens_out.table.games import create
from sevens_out.table.guests import level_in_lesson
from sevens_out.table.moves import Moves
from sevens_out.table.people import stage_of
from sevens_out.table.settings import remember
from sevens_out.table.setup import WITH_SUMS, new_setup
from sevens_out.table.table import Table

USUAL = Choices(WITH_SUMS, everyone_adds=True)
TABLE_SIZES, USUAL_SIZE = range(2, 7), 4
T = TypeVar("T")


def group_in_lesson(store: Store) -> str | None:
    """None unless a lesson is open."""
    return (store.setting(Setting.LESSON_GROUP) or "") if store.lesson.playing() else None


def last_choices(store: Store) -> Choices:
    return Choices.from_json(store.setting(Setting.LESSON)) or USUAL


def deal(weakest_first: Sequence[T], size: int, *, mixed: bool) -> list[list[T]]:
    """No table has more than `size`, or more than one more than another."""
    children, tables = len(weakest_first), ceil(len(weakest_first) / size)
    dealt: list[list[T]] = [[] for _ in range(tables)]
    for place, child in enumerate(weakest_first):
        lap, step = divmod(place, tables)
        there_and_back = tables - 1 - step if lap % 2 else step
        dealt[there_and_back if mixed else place * tables // children].append(child)
    return dealt


def begin(
    store: Store, group: str, present: list[Person], choices: Choices, size: int, *, mixed: bool
) -> None:
    if not present:
        raise RuleError("Everyone is ticked as absent. Untick those who are here.")
    if size not in TABLE_SIZES:
        raise RuleError("A lesson's tables seat 2 to 6 children, not {size}.", size=size)

    def standing(child: Person) -> tuple[int, int]:
        return stage_of(store, child).rung, draw(None, "", 2**32)

    with writing(store) as file:
        if store.lesson.playing():
            raise RuleError("A lesson is open already. End it before you begin another.")
        file.remember(Setting.LESSON_GROUP, group)
        file.remember(Setting.LESSON, choices.to_json())
        for number, children in enumerate(deal(sorted(present, key=standing), size, mixed=mixed)):
            seating = Seating(shared=True, lesson_table=number + 1)
            create(file, _setup(store, [child.name for child in children]), seating)


def end(store: Store) -> None:
    with writing(store) as file:
        file.lesson.close()


def begin_on_a_tablet(store: Store, names: list[str], choices: Choices) -> Table:
    """Games gather for handing in, until all of them have been."""
    with writing(store) as file:
        if store.setting(Setting.HANDED_IN) == dumps(store.lesson.revisions()):
            file.lesson.close()
        file.remember(Setting.LESSON, choices.to_json())
        return Table(store, create(file, _setup(store, names), Seating(lesson_table=1)))


def note_handed_in(store: Store) -> None:
    remember(store, Setting.HANDED_IN, dumps(store.lesson.revisions()))


def seat_latecomer(store: Store, child: Person) -> None:
    """Back at their own table, or else at the smallest one that is still playing."""
    with writing(store):
        tables = [Table(store, id) for id in store.lesson.playing().values()]
        playing = [table for table in tables if not table.state.game.finished]
        if not playing:
            raise RuleError("Every table has finished. Seat them once a rematch has begun.")

        def fit(table: Table) -> tuple[bool, int]:
            game = table.state.game
            return game.seat_of(child.name) is None, sum(player.present for player in game.players)

        Moves(min(playing, key=fit)).join(child.name)


def _setup(store: Store, names: list[str]) -> Setup:
    choices = last_choices(store)
    return new_setup(
        names,
        choices.rules,
        dice=choices.dice,
        practice={name: level_in_lesson(store, name) for name in names},
        everyone_adds=choices.everyone_adds,
        aim=choices.aim,
    )
