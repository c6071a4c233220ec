"""A view is all that a screen gets, so what is not in it can't be shown."""

import pickle
from dataclasses import fields, is_dataclass

import pytest

from sevens_out import Game, Rules
from sevens_out.model.state import State
from sevens_out.practice.asking import Practice
from sevens_out.practice.questions import Question
from sevens_out.practice.sums import Level
from sevens_out.reports.files import game_summary
from sevens_out.rules.player import DiceKind
from sevens_out.table import games
from sevens_out.table.moves import Moves
from sevens_out.table.setup import new_setup
from sevens_out.views.view import View
from tests.helpers import enter


def reachable(value):
    yield value
    if is_dataclass(value):
        value = [getattr(value, field.name) for field in fields(value)]
    if isinstance(value, list | tuple):
        for part in value:
            yield from reachable(part)


def practising(store, level, rules):
    setup = new_setup(["Ann", "Bob"], rules, dice=DiceKind.REAL, practice={"Ann": level})
    table = games.start(store, setup)
    enter(table, "=147", "34")
    return table


@pytest.mark.parametrize("rules", [Rules(), Rules(160), Rules(300, push_your_luck=True)])
@pytest.mark.parametrize(
    ("level", "line"), [(Level.DICE, "66 34"), (Level.TURN, "46 56 34"), (Level.GAME, "=35")]
)
def test_nothing_in_a_view_leads_to_the_state_or_the_answer(store, rules, level, line):
    table = practising(store, level, rules)
    enter(table, line)
    answer = table.state.practice.question.sum.answer
    Moves(table).answer(999)
    view = View.of(table.state)
    values = list(reachable(view))
    assert not any(isinstance(value, State | Game | Practice | Question) for value in values)
    assert not {answer, 147 + answer, rules.target - answer} & {v for v in values if type(v) is int}
    assert pickle.loads(pickle.dumps(view)) == view


@pytest.mark.parametrize("rules", [Rules(), Rules(push_your_luck=True)])
def test_a_7_is_asked_and_looks_like_any_other_roll(store, rules):
    setup = new_setup(["Ann", "Bob"], rules, dice=DiceKind.REAL, practice={"Ann": Level.AUTO})
    table = games.start(store, setup)
    enter(table, "25")
    view = View.of(table.state)
    assert (view.question.written, view.current.player.name) == ("2 + 5 = ?", "Ann")
    assert (view.latest.ending, view.latest.bust, view.news.roll.is_out) == (None, False, False)
    Moves(table).answer(7)
    view = View.of(table.state)
    assert (view.latest.rolls[-1].is_out, view.current.player.name) == (True, "Bob")


def test_scripts_see_the_open_question_and_the_game_as_it_stands(store):
    table = practising(store, Level.GAME, Rules())
    assert game_summary(table.state)["question"] is None
    enter(table, "=35")
    summary = game_summary(table.state)
    asked = {"player": "Ann", "left": 147, "right": 35, "answer": 182}
    assert summary["question"].items() >= asked.items()
    assert (summary["current"], summary["players"][0]["total"]) == ("Bob", 182)
