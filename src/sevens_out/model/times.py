"""Moments and days, as they are saved and as they are shown."""

from datetime import UTC, date, datetime
from typing import NamedTuple

from sevens_out.rules.errors import UnreadableError, quoted


def stamp(moment: datetime) -> str:
    """A time that sorts as text."""
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


def local(moment: datetime) -> datetime:
    """In this device's time zone, unless its clock was so wrong that the system refuses."""
    try:
        return moment.astimezone()
    except (OSError, OverflowError, ValueError):
        return moment


def time_from_json(text: str) -> datetime:
    """Any time that a clock can show, however wrongly it was set."""
    try:
        moment = datetime.fromisoformat(text)
        if moment.tzinfo:
            return moment.astimezone(UTC)
    except (ValueError, OverflowError):
        pass
    raise UnreadableError("{text} is not a time like 2026-09-30T18:00:00+00:00.", text=quoted(text))


class Period(NamedTuple):
    """Both days are in it."""

    since: date = date.min
    until: date = date.max

    @property
    def days(self) -> tuple[str, str]:
        return str(self.since), str(self.until)


ALL_TIME = Period()
