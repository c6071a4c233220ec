"""A data folder with a school year of games in it."""

import random
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache
from uuid import uuid4

from harness.command import Command
from sevens_out import Rules
from sevens_out.model.saved_game import Checked, Logged, SavedGame, Sitter
from sevens_out.model.state import Setup, State
from sevens_out.practice.asking import Answered
from sevens_out.practice.sums import Level
from sevens_out.rules.events import Rolled
from sevens_out.rules.player import DiceKind, Player
from sevens_out.storage.store import Store
from sevens_out.storage.writing import writing
from sevens_out.table.chance import throw

CLASS = [f"Child {number}" for number in range(1, 21)]
DAYS = 200
_FIRST_DAY = datetime(2026, 1, 5, 10, tzinfo=UTC)


def school(home, games, names=CLASS):
    """Games of two to 500, spread over the days. One child of each pair practises."""
    with closing(Store(home)) as store, writing(store) as file:
        ids = [file.people.meet(name) for name in names]
        for number in range(games):
            state, events = _game(number % 50)
            at = _FIRST_DAY + timedelta(days=number * DAYS // games, seconds=number)
            pair = [(2 * number + number // 10 + seat) % len(names) for seat in range(2)]
            sitters = [
                Sitter(names[i], ids[i], state.setup.levels.get(s)) for s, i in enumerate(pair)
            ]
            questions = tuple(replace(q, answered_at=at) for q in state.practice.questions)
            log = [Logged(at, event) for event in events]
            game = SavedGame(str(uuid4()), at, state.setup, log, sitters, list(questions))
            file.games.put(Checked.of(game))
    return Command(home)


@cache
def _game(seed):
    players = tuple(
        Player(name, DiceKind.VIRTUAL, sitter_id=sitter_id) for sitter_id, name in enumerate("AB")
    )
    level = (Level.DICE, Level.TURN, Level.GAME)[seed % 3]
    state, events = State.start(0, Setup(Rules(), players, levels={0: level})), []
    slips = random.Random(seed)
    while not state.finished:
        if asked := state.practice.question:
            state = state.after(Answered(0, asked.sum.answer + slips.choice([0, 0, 0, 1, -10, 3])))
        else:
            events.append(Rolled(throw(seed, len(events))))
            state = state.after(events[-1])
    return state, events
