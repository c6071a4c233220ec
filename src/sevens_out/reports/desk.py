"""Who needs the teacher during a lesson."""

from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from sevens_out.model.scores import Score
from sevens_out.model.seating import Seating
from sevens_out.model.state import State
from sevens_out.practice.ladder import Stage
from sevens_out.reports.records import stage_of_person
from sevens_out.storage.store import Store

A_LONG_WAIT = timedelta(seconds=45)
_LATEST, _TOO_MANY_MISSED = 4, 3


class Trouble(StrEnum):
    NO_DEVICE = "no-device"
    STUCK = "stuck"  # on one sum
    IDLE = "idle"  # the table waits for them to roll
    MISSING = "missing"  # most of their latest sums


class SeatedChild(NamedTuple):
    seat: int
    name: str
    stage: Stage | None
    score: Score
    trouble: Trouble | None


def pupils(store: Store, state: State, seating: Seating) -> list[SeatedChild]:
    waited_long = datetime.now(UTC) - store.games.played_at(state.id) >= A_LONG_WAIT

    def pupil(seat: int) -> SeatedChild:
        player, trouble = state.game.players[seat], None
        rights = store.lesson.rights(state.person_at(seat))
        if seat not in seating.devices and not state.finished:
            trouble = Trouble.NO_DEVICE
        elif waited_long and seat == state.waiting_for:
            trouble = Trouble.STUCK if state.practice.question else Trouble.IDLE
        elif rights[-_LATEST:].count(False) >= _TOO_MANY_MISSED:
            trouble = Trouble.MISSING
        stage = stage_of_person(store, state.person_at(seat))
        return SeatedChild(seat, player.name, stage, Score(len(rights), sum(rights)), trouble)

    return [pupil(seat) for seat, player in enumerate(state.game.players) if player.present]
