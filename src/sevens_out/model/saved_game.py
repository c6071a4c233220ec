"""A whole game as a value that belongs to no file, on its way in or out."""

from datetime import datetime
from typing import NamedTuple

from sevens_out.model.state import Setup, State
from sevens_out.practice.questions import Question
from sevens_out.practice.sums import Level
from sevens_out.rules.events import Event


class Logged(NamedTuple):
    at: datetime
    event: Event


class Sitter(NamedTuple):
    """A name that a game has seated."""

    name: str
    person: str | None  # None once they are erased
    level: Level | None = None


class SavedGame(NamedTuple):
    uuid: str  # shared by the ways that one game went on different devices
    started_at: datetime
    setup: Setup
    log: list[Logged]
    sitters: list[Sitter]  # by `Player.sitter_id`
    questions: list[Question]

    def played(self, id: int = 0) -> State:
        """Raises a RuleError if the log is not a game."""
        state = State.start(id, self.setup).replaying(event for _, event in self.log)
        return state.with_practice(levels_of(self.sitters), self.questions)


def levels_of(sitters: list[Sitter]) -> dict[int, Level]:
    return {sitter_id: sitter.level for sitter_id, sitter in enumerate(sitters) if sitter.level}


class LooseAnswer(NamedTuple):
    """An answered question apart from its game."""

    uuid: str  # the game's
    person: str
    question: Question


class Listing(NamedTuple):
    id: int
    finished: bool
    played_at: datetime
    names: list[str]  # of those who have not left
    closed: bool  # its lesson has ended, so it is not one to go on with
