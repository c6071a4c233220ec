"""A lesson: a class dealt into tables, which close together when it ends."""

from collections.abc import Sequence
from math import ceil
from typing import TypeVar

from sevens_out.model.person import Person
from sevens_out.practice.sums import Level
from sevens_out.rules.errors import RuleError
from sevens_out.rules.house import Rules
from sevens_out.storage.store import Store
from sevens_out.table.chance import draw
from sevens_out.table.guests import LESSON, Choices, level_in_lesson
from sevens_out.table.setup import new_setup
from sevens_out.table.table import Table

# Long enough that every child rolls, and does about 17 sums (docs/benchmark.md).
USUAL = Choices(Rules(200, equal_turns=True), everyone_adds=True)
TABLE_SIZES, USUAL_SIZE = range(2, 7), 4
_GROUP, _HANDED_IN = "lesson's group", "lesson as handed in"
T = TypeVar("T")


def group_in_lesson(store: Store) -> str | None:
    """None unless a lesson is open."""
    return (store.setting(_GROUP) or "") if store.lesson.playing() else None


def last_choices(store: Store) -> Choices:
    saved = store.setting(LESSON)
    return Choices.from_json(saved) if saved else USUAL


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

    def standing(child: Person) -> tuple[bool, float, int]:
        rating = store.answers.learner(child.id).rating
        return child.level is not Level.COUNT, rating, draw(None, "", 2**32)

    with store.writing():
        if store.lesson.playing():
            raise RuleError("A lesson is open already. End it before you begin another.")
        store.remember(_GROUP, group)
        choices.remember(store, LESSON)
        for number, children in enumerate(deal(sorted(present, key=standing), size, mixed=mixed)):
            store.devices.share(_open_table(store, [child.name for child in children], number + 1))


def begin_on_a_tablet(store: Store, names: list[str], choices: Choices) -> int:
    """Games gather for handing in, until all of them have been."""
    with store.writing():
        if store.setting(_HANDED_IN) == store.lesson.progress():
            store.lesson.close()
        choices.remember(store, LESSON)
        return _open_table(store, names, 1)


def note_handed_in(store: Store) -> None:
    store.remember(_HANDED_IN, store.lesson.progress())


def seat_latecomer(store: Store, child: Person) -> None:
    """Back at their own table, or else at the smallest one that is still playing."""
    with store.writing():
        tables = [Table(store, id) for id in store.lesson.playing().values()]
        playing = [table for table in tables if not table.state.game.finished]
        if not playing:
            raise RuleError("Every table has finished. Seat them once a rematch has begun.")

        def fit(table: Table) -> tuple[bool, int]:
            game = table.state.game
            return game.seat_of(child.name) is None, sum(player.present for player in game.players)

        min(playing, key=fit).join(child.name, level=level_in_lesson(store, child.name))


def _open_table(store: Store, names: list[str], number: int) -> int:
    choices = last_choices(store)
    setup = new_setup(
        names,
        choices.rules,
        dice=choices.dice,
        practice={name: level_in_lesson(store, name) for name in names},
        everyone_adds=choices.everyone_adds,
    )
    id = Table.start(store, setup).state.id
    store.lesson.add(id, number)
    return id
