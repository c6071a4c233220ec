"""Simulated learners at each level, how many sums a lesson gives, and slips named by luck."""

import random
from statistics import fmean, median, quantiles

from benchmark.measuring import Row
from sevens_out.model.state import State
from sevens_out.practice.asking import Answered
from sevens_out.practice.slips import diagnose
from sevens_out.practice.sums import Level, SumSkill
from sevens_out.rules.events import Rolled
from sevens_out.table import lessons
from sevens_out.table.chance import throw
from sevens_out.table.setup import new_setup
from tests.practice.games import sums_of_games
from tests.practice.learners import CHILDREN, practise, share, weakest

SUMS, SEEDS = 40, range(100)


def measure(_folder):
    runs = {}
    for name, child in CHILDREN.items():
        rights = []
        for level in Level:
            runs[name, level] = [practise(child, level, SUMS, seed) for seed in SEEDS]
            right = fmean(share(each, lambda q: q.right_first_time) for each in runs[name, level])
            rights.append(f"{level} {right:.0%}")
        yield Row(f"Right first time in {SUMS} sums: {name}", ", ".join(rights), "")
    for name, goal in (("strong", "most"), ("weak", "few")):
        tens = fmean(share(each, lambda q: q.sum.skill.has_tens) for each in runs[name, Level.AUTO])
        what = f"Two or three digits at `auto`: {name}"
        yield Row(what, f"of {SUMS} sums", f"{tens:.0%}", goal, (tens > 0.5) == (goal == "most"))
    found = fmean(weakest(a) is SumSkill.TWO_DIGITS_CARRY for a in runs["one gap", Level.AUTO])
    yield Row(
        "The gap is found at `auto`", f"{len(SEEDS)} learners", f"{found:.0%}", "most", found > 0.5
    )
    yield _a_lesson()
    yield _named_by_luck()


def _a_lesson():
    names, done = list("ABCD"), []
    practice = dict.fromkeys(names, Level.DICE)
    for seed in range(500):
        setup = new_setup(names, lessons.USUAL.rules, practice=practice, everyone_adds=True)
        state = State.start(0, setup)
        while not state.finished:
            asked = state.practice.question
            roll = Rolled(throw(seed, state.game.virtual_rolls))
            state = state.after(Answered(asked.seat, asked.sum.answer) if asked else roll)
        done += [sum(q.seat == seat for q in state.practice.questions) for seat in range(4)]
    result = f"middle child {median(done):.0f}; 19 in 20 at least {quantiles(done, n=20)[0]:.0f}"
    return Row("Sums in a lesson, four to a table at `dice`", "500 tables", result)


def _named_by_luck():
    luck, named = random.Random(1), []
    for sum in sums_of_games(500):
        near = [n for n in range(max(sum.answer - 10, 0), sum.answer + 11) if n != sum.answer]
        named.append(diagnose(sum, luck.choice(near)) != "other")
    what = "A random wrong answer within 10 gets a slip's name"
    return Row(
        what, f"{len(named):,} sums", f"{fmean(named):.1%}", "under 45%", fmean(named) < 0.45
    )
