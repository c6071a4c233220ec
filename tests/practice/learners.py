"""Simulated children, who play real games. The tests and the benchmark share them."""

import random
from collections.abc import Callable
from itertools import count
from math import exp
from typing import NamedTuple

from sevens_out import Rules
from sevens_out.model.state import State
from sevens_out.practice.asking import Answered
from sevens_out.practice.learner import REMEMBERED, Learner
from sevens_out.practice.questions import Help
from sevens_out.practice.sums import SumSkill
from sevens_out.rules.events import Rolled
from sevens_out.table.chance import throw
from sevens_out.table.setup import new_setup

# Chances of being right, by skill. Not from the estimate's own model, which would flatter it.
WEAK = (0.6, 0.55, 0.45, 0.4, 0.25, 0.15, 0.15, 0.05, 0.05, 0.02)
MIDDLING = (0.95, 0.95, 0.85, 0.85, 0.75, 0.7, 0.7, 0.5, 0.5, 0.35)
STRONG = (0.99, 0.99, 0.98, 0.98, 0.97, 0.95, 0.95, 0.88, 0.88, 0.8)


class Child(NamedTuple):
    chance: Callable[[SumSkill, int], float]  # of a skill, after so many sums

    def answers_rightly(self, question, done, luck):
        chance = self.chance(question.sum.skill, done)
        if question.help is not Help.NONE:  # counting puts some of the misses right
            chance += 0.35 * (1 - chance)
        if question.help is Help.CHOICES:
            chance += (1 - chance) / 3
        return luck.random() < chance


def steady(chances, **gaps):
    by_skill = dict(zip(SumSkill, chances, strict=True)) | {
        SumSkill[name]: p for name, p in gaps.items()
    }
    return Child(lambda skill, _: by_skill[skill])


def improving(skill, done):
    learned = 1 - exp(-done / 60)
    return (1 - learned) * steady(WEAK).chance(skill, 0) + learned * steady(STRONG).chance(skill, 0)


def with_a_gap(skill):
    return steady(STRONG, **{skill.name: 0.2})


CHILDREN = {
    "weak": steady(WEAK),
    "middling": steady(MIDDLING),
    "strong": steady(STRONG),
    "improving": Child(improving),
    "one gap": with_a_gap(SumSkill.TWO_DIGITS_CARRY),
}


def practise(child, level, sums, seed):
    """Their first so many sums, in games to 200."""
    luck, answered, rolls = random.Random(seed), [], count()
    while len(answered) < sums:
        state = State.start(0, new_setup(["Ann"], Rules(200), practice={"Ann": level}))
        while not state.finished and len(answered) < sums:
            if asked := state.practice.question:
                right = child.answers_rightly(asked, len(answered), luck)
                state = state.after(Answered(0, asked.sum.answer if right else None))
                answered.append(state.practice.done[-1])
            else:
                roll = Rolled(throw(seed, next(rolls)))
                state = state.after(roll, recall=lambda _: Learner.of(answered[-REMEMBERED:]))
    return answered


def share(answered, test):
    return sum(map(test, answered)) / len(answered)


def weakest(answered):
    """The skill that the estimate puts furthest below the child's own level."""
    edge = Learner.of(answered).edge
    return min(edge, key=edge.get)
