"""What can go wrong with the saved games."""

from sevens_out.rules.errors import SevensOutError


class StorageError(SevensOutError):
    """The saved games can't be read or written."""


class NoRoomError(StorageError):
    pass


class NewerFormatError(StorageError):
    pass


class DamagedError(StorageError):
    pass


class NoSuchGameError(SevensOutError):
    pass


class DamagedGameError(DamagedError):
    """One game can't be read. The others are not harmed by it."""
