"""The open file, with a way in to each thing that it keeps."""

from collections.abc import Callable
from pathlib import Path

from sevens_out.storage.answers import Answers
from sevens_out.storage.database import FORMAT_VERSION, Database
from sevens_out.storage.devices import Devices
from sevens_out.storage.games import Games
from sevens_out.storage.lessons import LessonTables
from sevens_out.storage.listings import Listings
from sevens_out.storage.people import People
from sevens_out.storage.progress import Progress
from sevens_out.storage.receipts import Receipts
from sevens_out.storage.totals import Totals


class Store(Database):
    def __init__(self, folder: Path, progress: Callable[[float], None] = lambda _: None) -> None:
        """`progress` is told how far the migration of an older file has got."""
        super().__init__(folder)
        self.games = Games(self)
        self.listings = Listings(self)
        self.people = People(self)
        self.answers = Answers(self)
        self.progress = Progress(self)
        self.totals = Totals(self)
        self.devices = Devices(self)
        self.lesson = LessonTables(self)
        self.receipts = Receipts(self)
        try:
            if self.format < FORMAT_VERSION:
                from sevens_out.storage.old.migration import migrate

                migrate(self, progress)
        except BaseException:
            self.close()
            raise
