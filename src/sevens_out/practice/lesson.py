"""The practice side of a game: who is at which level, and what has been asked."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime

from sevens_out.practice.questions import Question, questions_for
from sevens_out.practice.sums import Level
from sevens_out.rules.errors import RuleError
from sevens_out.rules.events import Event, Fixed, Left, Undone
from sevens_out.rules.game import Game
from sevens_out.rules.order import player_at


@dataclass(frozen=True, slots=True)
class Answered:
    seat: int
    given: int | None  # None asks to be shown


@dataclass(frozen=True, slots=True)
class LevelSet:
    seat: int
    level: Level | None


@dataclass(frozen=True, slots=True)
class Lesson:
    """It follows the game and never changes it, so a wrong answer can't cost points."""

    levels: dict[int, Level] = field(default_factory=dict)  # by seat
    waiting: tuple[Question, ...] = ()
    done: tuple[Question, ...] = ()

    @property
    def question(self) -> Question | None:
        return self.waiting[0] if self.waiting else None

    @property
    def answered(self) -> list[Question]:
        return [question for question in self.done + self.waiting if question.answers]

    def with_level(self, game: Game, seat: int, level: Level | None) -> "Lesson":
        if (player := player_at(game, seat)).computer and level:
            raise RuleError(f"{player} is a computer, and needs no practice. Choose a person.")
        levels = {s: kept for s, kept in (self.levels | {seat: level}).items() if kept}
        return replace(self, levels=levels)._without(
            lambda question: question.seat == seat and not (level and level.asks(question.sum.step))
        )

    def with_answer(self, answer: Answered, at: datetime | None) -> "Lesson":
        asked = self.question
        if asked is None or asked.seat != answer.seat:
            raise RuleError("There is no sum to answer just now.")
        answers = (*asked.answers, answer.given)
        asked = replace(asked, answers=answers, answered_at=asked.answered_at or at)
        if asked.over:
            return replace(self, waiting=self.waiting[1:], done=(*self.done, asked))
        return replace(self, waiting=(asked, *self.waiting[1:]))

    def following(self, before: Game, event: Event, after: Game) -> "Lesson":
        """The lesson after something has happened in the game."""
        match event:
            case Undone():
                return Lesson(
                    {seat: lv for seat, lv in self.levels.items() if seat < len(after.players)},
                    tuple(question for question in self.waiting if question.entry <= after.entries),
                    tuple(question for question in self.done if question.entry <= after.entries),
                )
            case Left(seat):
                return self._without(lambda question: question.seat == seat)
            case Fixed(seat=seat):  # the numbers in the question may no longer be on the sheet
                decided = before.tally.decider != after.tally.decider
                return self._without(lambda question: question.seat == seat or decided)
        if level := self.levels.get(before.turn.seat):
            return replace(
                self, waiting=(*self.waiting, *questions_for(before, event, after, level))
            )
        return self

    def _without(self, unwanted: Callable[[Question], bool]) -> "Lesson":
        """Stop asking these. An answer that was given already stays on record."""
        begun = (question for question in self.waiting if unwanted(question) and question.answers)
        waiting = tuple(question for question in self.waiting if not unwanted(question))
        return replace(self, waiting=waiting, done=(*self.done, *begun))
