"""Which device holds which seat, and which entries of a device have been saved."""

from typing import NamedTuple

from sevens_out.model.fields import Fields
from sevens_out.rules.errors import UnreadableError

HOST = 0  # in the place of a device's id


class Seating(NamedTuple):
    shared: bool = False
    last_guest: int | None = None  # if the code has changed since it was shared
    by_guests: bool = False
    rematch: int | None = None
    lesson_table: int | None = None
    closed: bool = False  # its lesson has ended
    held: frozenset[tuple[int, int]] = frozenset()  # seats, each with its device

    @property
    def devices(self) -> dict[int, int]:
        return dict(self.held)


class EntryId(NamedTuple):
    """A page numbers its entries, and sends each only once the one before is settled."""

    sender: str
    number: int

    @classmethod
    def read(cls, fields: Fields) -> "EntryId | None":
        if not fields.has("sender"):
            return None
        sender, number = fields.get("sender", str), fields.get("number", int)
        if not (sender.isascii() and len(sender) <= 40 and 0 <= number < 2**31):
            raise UnreadableError("That entry can't be told from others. Reload the page.")
        return cls(sender, number)


class Receipt(NamedTuple):
    game: int
    revision: int  # that the entry led to
