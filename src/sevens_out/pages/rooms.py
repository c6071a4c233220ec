"""Games that are on screen: keeping their screens told, and rolling for their computers."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sevens_out.pages.runner import Runner
from sevens_out.rules.errors import SevensOutError
from sevens_out.storage.errors import DamagedGameError, NoSuchGameError, StorageError
from sevens_out.storage.store import Store
from sevens_out.table import computer
from sevens_out.table.permissions import Permissions
from sevens_out.table.table import Table
from sevens_out.views.view import View

_BETWEEN_LOOKS = 3  # seconds for which a screen that asks by turns counts as watching

_PACE = "computers' pace"
_IDLE_ROOMS_KEPT = 100  # enough for the lists of games, which show each one's totals


class Signal:
    """A slow screen skips to the latest state, so nothing queues up for it."""

    def __init__(self) -> None:
        self.count = time.time_ns() // 1_000_000  # so that a restart doesn't repeat one
        self._screens: set[asyncio.Event] = set()
        self._last_looked = float("-inf")

    @property
    def watched(self) -> bool:
        return bool(self._screens) or time.monotonic() < self._last_looked + _BETWEEN_LOOKS

    def fire(self) -> None:
        self.count += 1
        for screen in self._screens:
            screen.set()

    @contextmanager
    def watching(self) -> Iterator[asyncio.Event]:
        """An event that is set now, and again with each change."""
        screen = asyncio.Event()
        screen.set()
        self._screens.add(screen)
        self._last_looked = time.monotonic()
        try:
            yield screen
        finally:
            self._screens.remove(screen)


class Room:
    def __init__(self, table: Table, runner: Runner, any_change: Signal) -> None:
        self.table = table
        self.view = View(table.state)
        self.id = self.view.id
        self.seating = table.store.devices.seating(self.id)
        self.gone = False
        self.changes = Signal()
        # Rendered HTML, shared between screens until the next change.
        self.drawn: dict[object, str] = {}
        self.solved: float | None = None  # how much of push your luck, while that is under way
        self.trouble: StorageError | None = None  # why a computer's roll can't be saved
        self.looks = table.store.people.looks(self.id)
        self.quick = table.store.setting(_PACE) == "quick"
        self.rolling_on: tuple[int, int] | None = None  # the place of a turn that rolls by itself
        self._any_change = any_change
        self._runner = runner
        self._solver: asyncio.Task[None] | None = None
        self._computers: asyncio.Task[None] | None = None

    def refresh(self) -> None:
        """Read the game and its seating again, and wake the screens if either has changed."""
        store = self.table.store
        try:
            with store.reading():
                state, seating = self.table.refresh(), store.devices.seating(self.id)
                looks = store.people.looks(self.id)
        except (NoSuchGameError, DamagedGameError):  # opening it afresh will say which
            self.gone = True
            self.wake()
            return
        if state.revision != self.view.revision or (seating, looks) != (self.seating, self.looks):
            self.view, self.seating, self.looks, self.trouble = View(state), seating, looks, None
            self.wake()

    def permissions(self, device: int | None) -> Permissions:
        return Permissions.of(self.table.state.game, self.seating, device)

    def set_pace(self, *, quick: bool, for_good: bool) -> None:
        if for_good:
            self.table.store.remember(_PACE, "quick" if quick else "slow")
        self.quick = quick
        self.wake()

    @property
    def is_rolling_on(self) -> bool:
        return self.rolling_on == self.table.state.game.turn.place and not self.view.finished

    def wake(self) -> None:
        self.drawn.clear()
        self.changes.fire()
        self._any_change.fire()
        self._roll_for_computers()

    @contextmanager
    def watching(self) -> Iterator[asyncio.Event]:
        with self.changes.watching() as news:
            if self._solver is None and not computer.is_prepared(self.view.rules):
                self._solver = asyncio.create_task(self._solve())
            self._roll_for_computers()
            yield news

    @property
    def _roll_is_awaited(self) -> bool:
        if self.gone or not self.changes.watched:
            return False
        if not self.view.computer_to_move:
            return self.is_rolling_on and not self.view.question
        game = self.table.state.game
        return not computer.needs_best_play(game) or computer.is_prepared(game.rules)

    async def _solve(self) -> None:
        await self._runner.prepare_best_play(self.view.rules, self._show_progress)
        self._show_progress(None)

    def _show_progress(self, solved: float | None) -> None:
        self.solved = solved
        self.wake()

    def _roll_for_computers(self) -> None:
        if self._roll_is_awaited and (self._computers is None or self._computers.done()):
            self._computers = asyncio.create_task(self._play_computers())

    async def _play_computers(self) -> None:
        while self._roll_is_awaited:
            view = self.view
            pace = computer.QUICK_PACE if self.quick else computer.PACE
            if not view.computer_to_move:
                pace = computer.AUTO_PACE
            await asyncio.sleep(pace if view.open_turn else pace + computer.PACE)
            roll = self.table.play_computer if view.computer_to_move else self.table.roll
            try:
                if self.changes.watched:
                    roll(view.revision)
            except StorageError as error:  # say so, and keep trying
                self.trouble = error
                self.wake()
            except SevensOutError:  # a terminal has rolled first
                pass
            with suppress(StorageError):
                self.refresh()


class Rooms:
    def __init__(self, store: Store, runner: Runner, any_change: Signal) -> None:
        self._store = store
        self._runner = runner
        self._any_change = any_change
        self._rooms: dict[int, Room] = {}  # the least recently opened first

    def open(self, id: int) -> Room:
        """The game's room, up to date."""
        if room := self._rooms.get(id):
            room.refresh()
        if room is None or room.gone:
            room = Room(Table(self._store, id), self._runner, self._any_change)
            unwatched = [other for other in self._rooms.values() if not other.changes.watched]
            for idle in unwatched[:-_IDLE_ROOMS_KEPT]:
                del self._rooms[idle.id]
        self._rooms.pop(id, None)
        self._rooms[id] = room
        return room

    def wake(self) -> None:
        for room in self._rooms.values():
            room.refresh()
            room.wake()

    def refresh_watched(self) -> None:
        """Catch up with what was saved from elsewhere."""
        self._any_change.fire()
        for room in self._rooms.values():
            if room.changes.watched:
                room.refresh()
