"""Weeks of lessons in a data folder, played by the simulated learners."""

from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from uuid import uuid4

from harness.learners import Child
from sevens_out.model.person import Pupil
from sevens_out.model.saved_game import Checked, Logged, SavedGame, Sitter
from sevens_out.model.state import State
from sevens_out.model.times import local
from sevens_out.practice.asking import Answered
from sevens_out.practice.ladder import LADDER, Stage
from sevens_out.practice.learner import Learner, Start
from sevens_out.practice.sums import Level
from sevens_out.rules.events import Rolled
from sevens_out.storage.writing import writing
from sevens_out.table import lessons, people
from sevens_out.table.chance import throw
from sevens_out.table.setup import new_setup

_RUNGS = (1, 2, 3, 1, 3, 4, 2, 0, 3, 5, 2, 1, 4)  # where they really begin, in turn


def taught_class(store, names, weeks=6, games=2):
    """Everyone is put at one stage. One in four learns nothing. The last lesson was yesterday."""
    children = {
        name: Child(LADDER[_RUNGS[n % len(_RUNGS)]], n, learns=0.07 * (n % 4))
        for n, name in enumerate(names)
    }
    ids = {p.name: p.id for p in people.add(store, list(map(Pupil, names)), {"group": "Owls"})}
    last = datetime.combine(date.today() - timedelta(days=1), time(10)).astimezone(UTC)
    days = [last - timedelta(weeks=week) for week in reversed(range(weeks))]
    with writing(store) as file:
        for name, child in children.items():
            file.learners.start(ids[name], Start(days[0] - timedelta(hours=1), Stage.MAKE_10))
            child.learner = Learner().starting(Stage.MAKE_10, local(days[0]).date())
        for at in (day + timedelta(minutes=game) for day in days for game in range(games)):
            for table in lessons.deal(names, lessons.tables_of_size(len(names)), mixed=True):
                setup, log, questions = _play({name: children[name] for name in table}, at)
                sitters = [Sitter(name, ids[name], Level.AUTO) for name in table]
                file.games.put(
                    Checked.of(SavedGame(str(uuid4()), at, setup, log, sitters, questions))
                )
    return children


def _play(table, at):
    names, children = list(table), list(table.values())
    practice = dict.fromkeys(names, Level.AUTO)
    setup = new_setup(names, lessons.USUAL.rules, practice=practice, everyone_adds=True)
    seated = (replace(player, sitter_id=seat) for seat, player in enumerate(setup.players))
    setup = replace(setup, players=tuple(seated))
    state, log, seed = State.start(0, setup), [], children[0].luck.getrandbits(32)
    while not state.finished:
        if asked := state.practice.question:
            child = children[asked.seat]
            given = child.answer(asked, local(at).date())
            slip = asked.sum.answer + (1, 4, 2, 5)[len(child.answered) % 4]
            state = state.after(Answered(asked.seat, given or slip))
            if not given and not asked.choices:
                state = state.after(Answered(asked.seat, asked.sum.answer))
        else:
            log.append(Logged(at, Rolled(throw(seed, len(log)))))
            state = state.after(log[-1].event, recall=lambda seat: children[seat].learner)
    for child in children:
        child.ability += child.learns
    moments = (at + timedelta(milliseconds=n) for n in range(len(state.practice.questions)))
    return setup, log, [replace(q, answered_at=next(moments)) for q in state.practice.questions]
