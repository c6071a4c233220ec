"""What a practising child is asked, and what they are told about their answer."""

from dataclasses import replace
from typing import NamedTuple

from sevens_out.model.state import State
from sevens_out.practice.asking import Answered
from sevens_out.practice.questions import Help, Question
from sevens_out.practice.slips import Hint, hint
from sevens_out.practice.sums import Step, Sum
from sevens_out.practice.working import Working, work_out
from sevens_out.rules.dice import Roll
from sevens_out.rules.game import Game
from sevens_out.rules.player import Player


class ShownQuestion(NamedTuple):
    """An open question, without its answer."""

    seat: int
    step: Step
    left: int
    right: int
    entry: int  # of the game, which with the step tells it from the next question
    tries: int
    hint: Hint | None  # on the last try
    choices: tuple[int, ...]  # for a child who counts the pips
    with_pips: bool  # they are there to touch
    pips_alone: bool  # the game will do any doubling
    roller: Player | None  # if the turn is somebody else's

    @classmethod
    def of(cls, question: Question, game: Game) -> "ShownQuestion":
        sum, answers = question.sum, question.answers
        given = answers[-1] if answers else None
        undoubled = (
            sum.step is Step.DICE
            and not sum.doubled
            and game.rules.doubles(Roll(sum.left, sum.right))
        )
        nudge = None if given is None else hint(sum, given)
        return cls(
            question.seat,
            sum.step,
            sum.left,
            sum.right,
            question.entry,
            len(answers),
            nudge,
            question.choices,
            with_pips=question.help is not Help.NONE,
            pips_alone=question.help is not Help.NONE or undoubled,
            roller=None if question.roller == question.seat else game.players[question.roller],
        )


class Praise(NamedTuple):
    sum: Sum
    first_time: bool


class Feedback(NamedTuple):
    seat: int
    told: Praise | Hint | Working
    fresh: bool  # the answer was the last thing to happen
    doubled: Sum | None = None  # what the game went on to do for the child

    @property
    def right(self) -> bool:
        return isinstance(self.told, Praise)

    @property
    def working(self) -> Working | None:
        return self.told if isinstance(self.told, Working) else None


def latest_feedback(state: State) -> Feedback | None:
    """On the answer just given. A worked sum lasts longer, until there is another question."""
    fresh = state.change is not None and isinstance(state.change.event, Answered)
    asked = state.practice.question
    if asked and fresh and (nudge := ShownQuestion.of(asked, state.game).hint):
        return Feedback(asked.seat, nudge, fresh)
    last = state.practice.done[-1] if state.practice.done else None
    if last is None or not last.over or (not fresh and (asked or last.right)):
        return None
    sum, counted = last.sum, bool(last.choices)
    told = Praise(sum, last.right_first_time) if last.right else work_out(sum, from_one=counted)
    points = (
        state.game.rules.points(Roll(sum.left, sum.right)) if sum.step is Step.DICE else sum.answer
    )
    return Feedback(
        last.seat, told, fresh, replace(sum, answer=points) if points != sum.answer else None
    )
