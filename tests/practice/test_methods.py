"""The method that fits each sum, and the small steps through it."""

import pytest

from harness.sums import all_sums_of_games
from sevens_out.practice.choosing import offers_of
from sevens_out.practice.ladder import Stage
from sevens_out.practice.methods import Method, method_for, work_out
from sevens_out.practice.pictures import Columns, Line
from sevens_out.practice.sums import Step, Sum


@pytest.fixture(scope="module")
def offers():
    return set(offers_of(all_sums_of_games(100), Stage.HOW_FAR))


def plain(left, right):
    return Sum(Step.TURN, left, right, left + right)


@pytest.mark.parametrize(
    ("sum", "method", "steps"),
    [
        (plain(2, 6), "count-on", ["?", "6 + 2 = ?"]),
        (plain(4, 4), "double", ["?", "4 + 4 = ?"]),
        (Sum(Step.DICE, 3, 3, 12), "double", ["3 + 3 = ?", "6 + 6 = ?"]),
        (plain(4, 5), "near-double", ["4 + 4 = ?", "8 + 1 = ?"]),
        (plain(9, 5), "make-ten", ["9 + ? = 10", "1 + ? = 5", "10 + 4 = ?"]),
        (plain(38, 5), "make-ten", ["38 + ? = 40", "2 + ? = 5", "40 + 3 = ?"]),
        (plain(30, 10), "add-tens", ["?", "30 + 10 = ?"]),
        (plain(19, 11), "tens-then-ones", ["19 + 10 = ?", "29 + 1 = ?"]),
        (plain(147, 26), "columns", ["7 + 6 = ?", "4 + 2 + 1 = ?", "147 + 26 = ?"]),
        (Sum(Step.NEXT_TEN, 7, 10, 3), "count-up", ["?", "7 + ? = 10"]),
        (
            Sum(Step.TO_WIN, 137, 200, 63),
            "count-up",
            ["137 + ? = 140", "140 + ? = 200", "3 + 60 = ?"],
        ),
    ],
)
def test_the_method_fits_the_sum(sum, method, steps):
    assert method_for(sum) == method
    assert [step.written for step in work_out(sum, method_for(sum)).steps] == steps


def test_every_working_is_two_or_three_true_steps_that_end_on_the_answer(offers):
    assert {offer.method for offer in offers} == set(Method)
    for offer in offers:
        steps = work_out(offer.sum, offer.method).steps
        assert (len(steps) in (2, 3), steps[-1].answer) == (True, offer.sum.answer), offer
        for step in (step for step in steps if step.written != "?"):
            parts, total = step.written.replace("?", str(step.answer)).split(" = ")
            assert sum(map(int, parts.split(" + "))) == int(total), offer


def numbers_on(picture):
    if isinstance(picture, Line):
        return {str(picture.start), *(said.lstrip("+") for hop in picture.hops for said in hop[1:])}
    return {row.strip() for row in picture.rows} if isinstance(picture, Columns) else set()


def test_no_picture_or_earlier_step_names_the_answer(offers):
    for offer in offers:
        left = offer.sum.left
        if offer.sum.is_a_gap and offer.sum.answer in (left, left % 10, left + -left % 10):
            continue  # by chance it is a stop on the way, as from 5 to 10, or 48 by 50 to 98
        picture, steps = work_out(offer.sum, offer.method)
        named = numbers_on(picture).union(*(numbers_on(step.picture) for step in steps))
        named |= {str(n) for step in steps[:-1] for n in (step.answer, *step.numbers)}
        assert str(offer.sum.answer) not in named, offer


def test_games_hold_all_45_facts_and_the_nine_pairs_to_ten(offers):
    sums = [offer.sum for offer in offers]
    facts = {tuple(sorted(sum.addends)) for sum in sums if not sum.is_a_gap}
    assert facts >= {(a, b) for a in range(1, 10) for b in range(a, 10)}
    assert {sum.left for sum in sums if sum.is_a_gap and sum.right == 10} == set(range(1, 10))
