"""Which entries have been saved, so that sending one again is safe."""

from collections.abc import Callable

from sevens_out.model.seating import EntryId, Receipt
from sevens_out.storage.database import Database


class Receipts:
    def __init__(self, database: Database) -> None:
        self._db = database

    def once(self, entry: EntryId | None, save: Callable[[], Receipt]) -> Receipt:
        """An entry that was saved before gets the same receipt again, and changes nothing."""
        sql = "SELECT game, revision FROM receipts WHERE sender = ? AND number >= ?"
        with self._db.writing():
            if entry and (rows := self._db.run(sql, *entry)):
                return Receipt(*rows[0])
            receipt = save()
            if entry:
                self._db.run("REPLACE INTO receipts VALUES (?, ?, ?, ?)", *entry, *receipt)
        return receipt
