"""Answers, counted."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sevens_out.practice.questions import Question
from sevens_out.practice.slips import Slip
from sevens_out.practice.sums import Kind, SumSkill


class Score(NamedTuple):
    asked: int = 0
    right_first_time: int = 0

    def plus(self, other: "Score") -> "Score":
        return Score(self.asked + other.asked, self.right_first_time + other.right_first_time)


@dataclass
class Counted:
    """One person's answers over some days."""

    by_kind: dict[Kind, Score] = field(default_factory=dict)
    by_skill: dict[SumSkill, Score] = field(default_factory=dict)
    by_day: dict[str, Score] = field(default_factory=dict)  # like 2026-09-30, the oldest first
    slips: dict[Slip, int] = field(default_factory=dict)  # the commonest first
    withdrawn: int = 0  # answers that Undo took back, which count nowhere else

    @property
    def score(self) -> Score:
        scores = self.by_kind.values()
        return Score(sum(s.asked for s in scores), sum(s.right_first_time for s in scores))

    @classmethod
    def of(cls, questions: Sequence[Question]) -> "Counted":
        slips = Counter(slip for question in questions for slip in sorted(question.slips))
        counted = cls(slips=dict(slips.most_common()))
        for question in questions:
            score = Score(1, int(question.right_first_time))
            counted.add(question.sum.kind, question.sum.skill, score, 0)
        return counted

    def add(self, kind: Kind, skill: SumSkill, score: Score, withdrawn: int) -> None:
        self.withdrawn += withdrawn
        if score.asked:
            kinds = self.by_kind | {kind: self.by_kind.get(kind, Score()).plus(score)}
            skills = self.by_skill | {skill: self.by_skill.get(skill, Score()).plus(score)}
            self.by_kind = {each: kinds[each] for each in Kind if each in kinds}
            self.by_skill = {each: skills[each] for each in SumSkill if each in skills}
