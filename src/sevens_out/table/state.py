"""A saved game, replayed up to one revision."""

from dataclasses import dataclass, field, replace

from sevens_out.rules.events import Event
from sevens_out.rules.game import Game
from sevens_out.rules.play import apply
from sevens_out.table.setup import Setup


@dataclass(frozen=True, slots=True)
class Change:
    event: Event
    before: Game


@dataclass(frozen=True, slots=True)
class State:
    id: int
    setup: Setup
    game: Game
    # Rises with every change, an undo too, so an old screen can never be taken for a fresh one.
    revision: int = 0
    length: int = 0  # of the log
    change: Change | None = field(default=None, compare=False, repr=False)

    @classmethod
    def start(cls, id: int, setup: Setup) -> "State":
        return cls(id, setup, Game.start(setup.players, setup.rules))

    def after(self, event: Event) -> "State":
        return replace(
            self,
            game=apply(self.game, event),
            revision=self.revision + 1,
            length=self.length + 1,
            change=Change(event, self.game),
        )

    @property
    def finished(self) -> bool:
        return self.game.finished
