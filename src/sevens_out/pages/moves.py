"""A move that a page has sent: is it this device's to make, and what does it ask of the table?"""

from collections.abc import Callable
from enum import StrEnum

from sevens_out.model.fields import Fields
from sevens_out.model.seating import HOST, EntryId, Receipt
from sevens_out.pages.errors import SeatTakenError
from sevens_out.pages.rooms import Room
from sevens_out.practice.sums import read_level
from sevens_out.rules.errors import FinalRollError, RuleError, UnreadableError, message, quoted
from sevens_out.rules.events import Banked, Fixed, Totalled, Undone
from sevens_out.rules.game import check_playing, player_at
from sevens_out.rules.notation import read_rolls, read_total
from sevens_out.rules.player import DiceKind
from sevens_out.table import guests


class Renaming(StrEnum):
    SPELLING = "spelling"
    TAKING_OVER = "taking-over"


class Move:
    def __init__(self, room: Room, device: int | None, fields: Fields) -> None:
        self._room = room
        self._table = room.table
        self._store = room.table.store
        self._game = room.table.state.game
        self._holder = HOST if device is None else device
        self._permissions = room.permissions(device)
        self._fields = fields
        self._entry = EntryId.read(fields)

    def make(self) -> Receipt:
        with self._table.all_or_nothing():
            return self._store.receipts.once(self._entry, self._make)

    def _make(self) -> Receipt:
        table, fields, turn = self._table, self._fields, self._on_own_turn
        moves: dict[str, Callable[[], object]] = {
            "roll": lambda: table.roll(turn()),
            "auto": self._roll_on,
            "pace": self._set_pace,
            "dice": lambda: table.enter_rolls(read_rolls(fields.text("rolls")), turn()),
            "total": lambda: table.end_turn(Totalled(self._total()), turn()),
            "bank": lambda: table.end_turn(Banked(), turn()),
            "answer": lambda: table.answer(fields.number("answer", message("Answer")), turn()),
            "show": lambda: table.answer(None, turn()),
            "skip": self._skip,
            "fix": self._fix,
            "undo": self._undo,
            "join": self._join,
            "leave": lambda: table.leave(self._own_seat()),
            "rename": self._rename,
            "practice": self._set_level,
            "sit": self._sit,
            "stand": lambda: self._store.devices.seat(self._room.id, self._own_seat(), None),
        }
        name = fields.get("move", str)
        if name == "rematch":
            self._permissions.check_seated()
            table = table.rematch()
        elif name in moves:
            moves[name]()
        else:
            raise UnreadableError("{typed} is not a move.", typed=quoted(name))
        return Receipt(table.state.id, table.state.revision)

    def _revision(self) -> int:
        """Compared first, so that a late tap is told it is late and not that the seat is wrong."""
        revision = self._fields.get("revision", int)
        # A numbered entry can't be a repeat, so somebody joining meanwhile need not make it stale.
        if self._entry and self._table.is_same_turn(revision):
            return self._table.state.revision
        self._table.check_revision(revision)
        return revision

    def _on_own_turn(self) -> int:
        revision, seat = self._revision(), self._table.state.waiting_for
        if seat is None:
            check_playing(self._game)
            return revision
        self._permissions.check_seat(self._game, seat)
        seating = self._room.seating
        if (
            self._entry
            and seating.shared
            and seat in self._permissions.seats - set(seating.devices)
        ):
            self._store.devices.seat(
                self._room.id, seat, self._holder
            )  # the host plays it, so holds it
        return revision

    def _skip(self) -> None:
        """Anyone at the table may, since the child's own device may be gone with them."""
        self._permissions.check_seated()
        self._table.skip(self._revision())

    def _total(self) -> int:
        return self._fields.number("total", message("Total"), read_total)

    def _roll_on(self) -> None:
        revision = self._on_own_turn()
        self._table.check_may_roll_on()
        place = self._game.turn.place
        self._table.roll(revision)
        self._room.rolling_on = place

    def _set_pace(self) -> None:
        self._permissions.check_seated()
        self._room.set_pace(quick=self._fields.flag("quick"), for_good=self._permissions.host)

    def _own_seat(self) -> int:
        seat = self._fields.number("seat", message("Seat"))
        self._permissions.check_seat(self._game, seat)
        return seat

    def _fix(self) -> None:
        fields = self._fields
        entry = read_rolls(fields.text("rolls")) if fields.has("rolls") else self._total()
        self._table.correct(
            Fixed(fields.number("round", message("Round")), self._own_seat(), entry),
            self._revision(),
        )

    def _undo(self) -> None:
        revision = self._fields.get("revision", int)
        self._table.check_revision(revision)
        self._permissions.check_undo(self._game)
        try:
            self._table.correct(Undone(), revision)
        except FinalRollError as error:
            if self._room.view.last_real_turn():
                raise RuleError(
                    "{refusal} To correct a turn, tap it on the sheet.", refusal=error.message
                ) from error
            raise

    def _rename(self) -> None:
        seat, name = self._own_seat(), self._fields.text("name")
        match self._fields.choice("why", Renaming) if self._fields.has("why") else None:
            case Renaming.SPELLING:
                self._table.respell(seat, name, everywhere=self._permissions.host)
            case Renaming.TAKING_OVER:
                self._table.take_over(seat, name)
            case None:
                self._table.rename(seat, name)

    def _set_level(self) -> None:
        seat, level = self._own_seat(), read_level(self._fields.text("level"))
        if not self._permissions.host:
            guests.check_guest_may_set(level, self._store, self._room.seating)
        self._table.set_level(seat, level)

    def _join(self) -> None:
        name, host = self._fields.text("name"), self._permissions.host
        leaver = self._game.seat_of(name)
        if leaver in self._room.seating.devices and not self._game.players[leaver].present:
            self._permissions.check_seat(self._game, leaver)
        # Only the host gives a newcomer other dice than the table's.
        dice = self._fields.choice("dice", DiceKind) if host and self._fields.has("dice") else None
        seat = self._table.join(
            name, dice, guests.bound_level(self._store, self._room.seating, name)
        )
        if not (host or self._table.state.game.players[seat].computer):
            self._store.devices.seat(self._room.id, seat, self._holder)

    def _sit(self) -> None:
        seat = self._fields.number("seat", message("Seat"))
        player = player_at(self._game, seat)
        self._permissions.check_may_sit(self._table.state.finished)
        if player.computer:
            raise RuleError("{name} plays by itself. Choose a person's seat.", name=player)
        taken = self._room.seating.devices.get(seat, self._holder) != self._holder
        if taken and not self._fields.flag("confirmed"):
            raise SeatTakenError(
                "{name} is on another device. Choose Take over to move.", name=player
            )
        self._store.devices.seat(self._room.id, seat, self._holder)
