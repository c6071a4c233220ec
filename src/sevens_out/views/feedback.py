"""What a practising child is asked, and what they are told about their answer."""

from dataclasses import replace
from typing import NamedTuple

from sevens_out.model.state import State
from sevens_out.practice.asking import Answered
from sevens_out.practice.methods import SmallStep, work_out
from sevens_out.practice.pictures import Picture, Pips
from sevens_out.practice.questions import Help, Question
from sevens_out.practice.slips import Hint, hint
from sevens_out.practice.sums import Step, Sum
from sevens_out.rules.dice import Roll
from sevens_out.rules.game import Game
from sevens_out.rules.player import Player


class ShownQuestion(NamedTuple):
    """An open question, without its answer."""

    seat: int
    step: Step
    left: int
    right: int
    written: str
    doubled: bool
    part_of: tuple[int, int] | None
    entry: int  # of the game, which with the step tells it from the next question
    tries: int
    hint: Hint | None  # on the last try
    picture: Picture | None  # of its method, after a miss; before that, any pips to touch
    choices: tuple[int, ...]  # for a child who counts the pips
    with_pips: bool  # they are there to touch
    pips_alone: bool  # the game will do any doubling
    roller: Player | None  # if the turn is somebody else's

    @classmethod
    def of(cls, question: Question, game: Game) -> "ShownQuestion":
        sum, answers, method = question.sum, question.answers, question.offer.method
        given = answers[-1] if answers else None
        picture = Pips(sum.left, sum.right) if question.help is not Help.NONE else None
        undoubled = (
            sum.step is Step.DICE
            and not sum.doubled
            and game.rules.doubles(Roll(sum.left, sum.right))
        )
        return cls(
            question.seat,
            sum.step,
            sum.left,
            sum.right,
            sum.written,
            sum.doubled,
            sum.part_of,
            question.entry,
            len(answers),
            None if given is None else hint(sum, method, given),
            picture if given is None else work_out(sum, method).picture,
            question.choices,
            with_pips=question.help is not Help.NONE,
            pips_alone=question.help is not Help.NONE or undoubled,
            roller=None if question.roller == question.seat else game.players[question.roller],
        )


class Feedback(NamedTuple):
    """On a sum that has just been closed."""

    seat: int
    sum: Sum
    first_time: bool
    steps: list[SmallStep]  # for the child to go through, unless they got it right
    choices: tuple[int, ...]  # for the last of those, if the sum came with any
    doubled: Sum | None  # what the game went on to do for the child

    @property
    def right(self) -> bool:
        return not self.steps

    def choices_for(self, step: SmallStep) -> tuple[int, ...]:
        """Three numbers in a row, for a child who counts or is stuck."""
        if self.choices and step is self.steps[-1]:
            return self.choices
        lowest = max(step.answer - sum(step.numbers) % 3, 1)
        return lowest, lowest + 1, lowest + 2


def latest_feedback(state: State) -> Feedback | None:
    asked = state.practice.question
    if not (state.change and isinstance(state.change.event, Answered)) or (asked and asked.answers):
        return None
    last = state.practice.done[-1] if state.practice.done else None
    if last is None or not last.over:
        return None
    sum, rules = last.sum, state.game.rules
    points = rules.points(Roll(sum.left, sum.right)) if sum.step is Step.DICE else sum.answer
    return Feedback(
        last.seat,
        sum,
        last.right_first_time,
        [] if last.right else work_out(sum, last.offer.method).steps,
        last.choices,
        replace(sum, answer=points) if points != sum.answer else None,
    )
